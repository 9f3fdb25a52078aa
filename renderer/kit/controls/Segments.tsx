import { type ReactNode, useId } from 'react';

export interface Segment<Value> {
  value: Value;
  label: string;
  icon?: ReactNode;
  /** Drawn without emphasis when chosen, as "Unknown" is. */
  quiet?: boolean;
}

interface Props<Value> {
  label: string;
  segments: readonly Segment<Value>[];
  chosen: Value | undefined;
  onChoose(value: Value): void;
}

/** Radio buttons drawn as one bar. */
export function Segments<Value extends string>({ label, segments, chosen, onChoose }: Props<Value>) {
  const group = useId();
  return (
    <div role="radiogroup" aria-label={label} className="segments">
      {segments.map(({ value, label, icon, quiet }) => (
        <label key={value} data-quiet={quiet} title={icon ? label : undefined}>
          <input type="radio" name={group} checked={value === chosen} onChange={() => onChoose(value)} />
          {icon}
          <span className={icon ? 'spoken' : undefined}>{label}</span>
        </label>
      ))}
    </div>
  );
}
