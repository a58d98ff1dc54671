interface Lines<T> {
  urgent: Set<T>;
  ordinary: Set<T>;
}

/** Takes turns among groups, so that a small run never waits behind a large one. */
export class FairQueue<T> {
  size = 0;
  private readonly groups = new Map<string, Lines<T>>();

  /** Within its group, an urgent item goes before every ordinary one. */
  add(group: string, item: T, urgent: boolean): void {
    const lines = this.groups.get(group) ?? { urgent: new Set(), ordinary: new Set() };
    this.groups.set(group, lines);
    (urgent ? lines.urgent : lines.ordinary).add(item);
    this.size++;
  }

  has(group: string): boolean {
    return this.groups.has(group);
  }

  remove(group: string, item: T): void {
    const lines = this.groups.get(group);
    if (!lines || !(lines.urgent.delete(item) || lines.ordinary.delete(item))) return;
    this.size--;
    if (lines.urgent.size + lines.ordinary.size === 0) this.groups.delete(group);
  }

  take(): T | undefined {
    const [group, lines] = this.groups.entries().next().value ?? [];
    if (group === undefined || !lines) return undefined;
    const item = (lines.urgent.size > 0 ? lines.urgent : lines.ordinary).values().next().value as T;
    this.groups.delete(group);
    this.groups.set(group, lines);
    this.remove(group, item);
    return item;
  }
}
