/** How many values of some kind were seen, with the first as an example. */
export interface ExampleValue {
  example: string;
  count: number;
}

/**
 * Values that can be read in only one way. `grouped` counts those with a thousands mark, which a single typo cannot
 * produce.
 */
export interface UnambiguousValues extends ExampleValue {
  grouped: number;
}

/** Each unambiguous value resolves at most this many ambiguous ones. If there are fewer of them, they may be typos. */
const AMBIGUOUS_PER_UNAMBIGUOUS = 3;

/** A value such as 0.125 has the same form as the ambiguous 1.375, so it is unlikely to be a typo among such values. */
const THREE_DECIMALS = /[.,]\d{3}\D*$/;
/** A value such as 12.000,50 cannot come from a single typo. */
const BOTH_MARKS = /\d,\d{3}\.\d|\d\.\d{3},\d/;
/** Dates with dots have the day first nearly everywhere, so one that shows it only confirms the custom. */
const DOTTED_DATE = /^\d\d?\. ?\d\d?\./;

/** The evidence that some values give for one choice of convention, such as the order of day and month. */
export class ConventionEvidence<Way extends string> {
  readonly unambiguous = new Map<Way, UnambiguousValues>();
  /** How many values can be read either way. */
  ambiguousCount = 0;
  #areAmbiguousDotted = true;

  addAmbiguous(example: string): void {
    this.ambiguousCount++;
    this.#areAmbiguousDotted &&= DOTTED_DATE.test(example);
  }

  addUnambiguous(way: Way, { example, count, grouped }: UnambiguousValues): void {
    const known = this.unambiguous.get(way) ?? { example, count: 0, grouped: 0 };
    known.count += count;
    known.grouped += grouped;
    this.unambiguous.set(way, known);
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
    // Three digits after a mark are far more often thousands than decimals, so that reading needs less evidence.
    if (way === thousands && (way === usual || grouped > 1 || (!usual && BOTH_MARKS.test(example)))) return way;
    if (way === 'day-first' && this.#areAmbiguousDotted) return way;
    const isAlike = thousands !== undefined && way === (usual ?? 'point') && THREE_DECIMALS.test(example);
    if (count > 1 || isAlike) return this.ambiguousCount <= AMBIGUOUS_PER_UNAMBIGUOUS * count ? way : undefined;
    const isExpected = thousands === undefined || way === (usual ?? thousands);
    return this.ambiguousCount <= 1 && isExpected ? way : undefined;
  }
}
