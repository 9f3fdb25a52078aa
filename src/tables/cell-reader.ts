import { CELL_ERROR, quoted, trimmed } from '../data/values/cell-text.ts';
import { Conventions } from '../data/values/conventions.ts';
import type { DecimalMark, ReadingOptions } from '../data/values/options.ts';
import { readBoolean, readMoment, readTextValue } from '../data/values/scalars.ts';
import { looksLikeThousands, numberReadings } from '../data/values/written-number.ts';
import { isLongNumber } from '../kb/json.ts';
import type { Type } from '../kb/model.ts';
import { numberText } from '../kb/numbers.ts';
import { describeType, printName, printText } from '../kb/print.ts';
import { nearest } from '../kb/text.ts';
import { isCompound, isMomentType, isOrdered } from '../kb/types.ts';
import { wordsOf } from '../language/parse/words.ts';
import { ticked } from '../util/wording.ts';
import { type CellAmbiguity, type CellOrigin, ColumnNumbers, type Percent } from './cell-numbers.ts';
import { type CellNames, namesIn, type TableColumn } from './columns.ts';
import { alternatives, filledIn, orderings, type Phrase } from './phrases.ts';
import { BLANK } from './row-text.ts';
import { asWritten } from './written-cell.ts';

export interface CellRefusal {
  /** A sentence without its full stop. */
  problem: string;
  /** The cells that could be meant, for the person to choose from. */
  readings?: string[];
  settledBy?: CellAmbiguity;
  /** It is a sound range or list, in a column that takes one value. */
  isSeveral?: true;
}

export type CellResult = { cell: string } | CellRefusal;

export interface CellOptions extends ReadingOptions {
  percent?: Percent | undefined;
}

const ANYTHING = /^(any|anything|all|\*|otherwise|else)$/i;
const NOTHING = /^(?:is )?(not )?none$/i;
const WAYS: Record<CellAmbiguity, CellOptions[]> = {
  dates: [{ dates: 'day-first' }, { dates: 'month-first' }],
  decimal: [{ decimal: 'point' }, { decimal: 'comma' }],
  yearsFrom: [{ yearsFrom: 1900 }, { yearsFrom: 2000 }],
  percent: [{ percent: 'points' }, { percent: 'share' }],
};

/** `usual` is the decimal mark that a file's format suggests. Without a point there, 25.000 may be thousands. */
export const originFor = (options: CellOptions = {}, usual?: DecimalMark): CellOrigin => ({
  conventions: new Conventions(options, usual),
  isPointAmbiguous: usual !== 'point',
  percent: options.percent,
});

/** What cannot be read is kept as a text. Nothing typed is lost, and where no text belongs the checker marks it. */
export const keptAsText = (typed: string): string => printText(trimmed(typed).replace(/\r\n?/g, '\n'));

export const isDoubt = (meaning: CellResult): boolean =>
  'problem' in meaning && !!(meaning.settledBy ?? meaning.readings);

/** Evidence counts only from rows that come in order, also where two columns have one name. */
let cellsSurveyed = 0;

/** Turns what people put in one column's cells into the language, where the column's type makes that certain. */
export class CellReader {
  readonly #column: TableColumn;
  readonly #vocabulary: CellNames;
  readonly #sheet: CellOrigin | undefined;
  #numbers: ColumnNumbers | undefined;

  /** `sheet` is given for cells that come together, where one may show how another's numbers and dates are written. */
  constructor(column: TableColumn, vocabulary: CellNames, sheet?: CellOrigin) {
    this.#column = column;
    this.#vocabulary = vocabulary;
    this.#sheet = sheet;
  }

