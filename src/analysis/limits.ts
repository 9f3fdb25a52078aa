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
  /** The seconds for the whole of a verification, or of a search for slips. */
  budget?: number | undefined;
  /** How many items of a list are followed one by one. */
  items?: number | undefined;
}

export const DEFAULT_SECONDS = 10;
export const MAX_SECONDS = 3600;
export const DEFAULT_BUDGET = 60;
export const MAX_BUDGET = 86_400;
export const DEFAULT_ITEMS = 4;
export const MAX_ITEMS = 30;

/** Where only one of the two times is given, the other grows with it, since more of one alone would be of little use. */
export function withBudget({ seconds, budget, ...others }: Limits): Limits & { budget: number } {
  const whole = budget ?? Math.max(DEFAULT_BUDGET, 2 * (seconds ?? 0));
  const share = Math.round((whole * DEFAULT_SECONDS) / DEFAULT_BUDGET);
  return { ...others, budget: whole, seconds: seconds ?? Math.min(MAX_SECONDS, Math.max(DEFAULT_SECONDS, share)) };
}
