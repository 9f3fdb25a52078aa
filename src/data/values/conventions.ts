/** Works out whether a file has the day or the month first, and a decimal point or comma, from the values that show it. */
import { cached } from '../../util/cache.ts';
import { ticked } from '../../util/wording.ts';
import { quoted } from './cell-text.ts';
import { ConventionEvidence, type ExampleValue, type UnambiguousValues } from './evidence.ts';
import type { DateOrder, DecimalMark, ReadingOptions, SettledBy } from './options.ts';
import { SeenValues } from './seen-values.ts';

type Convention = DateOrder | DecimalMark;

const WORDS: Record<Convention, string> = {
  'day-first': 'the day first',
  'month-first': 'the month first',
  point: 'a decimal point',
  comma: 'a decimal comma',
};

export const describeConvention = (way: Convention): string => WORDS[way];

/** What a value is under this convention, and is not, such as "3 April, not 4 March". */
type Reading<W> = (way: W) => string;

interface ColumnEvidence<W extends Convention> {
  evidence: ConventionEvidence<W>;
  seen: SeenValues;
  /** Its ambiguous values. Numbers are kept apart by the convention under which their mark would group thousands. */
  ambiguous: Map<W | undefined, ExampleValue & { reading: Reading<W> }>;
}

/**
 * Collects the evidence for one choice of convention, such as the order of day and month, and resolves ambiguous values
 * by it.
 */
class ConventionDetector<W extends Convention> {
  readonly #columns = new Map<string, ColumnEvidence<W>>();
  readonly #readColumns = new ConventionEvidence<W>();
  /** Includes the columns that name nothing in the rules. Their type is unknown, so they count last. */
  readonly #allColumns = new ConventionEvidence<W>();
  readonly #position: { readonly row: number };
  readonly usual: W | undefined;
  readonly stated: W | undefined;

  constructor(position: { readonly row: number }, stated: W | undefined, usual?: W) {
    this.#position = position;
    this.stated = stated;
    this.usual = usual;
  }