  read(typed: string): CellResult {
    // What was typed earlier, and then typed over, is no evidence.
    if (!this.#sheet) this.#numbers = undefined;
    const text = trimmed(typed).replace(/\r\n?/g, '\n');
    if (/^[-–—]?$/.test(text)) return { cell: BLANK };
    if (CELL_ERROR.test(text)) return { problem: `${quoted(text)} is a spreadsheet’s error, not a value` };
    // As in a spreadsheet, `=` begins a calculation.
    if (/^=\S/.test(text) && 'cell' in this.#asLanguage(text.slice(1))) return { cell: text.slice(1) };
    const { type } = this.#column;
    if (type?.kind === 'text') return this.#readText(text, type);
    if (this.#isTest && ANYTHING.test(text) && !namesIn(this.#vocabulary).has(text)) return { cell: BLANK };
    if (!type) return this.#guess(text);
    const plain = this.asValues(text, type);
    if ('cell' in plain) return plain;
    if (plain.settledBy) return { ...plain, readings: this.#readingsOf(text, type, plain.settledBy) };
    if (plain.readings) return plain;
    const isBare = !/[\p{L}*^(]/u.test(text);
    // The language would take these for a list of numbers, a subtraction or a division, or leave a misfit for later.
    if (isBare && /\d,\d|\d\s*-\s*\d|\/.*\//.test(text) && !isCompound(type)) return plain;
    if (isBare && /^-?[\d.]+$/.test(text) && (!this.#isTest || type.kind !== 'number')) return plain;
    if (this.#isTest && /^[\d.]+\/[\d.]+$/.test(text)) return plain;
    const written = this.#asLanguage(text);
    const isCalculation = !plain.isSeveral && !/^(#|n\/a$)/i.test(text) && /[*/^([{]|\s[-+]\s|\w \w.* \w/.test(text);
    return 'cell' in written || isCalculation ? written : plain;
  }

  /** A late cell may show how an early one is written, so all of a sheet's are looked at before any is read. */
  survey(texts: Iterable<string>, origin = this.#sheet): void {
    const { type = { kind: 'number' } as const } = this.#column;
    if (!origin || !isOrdered(type)) return;
    for (const text of new Set(texts)) {
      origin.conventions.row = ++cellsSurveyed;
      if (/\d/.test(text)) this.asValues(trimmed(text), type, origin);
    }
    // Reading a cell again must not count it again.
    origin.conventions.row = 0;
  }

  /** Reads values, ranges and comparisons of one type, and no calculations. */
  asValues(text: string, type: Type, origin = this.#sheet ?? originFor()): CellResult {
    const whole = this.#value(text, type, origin);
    const pair = this.#isTest && type.kind === 'number' && !this.#sheet && /^\d+(,[1-9]\d*)+$/.test(text);
    if (pair && !origin.conventions.decimal.stated) {
      const readings = [...new Set([...this.#readingsOf(text, type, 'decimal'), text.replaceAll(',', ', ')])];
      return { problem: `${quoted(text)} can be one number or several`, readings };
    }
    // Under 0-17 and 18-64 it means 65 and over, though a ledger writes -65 that way.
    if (this.#isTest && type.kind === 'number' && 'cell' in whole && /\d ?[-–−‑]$/.test(text)) {
      const problem = `${quoted(text)} can be a range with no upper end, or a negative number`;
      return { problem, readings: [`>= ${whole.cell.replace(/^-/, '')}`, whole.cell] };
    }
    if ('cell' in whole || isDoubt(whole)) return whole;
    const ordered = isOrdered(type) ? orderings(text, type.kind === 'number') : [];
    for (const phrase of [...ordered, ...alternatives(text)]) {
      // A limit may lie anywhere, also between or beyond the values that the type allows.
      const loose: Type = type.kind === 'number' && ordered.includes(phrase) ? { ...type, choices: undefined } : type;
      const meaning = this.#phrase(phrase, loose, origin);
      if ('problem' in meaning && !isDoubt(meaning)) continue;
      if (this.#isTest) return meaning;
      const problem = `${ticked(this.#column.label)} is a result, so it takes one value, not ${quoted(text)}`;
      return { problem, isSeveral: true };
    }
    return whole;
  }

  get #isTest(): boolean {
    return this.#column.role === 'test';
  }

  #readingsOf(text: string, type: Type, by: CellAmbiguity, settled: CellOptions = {}): string[] {
    const readings = WAYS[by].flatMap((way) => {
      const options = { ...settled, ...way };
      const meaning = new CellReader(this.#column, this.#vocabulary).asValues(text, type, originFor(options));
      if ('cell' in meaning) return meaning.cell;
      const next = meaning.settledBy;
      return next && !(next in options) ? this.#readingsOf(text, type, next, options) : [];
    });
    return [...new Set(readings)];
  }

  #phrase(phrase: Phrase, type: Type, origin: CellOrigin): CellResult {
    const meanings = phrase.values.map((value) => this.#value(value, type, origin));
    const faults = meanings.filter((meaning) => 'problem' in meaning);
    const fault = faults.find((each) => !isDoubt(each)) ?? faults[0];
    if (fault) return fault.readings ? { ...fault, readings: [] } : fault;
    const cells = meanings.map((meaning) => ('cell' in meaning ? meaning.cell : ''));
    const [low = 0, high = 0] = cells.map((cell) => (type.kind === 'number' ? Number(cell) : Date.parse(cell)));
    const signs = phrase.words.map((word) => /[<>]/.exec(word)?.[0] ?? '').join('');
    if ((signs === '<>' && low < high) || (signs === '><' && low > high && !phrase.isRange))
      return { problem: 'no value passes both tests; for one or the other, give each its own row', readings: [] };
    if (!phrase.isRange || !(low > high)) return { cell: filledIn(phrase, cells) };
    return { problem: 'a range goes from its lower end to its higher', readings: [filledIn(phrase, cells.reverse())] };
  }

  #value(text: string, type: Type, origin: CellOrigin): CellResult {
    const { label } = this.#column;
    this.#numbers ??= new ColumnNumbers(this.#column);
    const reading =
      type.kind === 'number'
        ? this.#numbers.read(text, type, origin)
        : isMomentType(type)
          ? readMoment(text, type, label, origin)
          : type.kind === 'text'
            ? readTextValue(text, type)
            : type.kind === 'boolean'
              ? readBoolean(text, type)
              : { problem: `must be ${describeType(type)}, written as in the rules` };
    if ('problem' in reading) {
      const problem = `${ticked(label)} ${reading.problem}`;
      return 'lacksCentury' in reading ? { problem, settledBy: 'yearsFrom' } : { ...reading, problem };
    }
    const { value } = reading;
    if (type.kind === 'text') return { cell: printText(String(value)) };
    if (typeof value !== 'number') return { cell: isLongNumber(value) ? value.$decimal : String(value) };
    // 0.50 stays as it is written, but 25.000 would go on looking like thousands.
    const isKept = /^-?(0|[1-9]\d*)\.\d+$/.test(text) && (origin.isLiteral || !looksLikeThousands(text));
    return { cell: isKept && Number(text) === value ? text : numberText(value) };
  }

  #asLanguage(text: string): CellResult {
    const written = asWritten(text, this.#isTest ? 'TestCell' : 'ResultCell');
    if ('slip' in written) return { problem: written.slip };
    const names = namesIn(this.#vocabulary);
    const unknown = written.names.find((name) => !names.has(name));
    if (unknown === undefined) return { cell: text };
    const closest = this.#sheet ? undefined : nearest(unknown, names.keys(), true);
    const hint = closest ? `; the closest name is ${ticked(closest)}` : '';
    return { problem: `no input or variable is named ${ticked(unknown)}${hint}` };
  }

  /** Whether words in a column of texts are a test or calculation, rather than a text that happens to parse. */
  #isLanguage(text: string): boolean {
    if (!/["'“„‘`([+=≠]|^(is|in|if) /.test(text) || 'problem' in this.#asLanguage(text)) return false;
    return wordsOf(text).some(({ kind }) => kind === 'text' || kind === 'name');
  }

  #readText(text: string, type: Type & { kind: 'text' }): CellResult {
    const origin = this.#sheet ?? originFor();
    const whole = this.#value(text, type, origin);
    if (type.choices && 'cell' in whole) return whole;
    if (this.#isLanguage(text)) return { cell: text };
    const named = namesIn(this.#vocabulary).get(text)?.type.kind === 'text' && printName(text);
    const anything = this.#isTest && ANYTHING.test(text) && BLANK;
    const nothing = type.optional && NOTHING.test(text) && (this.#isTest ? `is ${text.toLowerCase()}` : 'none');
    const other = named || anything || nothing;
    if (type.choices) return other ? { cell: other } : this.asValues(text, type, origin);
    // Quotes inside a text show that it is one text, commas and all.
    const several = this.#isTest && !/["“”]/.test(text) ? alternatives(text).at(-1) : undefined;
    const rival = other || (several && filledIn(several, several.values.map(printText)));
    if (!rival) return whole;
    const words = rival === BLANK ? 'anything' : ticked(rival);
    return { problem: `${quoted(text)} can be that very text, or mean ${words}`, readings: [keptAsText(text), rival] };
  }

  /** While a column has no type, what is typed decides it. */
  #guess(text: string): CellResult {
    if (/^(yes|no|true|false)$/i.test(text)) return this.asValues(text, { kind: 'boolean' });
    if (/^0\d+$/.test(text)) return { cell: keptAsText(text) };
    const isNumber = Object.keys(numberReadings(text)).length > 0;
    for (const kind of isNumber ? (['number'] as const) : (['date', 'number'] as const)) {
      const meaning = this.asValues(text, { kind });
      if ('cell' in meaning) return meaning;
      if (meaning.settledBy) return { ...meaning, readings: this.#readingsOf(text, { kind }, meaning.settledBy) };
      if (meaning.readings) return meaning;
    }
    const written = /^[\d\s/.-]+$/.test(text) ? undefined : this.#asLanguage(text);
    return written && 'cell' in written ? written : this.#readText(text, { kind: 'text' });
  }
}
