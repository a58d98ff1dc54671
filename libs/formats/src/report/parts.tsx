import type { ReactElement, ReactNode } from 'react';
import type { CandidateRef } from '#core/plans/candidates';
import type { Interval } from '#core/statistics/intervals';

export function Section(props: {
  id: string;
  title: string;
  lead?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <section id={props.id} aria-labelledby={`${props.id}-title`}>
      <h2 id={`${props.id}-title`}>{props.title}</h2>
      {props.lead && <p className="lead">{props.lead}</p>}
      {props.children}
    </section>
  );
}

/** A table that scrolls sideways on a phone, by touch or by keyboard. */
export function Table(props: { label: string; head: ReactNode[]; children: ReactNode }): ReactElement {
  return (
    <div className="scroll" role="region" aria-label={props.label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {props.head.map((title, at) => (
              <th key={at} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{props.children}</tbody>
      </table>
    </div>
  );
}

export const colourOf = (index: number): string => `c${index % 8}`;

export function Name({ candidate }: { candidate: CandidateRef }): ReactElement {
  return <bdi className={`name ${colourOf(candidate.index)}`}>{candidate.label}</bdi>;
}

export function Figure({ value, below }: { value: string; below?: string }): ReactElement {
  return (
    <td>
      {value}
      {below && <small>{below}</small>}
    </td>
  );
}

/** A value and its interval on a scale. The same figures stand beside it as text. */
export function IntervalBar(props: {
  value: number | null;
  interval: Interval | null;
  scale: Interval;
  colour: string;
}): ReactElement {
  const { value, interval, scale } = props;
  const x = (at: number): string => `${((100 * (at - scale.low)) / (scale.high - scale.low)).toFixed(2)}%`;
  return (
    <td className="bar" aria-hidden>
      <svg className={props.colour} height="24">
        <line className="track" x1="0" x2="100%" y1="12" y2="12" />
        {scale.low < 0 && <line className="zero" x1={x(0)} x2={x(0)} y1="0" y2="24" />}
        {interval && <line className="interval" x1={x(interval.low)} x2={x(interval.high)} y1="12" y2="12" />}
        {value !== null && <circle cx={x(value)} cy="12" r="5" />}
      </svg>
    </td>
  );
}

/** charts.js draws on the canvas, from the page's data block. */
export function Chart({ id, title }: { id: string; title: string }): ReactElement {
  return (
    <figure>
      <figcaption>{title}</figcaption>
      <div className="chart">
        <canvas id={id} role="img" aria-label={title} />
      </div>
    </figure>
  );
}

/** Ten steps from red to green, as a class, since the policy allows no inline style. */
export const heatOf = (value: number | null): string =>
  value === null ? 'heat' : `heat h${Math.min(9, Math.floor(value * 10))}`;
