/** Reads the cells of a sheet by the types of their columns. */
import { cellText, LOST_DIGITS, lostDigitsProblem, quoted } from '../../data/values/cell-text.ts';
import type { Settling } from '../../data/values/options.ts';
import { WithUnit } from '../../data/values/units.ts';
import type { ReadFindings, ValueReader } from '../../data/values/value-reader.ts';
import { hasUnit } from '../../data/workbooks/plain-workbook.ts';
import { order } from '../../kb/calculations.ts';
import { isLongNumber } from '../../kb/json.ts';
import type { CellTest, SheetCell, Type } from '../../kb/model.ts';
import { numberText } from '../../kb/numbers.ts';
import { valueOfCell } from '../../kb/sheets.ts';
import { isOrdered } from '../../kb/types.ts';
import type { Value } from '../../kb/values.ts';
import type { WantedColumn } from '../../language/check/sheets.ts';
import { ANY, alternatives, type Phrase, rangesAndComparisons } from '../cells/phrases.ts';
import { isBlankCell } from './sheet-grid.ts';

/** Why a cell cannot be read, in words that follow "the cell". */
export class CellFault {
  readonly problem: string;
  readonly help: string | undefined;
  /** It is a value, but could be either of two. */
  readonly isAmbiguous: boolean;

  constructor(problem: string, help?: string, isAmbiguous = help !== undefined) {
    this.problem = problem;
    this.help = help;
    this.isAmbiguous = isAmbiguous;
  }
}

const HOW_TO_SETTLE: Record<Settling, string | undefined> = {
  dates: 'say which with the clause `dates day-first` or `dates month-first` under the table',
  decimal: 'say which is the decimal mark with the clause `decimal point` or `decimal comma` under the table',
  yearsFrom: undefined,
};

export const isNoneCell = (cell: unknown): boolean => typeof cell === 'string' && /^(is )?none$/i.test(cell);

function testsOf({ words }: Phrase, values: string[]): CellTest[] {
  if (words[0] === 'between ') return [['between', ...values]];
  if (!/[<>=]/.test(words[0] ?? '')) return [[words[0] ? '!=' : '=', ...values]];
  return values.map((value, at) => [/[<>!]=?/.exec(words[at] ?? '')?.[0] as CellTest[0], value]);
}

export class SheetCellReader {
  readonly #values: ValueReader;
  readonly #type: Type;
  readonly #isTest: boolean;
  readonly #location: Parameters<ValueReader['value']>[2];

  constructor(values: ValueReader, { role, names, label }: WantedColumn, type: Type, heading: string) {
    this.#values = values;
    this.#type = type;
    this.#isTest = role === 'test';
    this.#location = {
      at: heading,
      column: heading,
      typed: true,
      field: { name: names[0] ?? '', ...(label && { label }) },
    };
  }

  #value(written: unknown, type = this.#type): string | CellFault {
    const findings: ReadFindings = { faults: [], ignored: [] };
    const given = !hasUnit(written)
      ? written
      : type.kind === 'number'
        ? new WithUnit(written.number, written.$unit)
        : written.number;
    const value = this.#values.value(given, type, this.#location, findings);
    const [{ problem = undefined, settledBy = undefined } = {}] = findings.faults;
    if (problem)
      return new CellFault(problem, settledBy && HOW_TO_SETTLE[settledBy], problem.startsWith('is ambiguous'));
    // In facts `n/a` is a blank, but a blank test would pass anything.
    if (value === null) {
      const blank = this.#isTest ? 'to pass anything' : 'to conclude nothing';
      return new CellFault(
        `is ${quoted(cellText(written))}, which is not a value`,
        `give one, or leave the cell blank ${blank}`,
        false,
      );
    }
    return isLongNumber(value) ? value.$decimal : typeof value === 'number' ? numberText(value) : String(value);
  }

  /** Whether no value lies between the limits that a phrase sets. */
  #isEmpty([first, second]: CellTest[]): boolean {
    const isBetween = first?.[0] === 'between';
    const signs = `${first?.[0][0]}${second?.[0][0]}`;
    if (!isBetween && signs !== '><' && signs !== '<>') return false;
    const [a, b] = [first?.[1], isBetween ? first[2] : second?.[1]].map((text) => valueOfCell(text ?? '', this.#type));
    return order(a as NonNullable<Value>, b as NonNullable<Value>) * (signs === '<>' ? -1 : 1) > 0;
  }

  /** A range, a comparison or a list. It is undefined if the text is none of them. */
  #phrase(text: string): CellTest[] | CellFault | undefined {
    const type = this.#type;
    const ordered = isOrdered(type) ? rangesAndComparisons(text, type.kind === 'number') : [];
    for (const phrase of [...ordered, ...alternatives(text)]) {
      // The limit of a comparison need not be one of the type's choices.
      const loose =
        type.kind === 'number' && type.choices && ordered.includes(phrase) ? { ...type, choices: undefined } : type;
      const values = phrase.values.map((value) => this.#value(value, loose));
      if (!values.every((value) => typeof value === 'string')) {
        const faults = values.filter((value) => value instanceof CellFault);
        if (faults.every(({ isAmbiguous }) => isAmbiguous)) return faults[0];
        continue;
      }
      const tests = testsOf(phrase, values);
      if (!this.#isEmpty(tests)) return tests;
      return new CellFault(
        `is ${quoted(text)}, which no value passes`,
        'put the lower end first, or give each end its own row',
      );
    }
    return undefined;
  }

  read(written: unknown): SheetCell | CellFault {
    const type = this.#type;
    if (type.kind === 'text' && typeof written === 'string' && LOST_DIGITS.test(written))
      return new CellFault(lostDigitsProblem(written));
    const plain = isBlankCell(written) ? '' : this.#value(written);
    // A text that looks like a range or a word of the language may be just that text, so it always is.
    if (type.kind === 'text' && (!type.choices || !(plain instanceof CellFault))) return plain;
    if (typeof written !== 'string' || plain === '') return plain;
    if (type.optional && isNoneCell(written)) return [['is none']];
    if (!this.#isTest) return plain;
    if (typeof plain === 'string') {
      // Below 0-17 and 18-64, `65-` means 65 and over. But accountants write -65 that way.
      if (type.kind !== 'number' || !/\d ?[-–−‑]$/.test(written)) return plain;
      const problem = `is ambiguous: ${quoted(written)} can be a range with no upper end, or a negative number`;
      return new CellFault(problem, `write \`>= ${plain.replace(/^-/, '')}\` or \`${plain}\``);
    }
    if (plain.isAmbiguous) return plain;
    if (ANY.test(written)) return '';
    if (type.optional && /^(is )?not none$/i.test(written)) return [['is not none']];
    return this.#phrase(written) ?? plain;
  }
}
