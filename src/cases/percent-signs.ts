/** People read a case file, and a bare 20 for a percentage is refused there, so percentages are written with their sign. */
import { digitsOf, percentText } from '../data/values/marked-numbers.ts';
import { isRecord, type Json } from '../kb/json.ts';
import type { Field, Type } from '../kb/model.ts';
import { fieldsOf, itemOrSelf } from '../kb/types.ts';

type Entries = Record<string, Json | undefined>;

export function withPercentSigns(value: Json, type: Type): Json {
  const inner = itemOrSelf(type);
  if (Array.isArray(value)) return value.map((item) => withPercentSigns(item, inner));
  if (isRecord(value)) return signedEntries(value as Entries, fieldsOf(inner)) as Json;
  const digits = inner.kind === 'number' && inner.unit === 'percent' && typeof value !== 'string' && digitsOf(value);
  return digits ? percentText(digits) : value;
}

export function signedEntries(entries: Entries, fields: readonly Field[]): Entries {
  return Object.fromEntries(
    Object.entries(entries).map(([name, value]) => {
      const type = fields.find((field) => field.name === name)?.type;
      return [name, type && value !== undefined ? withPercentSigns(value, type) : value];
    }),
  );
}
