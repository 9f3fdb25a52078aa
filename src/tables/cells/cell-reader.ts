import { CELL_ERROR, quoted, trimmed } from '../../data/values/cell-text.ts';
import { Conventions } from '../../data/values/conventions.ts';
import { digitsOf } from '../../data/values/marked-numbers.ts';
import type { DecimalMark, ReadingOptions } from '../../data/values/options.ts';
import { readBoolean, readMoment, readTextValue } from '../../data/values/scalars.ts';
import { looksLikeThousands, numberReadings } from '../../data/values/written-number.ts';
import { isLongNumber } from '../../kb/json.ts';
import { markOf } from '../../kb/marks.ts';
import type { Type } from '../../kb/model.ts';
import { numberText } from '../../kb/numbers.ts';
import { describeType, printName, printPercent, printText } from '../../kb/print.ts';
import { nearest } from '../../kb/text.ts';
import { isCompound, isMomentType, isOrdered } from '../../kb/types.ts';
import { wordsOf } from '../../language/parse/words.ts';
import { ticked } from '../../util/wording.ts';
import { type CellNames, namesIn, type TableColumn } from '../columns.ts';
import { parseCell } from '../parse-cell.ts';
import { BLANK } from '../row-text.ts';
import { type CellAmbiguity, type CellOrigin, ColumnNumbers, type Percent } from './cell-numbers.ts';
import { withLabelsAsNames } from './labels-as-names.ts';
import { ANY, alternatives, asList, fillPhrase, type Phrase, rangesAndComparisons } from './phrases.ts';

export interface CellRefusal {
  /** A sentence without its full stop. */
  problem: string;
  /** The possible cells, for the person to choose from. Empty if the text is ambiguous and there are none to offer. */
  readings?: string[];
  settledBy?: CellAmbiguity;
  /** The text is a valid range or list, but the column takes one value. */
  isSeveral?: true;
}

export type CellResult = { cell: string } | CellRefusal;

interface CellOptions extends ReadingOptions {
  percent?: Percent | undefined;
}

