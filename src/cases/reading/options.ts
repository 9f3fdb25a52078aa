export type DateOrder = 'day-first' | 'month-first';
export type DecimalMark = 'point' | 'comma';

/** What a person can say about a file where the file itself does not. */
export interface ReadingOptions {
  dates?: DateOrder | undefined;
  decimal?: DecimalMark | undefined;
  /** The name of a workbook's sheet. */
  sheet?: string | undefined;
}

export type SettledBy = 'dates' | 'decimal';

/** A value that could not be read. `column` is empty when the fault is in the row as a whole. */
export interface Problem {
  column: string;
  value: string;
  /** Complete in itself: it names the column and the value. */
  message: string;
  settledBy?: SettledBy;
}

export const HOW_TO_SETTLE: Record<SettledBy, string> = {
  dates: 'say which with --dates day-first or --dates month-first',
  decimal: 'say which is the decimal mark with --decimal point or --decimal comma',
};
