/** Values of one kind, by the first of them. */
export interface ExampleValue {
  example: string;
  count: number;
}

/** Values that can be read in only one way. `grouped` counts those that show a thousands mark, as no slip of one key does. */
export interface UnambiguousValues extends ExampleValue {
  grouped: number;
}

/** Witnesses settle at most this many ambiguous values each. Fewer look like slips among values that mean something else. */
const AMBIGUOUS_PER_UNAMBIGUOUS = 3;

/** As 0.125 is beside 1.375: written just like the values that it settles, so it is not the odd one among them. */
const THREE_DECIMALS = /[.,]\d{3}\D*$/;
/** No slip of one key writes 12.000,50. */
const BOTH_MARKS = /\d,\d{3}\.\d|\d\.\d{3},\d/;
/** Dates with dots have the day first nearly everywhere, so one that shows it only confirms the custom. */
const DOTTED_DATE = /^\d\d?\. ?\d\d?\./;

/** What some values show of one question, such as the order of day and month. */
export class ConventionEvidence<Way extends string> {
  readonly unambiguous = new Map<Way, UnambiguousValues>();
  /** How many values can be read either way. */
  ambiguousCount = 0;
  #areDoubtsDotted = true;

  addAmbiguous(example: string): void {
    this.ambiguousCount++;
    this.#areDoubtsDotted &&= DOTTED_DATE.test(example);
  }

  addUnambiguous(way: Way, { example, count, grouped }: UnambiguousValues): void {
    const known = this.unambiguous.get(way);
    if (!known) this.unambiguous.set(way, { example, count, grouped });
    else {
      known.count += count;
      known.grouped += grouped;
    }
  }

  /** The way that is in use, if there is just one. */
  get soleConvention(): Way | undefined {
    return this.unambiguous.size === 1 ? [...this.unambiguous.keys()][0] : undefined;
  }

  /**
   * The way to read an ambiguous value, if enough shows it. For a number, `thousands` is the way in which its mark
   * groups thousands, and `usual` the way that the file's format suggests.
   */
  resolve(thousands: Way | undefined, usual: Way | undefined): Way | undefined {
    const way = this.soleConvention;
    const { count = 0, grouped = 0, example = '' } = (way && this.unambiguous.get(way)) ?? {};
    // Three digits after a mark are far more often thousands than decimals, so that takes less showing.
    if (way === thousands && (way === usual || grouped > 1 || (!usual && BOTH_MARKS.test(example)))) return way;
    if (way === 'day-first' && this.#areDoubtsDotted) return way;
    const isAlike = thousands !== undefined && way === (usual ?? 'point') && THREE_DECIMALS.test(example);
    if (count > 1 || isAlike) return this.ambiguousCount <= AMBIGUOUS_PER_UNAMBIGUOUS * count ? way : undefined;
    const isExpected = thousands === undefined || way === (usual ?? thousands);
    return this.ambiguousCount <= 1 && isExpected ? way : undefined;
  }
}
