import type { Type } from '../../../src/kb/model.ts';

export interface ValueChoice {
  text: string;
  label: string;
}

/** The values to pick from, for a type whose values can be listed. */
export function choicesOf(type: Type): ValueChoice[] | undefined {
  if (type.kind === 'boolean') {
    return [
      { text: 'true', label: 'Yes' },
      { text: 'false', label: 'No' },
    ];
  }
  return type.kind === 'text' || type.kind === 'number'
    ? type.choices?.map((text) => ({ text, label: text }))
    : undefined;
}
