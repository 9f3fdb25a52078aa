import { printName, printText } from '../../kb/print.ts';
import { nameText, wordsIn } from '../parse/words.ts';
import { type Span, textOf } from '../syntax/source-file.ts';

const OWN_WORDS: Record<string, string> = { yes: 'true', true: 'true', no: 'false', false: 'false' };

/** What other languages call true, false and none. */
export const FOREIGN_VALUE = /^(yes|no|true|false|null|nil|none)$/i;

/** How to write a word that was meant as a value rather than a name. */
export const asValues = (word: string): string[] => [
  ...(FOREIGN_VALUE.test(word) ? [OWN_WORDS[word.toLowerCase()] ?? 'none'] : []),
  printText(word),
];

/** The text of a call or a field with the name at one end of it corrected, if there is a correction. */
export function withNameCorrected(
  span: Span,
  end: 'first' | 'last',
  name: string,
  meant: string | undefined,
): string[] {
  const words = meant ? wordsIn(span).filter(({ text }) => nameText(text) === name) : [];
  const word = words.at(end === 'first' ? 0 : -1);
  if (!word || !meant) return [];
  return [textOf({ ...span, to: word.from }) + printName(meant) + textOf({ ...span, from: word.to })];
}