const NOTHING = /^(?:is )?(not )?none$/i;
const INTERPRETATIONS: Record<CellAmbiguity, CellOptions[]> = {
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

/** A cell that cannot be read is stored as a text, so nothing is lost. The checker marks it if its type is wrong. */
export const keptAsText = (typed: string): string => printText(trimmed(typed).replace(/\r\n?/g, '\n'));

export const isAmbiguous = (result: CellResult): boolean =>
  'problem' in result && !!(result.settledBy ?? result.readings);

/** A running row number. `Conventions` ignores rows that are out of order, even from two columns with one name. */
let evidenceRow = 0;

/** Turns what people type in one column's cells into the rule language, where the column's type makes that certain. */
export class CellReader {
  readonly #column: TableColumn;
  readonly #cellNames: CellNames;
  readonly #sheet: CellOrigin | undefined;
  #numbers: ColumnNumbers | undefined;

  /** `sheet` is given for cells that are read together, where one may show how another's numbers and dates are written. */
  constructor(column: TableColumn, cellNames: CellNames, sheet?: CellOrigin) {
    this.#column = column;
    this.#cellNames = cellNames;
    this.#sheet = sheet;
  }

  read(typed: string): CellResult {
    // A cell that is typed by itself is not checked against the units of what was typed before.
    if (!this.#sheet) this.#numbers = undefined;
    const text = trimmed(typed).replace(/\r\n?/g, '\n');
    if (/^[-–—]?$/.test(text)) return { cell: BLANK };
    if (CELL_ERROR.test(text)) return { problem: `${quoted(text)} is a spreadsheet’s error, not a value` };
    // As in a spreadsheet, `=` begins a calculation.
    if (/^=\S/.test(text) && 'cell' in this.#asLanguage(text.slice(1))) return { cell: text.slice(1) };
    const { type } = this.#column;
    if (type?.kind === 'text') return this.#readText(text, type);
    if (this.#isTest && ANY.test(text) && !namesIn(this.#cellNames).has(text)) return { cell: BLANK };
    if (!type) return this.#guess(text);
    const plain = this.asValues(text, type);
    if ('cell' in plain) return plain;
    if (plain.settledBy) return { ...plain, readings: this.#readingsOf(text, type, plain.settledBy) };
    if (plain.readings) return plain;
    const isBare = !/[\p{L}*^(]/u.test(text);
    // The language would misread these as a list, a subtraction or a division, or accept a value of the wrong type.
    if (isBare && /\d,\d|\d\s*-\s*\d|\/.*\//.test(text) && !isCompound(type)) return plain;
    if (isBare && /^-?[\d.]+$/.test(text) && (!this.#isTest || type.kind !== 'number')) return plain;
    if (this.#isTest && /^[\d.]+\/[\d.]+$/.test(text)) return plain;
    const written = this.#asLanguage(text);
    const isCalculation = !plain.isSeveral && !/^(#|n\/a$)/i.test(text) && /[*/^([{]|\s[-+]\s|\w \w.* \w/.test(text);
    return 'cell' in written ? written : (this.#withLabels(text) ?? (isCalculation ? written : plain));
  }

  /** A label is offered as its name, and never taken for it, since two things may have one label. */
  #withLabels(text: string): CellRefusal | undefined {
    const meant = this.#sheet ? [] : withLabelsAsNames(text, this.#cellNames);
    const readings = meant.filter((each) => 'cell' in this.#asLanguage(each));
    const problem = `did you mean ${readings.map(ticked).join(' or ')}? Pick it, since a cell uses the names in the rules`;
    return readings.length > 0 ? { problem, readings } : undefined;
  }

  /** Looks at all of a sheet's cells before any is read, since a later one may show how an earlier one is written. */
  gatherEvidence(texts: Iterable<string>, origin = this.#sheet): void {
    const { type = { kind: 'number' } as const } = this.#column;
    if (!origin || !isOrdered(type)) return;
    for (const text of new Set(texts)) {
      origin.conventions.row = ++evidenceRow;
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
    // Below 0-17 and 18-64, `65-` means 65 and over. But accountants write -65 that way.
    if (this.#isTest && type.kind === 'number' && 'cell' in whole && /\d ?[-–−‑]$/.test(text)) {
      const problem = `${quoted(text)} can be a range with no upper end, or a negative number`;
      return { problem, readings: [`>= ${whole.cell.replace(/^-/, '')}`, whole.cell] };
    }
    if ('cell' in whole || isAmbiguous(whole)) return whole;
    const ordered = isOrdered(type) ? rangesAndComparisons(text, type.kind === 'number') : [];
    for (const phrase of [...ordered, ...alternatives(text)]) {
      // The limit of a comparison need not be one of the type's choices.
      const loose: Type = type.kind === 'number' && ordered.includes(phrase) ? { ...type, choices: undefined } : type;
      const result = this.#phrase(phrase, loose, origin);
      if ('problem' in result && !isAmbiguous(result)) continue;
      if (this.#isTest) return result;
      const problem = `${ticked(this.#column.label)} is a result, so it takes one value, not ${quoted(text)}`;
      return { problem, isSeveral: true };
    }
    return whole;
  }

  get #isTest(): boolean {
    return this.#column.role === 'test';
  }

  #readingsOf(text: string, type: Type, by: CellAmbiguity, settled: CellOptions = {}): string[] {
    const readings = INTERPRETATIONS[by].flatMap((interpretation) => {
      const options = { ...settled, ...interpretation };
      const result = new CellReader(this.#column, this.#cellNames).asValues(text, type, originFor(options));
      if ('cell' in result) return result.cell;
      const next = result.settledBy;
      return next && !(next in options) ? this.#readingsOf(text, type, next, options) : [];
    });
    return [...new Set(readings)];
  }

  #phrase(phrase: Phrase, type: Type, origin: CellOrigin): CellResult {
    const results = phrase.values.map((value) => this.#value(value, type, origin));
    const faults = results.filter((result) => 'problem' in result);
    const fault = faults.find((each) => !isAmbiguous(each)) ?? faults[0];
    if (fault) return fault.readings ? { ...fault, readings: [] } : fault;
    const cells = results.map((result) => ('cell' in result ? result.cell : ''));
    const [low = 0, high = 0] = cells.map((cell) =>
      type.kind === 'number' ? Number.parseFloat(cell) : Date.parse(cell),
    );
    const signs = phrase.words.map((word) => /[<>]/.exec(word)?.[0] ?? '').join('');
    if ((signs === '<>' && low < high) || (signs === '><' && low > high && !phrase.isRange))
      return { problem: 'no value passes both tests; for one or the other, give each its own row', readings: [] };
    if (!phrase.isRange || !(low > high)) return { cell: fillPhrase(phrase, cells) };
    return {
      problem: 'a range goes from its lower end to its higher',
      readings: [fillPhrase(phrase, cells.reverse())],
    };
  }

  #readScalar(text: string, type: Type, origin: CellOrigin) {
    if (type.kind === 'text') return readTextValue(text, type);
    if (type.kind === 'boolean') return readBoolean(text, type);
    if (isMomentType(type)) return readMoment(text, type, this.#column.label, origin);
    if (type.kind !== 'number') return { problem: `must be ${describeType(type)}, written as in the rules` };
    this.#numbers ??= new ColumnNumbers(this.#column);
    return this.#numbers.read(text, type, origin);
  }

  #value(text: string, type: Type, origin: CellOrigin): CellResult {
    const reading = this.#readScalar(text, type, origin);
    if ('problem' in reading) {
      const problem = `${ticked(this.#column.label)} ${reading.problem}`;
      return 'lacksCentury' in reading ? { problem, settledBy: 'yearsFrom' } : { ...reading, problem };
    }
    const { value } = reading;
    if (type.kind === 'text') return { cell: printText(String(value)) };
    const share = markOf(type).unit === 'percent' && (value !== 0 || text !== '0') && digitsOf(value);
    if (share) return { cell: printPercent(share) };
    if (typeof value !== 'number') return { cell: isLongNumber(value) ? value.$decimal : String(value) };
    // 0.50 stays as it is written, but 25.000 would go on looking like thousands.
    const isKept = /^-?(0|[1-9]\d*)\.\d+$/.test(text) && (origin.isLiteral || !looksLikeThousands(text));
    return { cell: isKept && Number(text) === value ? text : numberText(value) };
  }

  #asLanguage(text: string): CellResult {
    const written = parseCell(text, this.#isTest ? 'TestCell' : 'ResultCell');
    if ('syntaxError' in written) return { problem: written.syntaxError };
    const names = namesIn(this.#cellNames);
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
    const named = namesIn(this.#cellNames).get(text)?.type.kind === 'text' && printName(text);
    const anything = this.#isTest && ANY.test(text) && BLANK;
    const nothing = type.optional && NOTHING.test(text) && (this.#isTest ? `is ${text.toLowerCase()}` : 'none');
    const other = named || anything || nothing;
    if (type.choices) return other ? { cell: other } : this.asValues(text, type, origin);

    const several = this.#isTest ? asList(text) : undefined;
    const alternative = other || (several && fillPhrase(several, several.values.map(printText)));
    if (!alternative) return whole;
    const words = alternative === BLANK ? 'anything' : ticked(alternative);
    return {
      problem: `${quoted(text)} can be that very text, or mean ${words}`,
      readings: [keptAsText(text), alternative],
    };
  }

  /** Reads a cell of a column that has no type yet, by the kind of value that it looks like. */
  #guess(text: string): CellResult {
    if (/^(yes|no|true|false)$/i.test(text)) return this.asValues(text, { kind: 'boolean' });
    if (/^0\d+$/.test(text)) return { cell: keptAsText(text) };
    const isNumber = Object.keys(numberReadings(text)).length > 0;
    for (const kind of isNumber ? (['number'] as const) : (['date', 'number'] as const)) {
      const result = this.asValues(text, { kind });
      if ('cell' in result) return result;
      if (result.settledBy) return { ...result, readings: this.#readingsOf(text, { kind }, result.settledBy) };
      if (result.readings) return result;
    }
    const written = /^[\d\s/.-]+$/.test(text) ? undefined : this.#asLanguage(text);
    return written && 'cell' in written ? written : this.#readText(text, { kind: 'text' });
  }
}
