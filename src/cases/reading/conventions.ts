import { ticked } from '../../kb/text.ts';
import type { DateOrder, DecimalMark, ReadingOptions, SettledBy } from './options.ts';
import { quoted } from './written.ts';

type Way = DateOrder | DecimalMark;

const WORDS: Record<Way, string> = {
  'day-first': 'the day first',
  'month-first': 'the month first',
  point: 'a decimal point',
  comma: 'a decimal comma',
};

export const wayWords = (way: Way): string => WORDS[way];

/** A value that can be read in only one way, for each way that has one. */
type Evidence<W> = Map<W, string>;

/** One question that values may leave open, such as the order of day and month, and what has been seen of it. */
class Question<W extends Way> {
  readonly #columns = new Map<string, Evidence<W>>();
  readonly #file: Evidence<W> = new Map();
  /** The first value in each column that needed the answer, and the way it goes for want of evidence. */
  readonly #asked = new Map<string, { value: string; usual: W | undefined }>();
  /** From columns that name nothing in the rules. Their type is unknown, so they count last. */
  readonly aside: Evidence<W> = new Map();
  readonly stated: W | undefined;

  constructor(stated: W | undefined) {
    this.stated = stated;
  }

  see(column: string, way: W, value: string): void {
    const seen = this.#columns.get(column) ?? new Map();
    if (seen.has(way)) return;
    this.#columns.set(column, seen.set(way, value));
    if (!this.#file.has(way)) this.#file.set(way, value);
  }

  evidenceFor(column: string): Evidence<W> {
    return this.#columns.get(column) ?? (this.#file.size > 0 ? this.#file : this.aside);
  }

  answerFor(column: string): W | undefined {
    const evidence = this.evidenceFor(column);
    return this.stated ?? (evidence.size === 1 ? [...evidence.keys()][0] : undefined);
  }

  ask(column: string, value: string, usual?: W): W | undefined {
    if (!this.#asked.has(column)) this.#asked.set(column, { value, usual });
    return this.answerFor(column) ?? usual;
  }

  /** Drops what was asked before all the evidence was in. */
  forgetUsual(): void {
    for (const asked of this.#asked.values()) asked.usual = undefined;
  }

  /** Why the evidence settles nothing, if there is any. */
  contradiction(column: string): string {
    const values = [...this.evidenceFor(column).values()].map(quoted);
    return values.length > 1 ? `, and both ways are in use (${values.join(' and ')})` : '';
  }

  notes(): string[] {
    if (this.stated) return [];
    const mixed = [...this.#columns].filter(([, seen]) => seen.size > 1);
    return [
      ...mixed.map(([column, seen]) => {
        const ways = [...seen].map(([way, value]) => `${WORDS[way]} (${quoted(value)})`);
        return `${ticked(column)} is written both with ${ways.join(' and with ')}`;
      }),
      ...[...this.#asked].flatMap(([column, { value, usual }]) => {
        const [only, other] = this.evidenceFor(column);
        if (!only && usual)
          return `${ticked(column)}: ${quoted(value)} is read with ${WORDS[usual]}, as nothing shows that it marks thousands`;
        if (!only || other) return [];
        return `${ticked(column)}: ${quoted(value)} is read with ${WORDS[only[0]]}, as ${quoted(only[1])} shows`;
      }),
    ];
  }
}

/** How one file writes its dates and numbers: as stated, else as the column shows, else as the rest of the file does. */
export class Conventions implements Record<SettledBy, unknown> {
  readonly dates: Question<DateOrder>;
  readonly decimal: Question<DecimalMark>;
  readonly #remarks = new Map<string, string>();

  constructor({ dates, decimal }: ReadingOptions) {
    this.dates = new Question(dates);
    this.decimal = new Question(decimal);
  }

  /** Keeps the first remark on each topic. */
  remark(topic: string, words: () => string): void {
    if (!this.#remarks.has(topic)) this.#remarks.set(topic, words());
  }

  /** Everything that was settled for the reader, so that nothing is settled silently. */
  notes(): string[] {
    return [...this.dates.notes(), ...this.decimal.notes(), ...this.#remarks.values()];
  }
}
