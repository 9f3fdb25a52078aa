import type { Type } from '../../../src/kb/model.ts';

export interface ValueChoice {
  text: string;
  label: string;
}

const YES_OR_NO: ValueChoice[] = [
  { text: 'true', label: 'Yes' },
  { text: 'false', label: 'No' },
];

/** The values to pick from, for a type whose values can be listed. */
export function choicesOf(type: Type): ValueChoice[] | undefined {
  if (type.kind === 'text' || type.kind === 'number') return type.choices?.map((text) => ({ text, label: text }));
  return type.kind === 'boolean' ? YES_OR_NO : undefined;
}
