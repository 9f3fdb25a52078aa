/** The values that a sheet had no row for. A key that is in no row may be mistyped, so every outlet tells of them. */
import type { Run, SettledValue } from '../evaluation/run.ts';
import { whyNoRow } from '../explain/phrases.ts';

export const isLeftToDefault = ({ target, item, settlement }: SettledValue): boolean =>
  !settlement.gap && !target.adds && !item?.group.gap && settlement.cited.every(({ rule }) => rule.kind === 'default');

/** It evaluates nothing again, and makes words only on demand, so a bulk run can ask it of every row. */
export const missingRowsOf = (run: Run): { value: SettledValue; why(): string | undefined }[] =>
  run.emptyLookups.flatMap(({ lookup, keys, item }) => {
    const value = run.valueFor(run.program.variable(lookup.variable), item);
    return isLeftToDefault(value) ? { value, why: () => whyNoRow(lookup, keys) } : [];
  });
