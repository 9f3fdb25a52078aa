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

interface ColumnEvidence<W extends Convention> {
  evidence: ConventionEvidence<W>;
  sight: SeenValues;
  /** Its ambiguous values. Numbers go by the way in which their mark would group thousands. */
  ambiguous: Map<W | undefined, ExampleValue>;
}

/** One question that values may leave open, such as the order of day and month, and what has been seen of it. */
class ConventionDetector<W extends Convention> {
  readonly #columns = new Map<string, ColumnEvidence<W>>();
  readonly #readColumns = new ConventionEvidence<W>();
  /** With the columns that name nothing in the rules. Their type is unknown, so they count last. */
  readonly #allColumns = new ConventionEvidence<W>();
  readonly #place: { readonly row: number };
  readonly usual: W | undefined;
  readonly stated: W | undefined;

  constructor(place: { readonly row: number }, stated: W | undefined, usual?: W) {
    this.#place = place;
    this.stated = stated;
    this.usual = usual;
  }

  #column(name: string): ColumnEvidence<W> {
    let column = this.#columns.get(name);
    if (!column) {
      column = { evidence: new ConventionEvidence(), sight: new SeenValues(), ambiguous: new Map() };
      this.#columns.set(name, column);
    }
    return column;
  }

  /** The evidence that bears on a column, the nearest first. */
  #circles(column: string): ConventionEvidence<W>[] {
    return [this.#column(column).evidence, this.#readColumns, this.#allColumns];
  }

  #nearest(column: string): ConventionEvidence<W> | undefined {
    return this.#circles(column).find(({ unambiguous: witnesses }) => witnesses.size > 0);
  }

  /** Takes note of a value that can be read in only one way. */
  addUnambiguous(column: string, way: W, example: string, isGrouped = false): void {
    if (!this.#column(column).sight.isNew(this.#place.row, example)) return;
    const witness = { example, count: 1, grouped: Number(isGrouped) };
    for (const evidence of this.#circles(column)) evidence.addUnambiguous(way, witness);
  }

  addFromUnmappedColumn(way: W, witnesses: UnambiguousValues): void {
    this.#allColumns.addUnambiguous(way, witnesses);
  }

  /** Takes note of a value that can be read either way. */
  addAmbiguous(column: string, example: string, thousands?: W): void {
    const { sight, ambiguous } = this.#column(column);
    if (!sight.isNew(this.#place.row, example)) return;
    const sample = ambiguous.get(thousands) ?? { example, count: 0 };
    sample.count++;
    ambiguous.set(thousands, sample);
    for (const evidence of this.#circles(column)) evidence.addAmbiguous(example);
  }

  /** Whether the nearest evidence holds anything against this way. */
  isOpposed(column: string, way: W): boolean {
    const evidence = this.#nearest(column);
    return this.stated ? this.stated !== way : evidence !== undefined && evidence.soleConvention !== way;
  }

  /** The way in which a column is written, as far as anything shows. It is not enough to read an ambiguous value by. */
  soleConvention(column: string): W | undefined {
    return this.stated ?? this.#nearest(column)?.soleConvention;
  }

  /** The way to read a column's ambiguous values. A wider circle is heard only where the nearer ones show too little. */
  resolve(column: string, thousands?: W): W | undefined {
    if (this.stated) return this.stated;
    for (const evidence of this.#circles(column)) {
      const way = evidence.resolve(thousands, this.usual);
      if (way) return way;
    }
    return undefined;
  }

  /** A value that writes thousands as `other` does, if the column has at least as many such as it has in this way. */
  outnumberedBy(column: string, way: W, other: W): string | undefined {
    const { evidence, ambiguous } = this.#column(column);
    const [doubts, witnesses] = [ambiguous.get(other), evidence.unambiguous.get(other)];
    const rivals = (doubts?.count ?? 0) + (witnesses?.grouped ?? 0);
    if (rivals < (evidence.unambiguous.get(way)?.count ?? 1) || this.resolve(column, other) === way) return undefined;
    return (doubts ?? witnesses)?.example;
  }

  /** Why the evidence settles nothing, if there is any. */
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
      return [...ambiguous].flatMap(([thousands, { example }]) => {
        const way = this.resolve(column, thousands);
        const witness = way && this.#nearest(column)?.unambiguous.get(way);
        // A decimal point between commas is nothing to remark on.
        if (!witness || (way === 'point' && this.usual === 'point' && thousands === 'comma')) return [];
        return `${ticked(column)}: ${quoted(example)} is read with ${WORDS[way]}, as ${quoted(witness.example)} shows`;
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
  readonly #remarks = new Map<string, () => string | undefined>();

  /** `usual` is the decimal mark that the file's format suggests, if it does. */
  constructor({ dates, decimal, yearsFrom }: ReadingOptions, usual?: DecimalMark) {
    this.dates = new ConventionDetector(this, dates);
    this.decimal = new ConventionDetector(this, decimal, usual);
    this.yearsFrom = yearsFrom;
  }

  /** Keeps the first remark on each topic. Its words are asked for last, when all the evidence is in. */
  addNote(topic: string, words: () => string | undefined): void {
    if (!this.#remarks.has(topic)) this.#remarks.set(topic, words);
  }

  /** Everything that was settled for the reader, so that nothing is settled silently. */
  notes(): string[] {
    const remarks = [...this.#remarks.values()].flatMap((words) => words() ?? []);
    return [...this.dates.notes(), ...this.decimal.notes(), ...remarks];
  }
}