  #column(name: string): ColumnEvidence<W> {
    return cached(this.#columns, name, () => ({
      evidence: new ConventionEvidence<W>(),
      seen: new SeenValues(),
      ambiguous: new Map(),
    }));
  }

  /**
   * The evidence for a column, the most specific first: its own, that of all columns that are read, and that of the
   * whole file.
   */
  #evidenceLevels(column: string): ConventionEvidence<W>[] {
    return [this.#column(column).evidence, this.#readColumns, this.#allColumns];
  }

  #nearest(column: string): ConventionEvidence<W> | undefined {
    return this.#evidenceLevels(column).find(({ unambiguous }) => unambiguous.size > 0);
  }

  /** Records a value that can be read in only one way. */
  addUnambiguous(column: string, way: W, example: string, isGrouped = false): void {
    if (!this.#column(column).seen.isNew(this.#position.row, example)) return;
    const value = { example, count: 1, grouped: Number(isGrouped) };
    for (const evidence of this.#evidenceLevels(column)) evidence.addUnambiguous(way, value);
  }

  addFromUnmappedColumn(way: W, values: UnambiguousValues): void {
    this.#allColumns.addUnambiguous(way, values);
  }

  /** Records a value that can be read either way. */
  addAmbiguous(column: string, example: string, reading: Reading<W>, thousands?: W): void {
    const { seen, ambiguous } = this.#column(column);
    if (!seen.isNew(this.#position.row, example)) return;
    const sample = ambiguous.get(thousands) ?? { example, reading, count: 0 };
    sample.count++;
    ambiguous.set(thousands, sample);
    for (const evidence of this.#evidenceLevels(column)) evidence.addAmbiguous(example);
  }

  /** Whether an option, or the most specific evidence, speaks against this convention. */
  isOpposed(column: string, way: W): boolean {
    const evidence = this.#nearest(column);
    return this.stated ? this.stated !== way : evidence !== undefined && evidence.soleConvention !== way;
  }

  /**
   * The only convention that has been seen, if there is one. That may be too little evidence to resolve an ambiguous
   * value.
   */
  soleConvention(column: string): W | undefined {
    return this.stated ?? this.#nearest(column)?.soleConvention;
  }

  /**
   * The convention for a column's ambiguous values. Less specific evidence is used only where the more specific is too
   * little.
   */
  resolve(column: string, thousands?: W): W | undefined {
    if (this.stated) return this.stated;
    for (const evidence of this.#evidenceLevels(column)) {
      const way = evidence.resolve(thousands, this.usual);
      if (way) return way;
    }
    return undefined;
  }

  /** An example that groups thousands as in `other`, if the column has at least as many of those as of values in `way`. */
  outnumberedBy(column: string, way: W, other: W): string | undefined {
    const { evidence, ambiguous } = this.#column(column);
    const [ambiguousValues, values] = [ambiguous.get(other), evidence.unambiguous.get(other)];
    const opposing = (ambiguousValues?.count ?? 0) + (values?.grouped ?? 0);
    if (opposing < (evidence.unambiguous.get(way)?.count ?? 1) || this.resolve(column, other) === way) return undefined;
    return (ambiguousValues ?? values)?.example;
  }

  /** The end of a message that says why the evidence is not enough. It is empty if there is no evidence. */
  whyUnresolved(column: string): string {
    const values = [...(this.#nearest(column)?.unambiguous.values() ?? [])].map(({ example }) => quoted(example));
    if (values.length > 1) return `, and both ways are in use (${values.join(' and ')})`;
    return values.length > 0 ? `, and ${values[0]} is too little to go by` : '';
  }

  notes(): string[] {
    if (this.stated) return [];
    return [...this.#columns].flatMap(([column, { evidence, ambiguous }]) => {
      const ways = [...evidence.unambiguous].map(([way, { example }]) => `${WORDS[way]} (${quoted(example)})`);
      if (ways.length > 1) return `${ticked(column)} is written both with ${ways.join(' and with ')}`;
      return [...ambiguous].flatMap(([thousands, { example, reading }]) => {
        const way = this.resolve(column, thousands);
        const proof = way && this.#nearest(column)?.unambiguous.get(way);
        // A decimal point in a file separated by commas needs no note.
        if (!proof || (way === 'point' && this.usual === 'point' && thousands === 'comma')) return [];
        return `${ticked(column)}: ${quoted(example)} is read as ${reading(way)}, since ${quoted(proof.example)} has ${WORDS[way]}`;
      });
    });
  }
}

/** How one file writes its dates and numbers: as stated, else as the column shows, else as the rest of the file does. */
export class Conventions implements Record<SettledBy, unknown> {
  readonly dates: ConventionDetector<DateOrder>;
  readonly decimal: ConventionDetector<DecimalMark>;
  readonly yearsFrom: number | undefined;
  /** The row that is being read. Within one row, equal values count once. */
  row = 0;
  /** The columns with an amount such as 1,799, which as a price could need its three decimals. */
  readonly withThirdDecimal = new Set<string>();
  readonly #pendingNotes = new Map<string, () => string | undefined>();

  /** `usual` is the decimal mark that the file's format suggests, if it does. */
  constructor({ dates, decimal, yearsFrom }: ReadingOptions, usual?: DecimalMark) {
    this.dates = new ConventionDetector(this, dates);
    this.decimal = new ConventionDetector(this, decimal, usual);
    this.yearsFrom = yearsFrom;
  }

  /** Keeps the first note on each topic. `words` is called only at the end, when all the evidence is in. */
  addNote(topic: string, words: () => string | undefined): void {
    if (!this.#pendingNotes.has(topic)) this.#pendingNotes.set(topic, words);
  }

  /** Tells the user of every choice that was made for them. */
  notes(): string[] {
    const pendingNotes = [...this.#pendingNotes.values()].flatMap((words) => words() ?? []);
    return [...this.dates.notes(), ...this.decimal.notes(), ...pendingNotes];
  }
}
