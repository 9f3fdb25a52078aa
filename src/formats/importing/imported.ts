/** Something in the source that is not in the rules. */
export interface Loss {
  /** Such as "decision Fine". */
  element: string;
  reason: string;
}

export interface Imported {
  /** The format that was recognised, such as "a DMN model". */
  kind: string;
  /** What the source calls the whole, if anything. */
  title: string | undefined;
  rules: string;
  /** The facts of a stopped process, as a file of cases. */
  cases?: string | undefined;
  /** The CSV files that tables are kept in. They belong beside the rules. */
  sheets?: { path: string; text: string }[] | undefined;
  losses: Loss[];
  /** Where the rules mean something slightly different from the source. */
  notes: string[];
}

/** Why one element cannot be carried over. */
export class NotCarried extends Error {}

/** The name without the characters that a name in the rules cannot have. */
export const asName = (name: string): string =>
  name
    .normalize('NFC')
    .replaceAll('`', '’')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();

export const asOneLine = (text: string | undefined): string | undefined =>
  text?.replace(/[\s\p{Cc}\p{Cs}]+/gu, ' ').trim() || undefined;

export function asText(text: string): string {
  if (/[^\P{Cc}\n\t]|\p{Cs}/u.test(text))
    throw new NotCarried('one of its texts holds a control character, which rules cannot');
  return text;
}
