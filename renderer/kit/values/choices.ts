import type { Type } from '../../../src/kb/model.ts';
import { printChoices } from '../../../src/kb/print.ts';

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
  const texts = type.kind === 'number' ? printChoices(type) : type.kind === 'text' ? type.choices : undefined;
  if (texts) return texts.map((text) => ({ text, label: text }));
  return type.kind === 'boolean' ? YES_OR_NO : undefined;
}
