export type DateOrder = 'day-first' | 'month-first';
export type DecimalMark = 'point' | 'comma';

/** What a person can say about a file where the file itself does not. */
export interface ReadingOptions {
  dates?: DateOrder | undefined;
  decimal?: DecimalMark | undefined;
  /** The first of the hundred years in which two-digit years lie: from 1930, `29` is 2029 and `30` is 1930. */
  yearsFrom?: number | undefined;
  /** The name of a workbook's sheet. */
  sheet?: string | undefined;
}

/** The options that choose between two ways of writing. */
export type SettledBy = 'dates' | 'decimal';

/** The options that can settle an ambiguous value. */
export type Settling = SettledBy | 'yearsFrom';

/** A value that could not be read. `column` is empty when the fault is in the row as a whole. */
export interface CellProblem {
  column: string;
  value: string;
  /** Complete in itself: it names the column and the value. */
  message: string;
  settledBy?: Settling;
}

export const HOW_TO_SETTLE: Record<Settling, string> = {
  dates: 'say which with --dates day-first or --dates month-first',
  decimal: 'say which is the decimal mark with --decimal point or --decimal comma',
  yearsFrom: 'otherwise say where two-digit years begin, as with --years-from 1930',
};
