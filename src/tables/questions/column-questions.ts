import { quoted } from '../../data/values/cell-text.ts';
import { fold } from '../../kb/text.ts';
import { ticked } from '../../util/wording.ts';
import type { Percent } from '../cells/cell-numbers.ts';
import type { CellRefusal } from '../cells/cell-reader.ts';
import { ANY, alternatives, asList, isNumeric, rangesAndComparisons } from '../cells/phrases.ts';
import type { Answers, ImportQuestion } from './questions.ts';

/** A column of tests in a sheet that is being imported. */
interface SheetColumn {
  place: number;
  heading: string;
  texts: string[];
}

const LIMIT_ANYWHERE = /(?<![\p{L}\d])(min|max|minimum|maximum|lowest|highest|lower|upper)(?![\p{L}\d])\.?/iu;
/** In the middle of a heading these are ordinary words, as in "Days to departure". */
const LIMIT_WORDS = 'from|up to|to|until|over|under|above|below|at least|at most';
const LIMIT_AT_AN_END = new RegExp(
  `^(${LIMIT_WORDS})(?=$|[\\s_])|(?<=[\\s_(])(${LIMIT_WORDS})(?=\\)?(\\s*\\(.*\\))?$)`,
  'i',
);

/** What a heading such as "Min weight" limits. It is empty if the heading does not say. */
export const limitedBy = (heading: string): string =>
  heading
    .replace(LIMIT_ANYWHERE.test(heading) ? LIMIT_ANYWHERE : LIMIT_AT_AN_END, '')
    .replace(/\(\s*\)/, '')
    .replace(/[\s_]+/g, ' ')
    .trim();

/** Under "Min weight", 5 is unlikely to mean exactly 5. The answer is the sign of the comparison. */
export function limitQuestion({ place, heading, texts }: SheetColumn): ImportQuestion | undefined {
  if (!LIMIT_ANYWHERE.test(heading) && !LIMIT_AT_AN_END.test(heading)) return undefined;
  const value = texts.find((text) => isNumeric(text) && rangesAndComparisons(text, true).length === 0);
  if (value === undefined) return undefined;
  return {
    id: `limit ${place}`,
    text: `Under ${ticked(heading)}, what does ${value} mean?`,
    options: [
      ['>=', `${value} or more`],
      ['>', `More than ${value}`],
      ['<=', `${value} or less`],
      ['<', `Less than ${value}`],
      ['=', `Exactly ${value}`],
    ],
  };
}

/**
 * Asks whether a blank cell repeats the one above, as in a sheet that is laid out in groups. A column that repeats a
 * value, or has a mark for "anything", is not laid out so. `narrows` says whether a row has a test further right.
 */
export function blanksQuestion(
  { place, heading, texts }: SheetColumn,
  lines: number[],
  narrows: (row: number) => boolean,
): ImportQuestion | undefined {
  const isSpeltOut = texts.some((text, row) => text !== '' && (ANY.test(text) || text === texts[row - 1]));
  const row = texts.findIndex((text, at) => text === '' && narrows(at));
  if (isSpeltOut || !texts[0] || row < 0) return undefined;
  return {
    id: `blanks ${place}`,
    text: `Under ${ticked(heading)}, what does a blank cell mean, as on line ${lines[row]}?`,
    options: [
      ['above', 'The same as the cell above'],
      ['any', 'Anything'],
    ],
  };
}

/** The text as a list, if each of its values also fills a cell of the column by itself (is in `alone`). */
export function asListOfKnown(text: string, alone: ReadonlySet<string>) {
  return alternatives(text).find(({ values }) => values.every((value) => alone.has(fold(value))));
}

export const listedIn = (text: string): string[] => asList(text)?.values ?? [];

export function listQuestion({ place, heading, texts }: SheetColumn): ImportQuestion | undefined {
  const alone = new Set(texts.map(fold));
  const text = [...new Set(texts)].find((each) => listedIn(each).length > 0 && !asListOfKnown(each, alone));
  if (text === undefined) return undefined;
  const values = listedIn(text);
  return {
    id: `several ${place}`,
    text: `Under ${ticked(heading)}, is ${quoted(text)} one value?`,
    options: [
      ['one', 'Yes, that very text'],
      ['several', values.length > 1 ? `No, it lists ${values.length} values` : 'No, it rules a value out'],
    ],
  };
}

export const percentIn = (answers: Answers, place: number) => answers[`percent ${place}`] as Percent | undefined;

export const percentQuestion = (place: number, { problem }: CellRefusal): ImportQuestion => ({
  id: `percent ${place}`,
  text: `${problem}. How does this column count?`,
  options: [
    ['points', 'In points: 50% is 50'],
    ['share', 'In shares: 50% is 0.5'],
  ],
});
