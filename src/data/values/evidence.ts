/** Values of one kind, by the first of them. */
export interface ExampleValue {
  example: string;
  count: number;
}

/** Values that can be read in only one way. `grouped` counts those that show a thousands mark, as no slip of one key does. */
export interface Witnesses extends ExampleValue {
  grouped: number;
}

/** Witnesses settle at most this many ambiguous values each. Fewer look like slips among values that mean something else. */
const DOUBTS_PER_WITNESS = 3;

/** As 0.125 is beside 1.375: written just like the values that it settles, so it is not the odd one among them. */
const THREE_DECIMALS = /[.,]\d{3}\D*$/;
/** No slip of one key writes 12.000,50. */
const BOTH_MARKS = /\d,\d{3}\.\d|\d\.\d{3},\d/;
/** Dates with dots have the day first nearly everywhere, so one that shows it only confirms the custom. */
const DOTTED_DATE = /^\d\d?\. ?\d\d?\./;

/** What some values show of one question, such as the order of day and month. */
export class ConventionEvidence<Way extends string> {
  readonly witnesses = new Map<Way, Witnesses>();
  /** How many values can be read either way. */
  doubts = 0;
  #areDoubtsDotted = true;

  doubt(example: string): void {
    this.doubts++;
    this.#areDoubtsDotted &&= DOTTED_DATE.test(example);
  }

  add(way: Way, { example, count, grouped }: Witnesses): void {
    const known = this.witnesses.get(way);
    if (!known) this.witnesses.set(way, { example, count, grouped });
    else {
      known.count += count;
      known.grouped += grouped;
    }
  }

  /** The way that is in use, if there is just one. */
  get leaning(): Way | undefined {
    return this.witnesses.size === 1 ? [...this.witnesses.keys()][0] : undefined;
  }

  /**
   * The way to read an ambiguous value, if enough shows it. For a number, `thousands` is the way in which its mark
   * groups thousands, and `usual` the way that the file's format suggests.
   */
  answer(thousands: Way | undefined, usual: Way | undefined): Way | undefined {
    const way = this.leaning;
    const { count = 0, grouped = 0, example = '' } = (way && this.witnesses.get(way)) ?? {};
    // Three digits after a mark are far more often thousands than decimals, so that takes less showing.
    if (way === thousands && (way === usual || grouped > 1 || (!usual && BOTH_MARKS.test(example)))) return way;
    if (way === 'day-first' && this.#areDoubtsDotted) return way;
    const isAlike = thousands !== undefined && way === (usual ?? 'point') && THREE_DECIMALS.test(example);
    if (count > 1 || isAlike) return this.doubts <= DOUBTS_PER_WITNESS * count ? way : undefined;
    const isExpected = thousands === undefined || way === (usual ?? thousands);
    return this.doubts <= 1 && isExpected ? way : undefined;
  }
}
