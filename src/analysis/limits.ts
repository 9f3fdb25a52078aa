export interface Progress {
  doing: string;
  done: number;
  total: number;
}

/** The settings that every analysis takes. */
export interface Limits {
  /** Examples keep close to this date. */
  today: string;
  /** For each question to the solver. */
  seconds?: number | undefined;
  /** How many items of a list are followed one by one. */
  items?: number | undefined;
}

export const DEFAULT_SECONDS = 10;
export const MAX_SECONDS = 3600;
export const DEFAULT_ITEMS = 4;
export const MAX_ITEMS = 30;
