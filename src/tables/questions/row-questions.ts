import { amountIn } from '../../data/sheets/column-sums.ts';
import { labelIn } from '../../data/sheets/total-words.ts';
import { quoted } from '../../data/values/cell-text.ts';
import { fold } from '../../kb/text.ts';
import { ANY, isNumeric, rangesAndComparisons } from '../cells/phrases.ts';
import type { Answers, ImportQuestion } from './questions.ts';

/** A line of a sheet that has something in it. */
export interface SheetLine {
  line: number;
  texts: string[];
  /** An empty line stands above it. */
  followsGap: boolean;
}

const numberIn = (text: string): number => amountIn(text)?.[0] ?? Number.NaN;

/** A number, a date, or a range of them. */
const isFigure = (text: string): boolean =>
  /\d/.test(text) &&
  (isNumeric(text) || rangesAndComparisons(text, true).some(({ values }) => values.every(isNumeric)));

/** What the rows so far have held in one column. */
class ColumnSoFar {
  readonly #values = new Set<string>();
  #figures = 0;
  sum = 0;

  add(text: string): void {
    this.sum += numberIn(text) || 0;
    if (ANY.test(text) || this.#values.has(fold(text))) return;
    this.#values.add(fold(text));
    if (isFigure(text)) this.#figures++;
  }

  has(text: string): boolean {
    return this.#values.has(fold(text));
  }

  get holdsFigures(): boolean {
    return this.#figures * 2 > this.#values.size;
  }
}

/** Whether a row after an empty line clearly continues the table. A year is no evidence, as it may be a heading. */
function continuesTable(texts: string[], columns: ColumnSoFar[]): boolean {
  const signs = texts.map((text, at) => {
    if (ANY.test(text)) return undefined;
    if (columns[at]?.has(text)) return true;
    return columns[at]?.holdsFigures && !/^(19|20)\d\d$/.test(text) ? isFigure(text) : undefined;
  });
  return signs.includes(true) && !signs.includes(false);
}

/** Whether a row looks like totals. "Total" may be a kind of loss, so a word that other rows use too does not count. */
function mayBeTotals(texts: string[], columns: ColumnSoFar[], rulesAbove: number): boolean {
  const isSum = (text: string, at: number, parts = 1) =>
    rulesAbove > 1 && Math.abs(numberIn(text) * parts - (columns[at]?.sum || Number.NaN)) < 1e-6;
  const label = texts.slice(0, 3).flatMap((text, at) => (columns[at]?.has(text) ? [] : (labelIn(text) ?? [])))[0];
  if (!label) return !texts[0] && texts.every((text, at) => !text || isSum(text, at));
  if (label.isAverage) return texts.some((text, at) => isSum(text, at, rulesAbove));
  return label.isAlone || label.isNeverAName || texts.includes('') || texts.some((text, at) => isSum(text, at));
}

/** Why a line may be something other than a rule, if it may. */
function looksLike(
  { texts, followsGap }: SheetLine,
  headings: string[],
  columns: ColumnSoFar[],
  rulesAbove: number,
  isLast: boolean,
): string | undefined {
  const filled = texts.filter(Boolean);
  const [first = ''] = filled;
  const at = texts.indexOf(first);
  const isNew = !columns[at]?.has(first);
  if (mayBeTotals(texts, columns, rulesAbove)) return 'a row of totals';
  const isTitle = filled.length === 1 && at === Math.max(0, headings.findIndex(Boolean));
  if (isTitle && isNew && !isFigure(first) && !ANY.test(first)) return 'a title or a remark';
  const isHeading = (text: string) => !ANY.test(text) && headings.some((heading) => fold(heading) === fold(text));
  const hasHeading = texts.some((text, place) => isHeading(text) && !columns[place]?.has(text));
  const isWords = filled.length > 1 && !filled.some(isFigure);
  // In the last row, a word among numbers is a mistake in that cell and not a heading.
  const isUnlike =
    !isLast &&
    texts.every((text, place) => !columns[place]?.has(text)) &&
    texts.some((text, place) => columns[place]?.holdsFigures && /^[\p{L} ]+$/u.test(text) && !ANY.test(text));
  if (rulesAbove > 0 && ((followsGap && !continuesTable(texts, columns)) || (isWords && (hasHeading || isUnlike))))
    return 'the start of another table';
  return undefined;
}

/**
 * Picks out the lines that are rules. People also put totals, titles and further tables under a table's headings, so
 * each line that looks like one of those raises a question. Reading stops at the first unanswered one.
 */
export function ruleLines<Line extends SheetLine>(lines: readonly Line[], headings: string[], answers: Answers) {
  const columns = headings.map(() => new ColumnSoFar());
  const [rules, questions]: [Line[], ImportQuestion[]] = [[], []];
  // A title that is skipped separates two rows just as an empty line does.
  let followsSkipped = false;
  for (const each of lines) {
    const { line, texts } = each;
    const followsGap: boolean = each.followsGap || followsSkipped;
    const suspicion: string | false | undefined =
      headings.length > 1 &&
      looksLike({ line, texts, followsGap }, headings, columns, rules.length, each === lines.at(-1));
    followsSkipped = !!suspicion && answers[`line ${line}`] === 'skip';
    if (suspicion) {
      const id = `line ${line}`;
      questions.push({
        id,
        text: `Line ${line}, ${quoted(texts.filter(Boolean).join(', '))}, looks like ${suspicion}. What is it?`,
        options: [
          ['rule', 'It is a rule'],
          ['skip', 'Leave this line out'],
          ...(each === lines.at(-1) || rules.length === 0 ? [] : [['end', 'The table ends above it'] as const]),
        ],
      });
      if (followsSkipped) continue;
      if (answers[id] !== 'rule') break;
    }
    rules.push(each);
    for (const [at, column] of columns.entries()) column.add(texts[at] ?? '');
  }
  return { rules, questions };
}
