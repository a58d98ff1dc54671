import Denque from 'denque';

interface Lines<T> {
  group: string;
  urgent: Denque<T>;
  ordinary: Denque<T>;
}

const isEmpty = <T>({ urgent, ordinary }: Lines<T>): boolean => urgent.isEmpty() && ordinary.isEmpty();

/** Takes turns among groups, so that a small run never waits behind a large one. */
export class FairQueue<T> {
  size = 0;
  private turns: Lines<T>[] = [];

  /** Within its group, an urgent item goes before every ordinary one. */
  add(group: string, item: T, urgent: boolean): void {
    let lines = this.turns.find((other) => other.group === group);
    if (!lines) this.turns.push((lines = { group, urgent: new Denque(), ordinary: new Denque() }));
    (urgent ? lines.urgent : lines.ordinary).push(item);
    this.size++;
  }

  has(group: string): boolean {
    return this.turns.some((lines) => lines.group === group);
  }

  /** Takes out the items that match, and gives them. */
  remove(matches: (item: T) => boolean): T[] {
    const removed: T[] = [];
    for (const line of this.turns.flatMap(({ urgent, ordinary }) => [urgent, ordinary])) {
      for (let left = line.length; left > 0; left--) {
        const item = line.shift() as T;
        (matches(item) ? removed : line).push(item);
      }
    }
    this.turns = this.turns.filter((lines) => !isEmpty(lines));
    this.size -= removed.length;
    return removed;
  }

  take(): T | undefined {
    const lines = this.turns.shift();
    if (!lines) return undefined;
    const item = lines.urgent.shift() ?? lines.ordinary.shift();
    if (!isEmpty(lines)) this.turns.push(lines);
    this.size--;
    return item;
  }
}
