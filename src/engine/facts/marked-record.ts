import type { RuntimeValue } from '../../kb/values.ts';

/** The paths of the assumed facts that something was worked out from, with the trails of the values that it read. */
export type Trail = (string | Trail)[];

export interface ConcludedField {
  value: RuntimeValue;
  trail?: Trail | undefined;
}

/** A record with more to it than its entries. Equality and results see only the entries, which are the given fields. */
export class MarkedRecord extends Map<string, RuntimeValue> {
  /** For an item of a `for each`: what the rules have concluded for it. */
  item: { concluded(field: string): ConcludedField | undefined } | undefined;
  /** The path of each field that was assumed. */
  assumed: ReadonlyMap<string, string> | undefined;
}

/** A record with these fields that is still the same item as `original`, and has the same assumptions. */
export function withFields(original: Map<string, RuntimeValue>, fields: Iterable<readonly [string, RuntimeValue]>) {
  if (!(original instanceof MarkedRecord)) return new Map(fields);
  const copy = new MarkedRecord(fields);
  copy.item = original.item;
  copy.assumed = original.assumed;
  return copy;
}
