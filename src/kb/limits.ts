/** Levels in one expression, counting the functions that it calls. It keeps evaluation from overflowing the stack. */
export const MAX_NESTING = 400;

/** UTF-16 units in a text that rules build. Joining a text to itself a few dozen times would exhaust memory. */
export const MAX_TEXT_LENGTH = 10_000_000;

/** Fields in one record, counting those of the records inside it. */
export const MAX_RECORD_FIELDS = 10_000;

/** Levels of lists and records in a type or a fact. */
export const MAX_TYPE_NESTING = 40;

/** Items in one list among the facts, and facts that are unknown. */
export const MAX_LIST_LENGTH = 1_000_000;

/** Characters in a written number. Multiplying takes time by the square of that. */
export const MAX_NUMBER_LENGTH = 1000;

/** The power of ten of a number that is given or written. Within it, each has a nearest JavaScript number. */
export const MAX_EXPONENT = 307;

/** Digits above or below the line of a fraction that is kept exactly. */
export const MAX_FRACTION_DIGITS = 20_000;

/** The power of ten of a worked-out number. It is so wide that ordinary rules reach it for no facts at all. */
export const MAX_MAGNITUDE = 200_000;

/** Steps in one decision, as `StepCounter` counts them. */
export const MAX_STEPS = 10_000_000;

/** An explanation evaluates each part of a condition again, even those that the decision could skip. */
export const MAX_STEPS_EXPLAINING = 4 * MAX_STEPS;

/** Rules and conditions in one explanation. */
export const MAX_EXPLAINED = 300_000;

/** Names, values and operations in all the rules, with a table's headings counted in each row. */
export const MAX_TERMS = 1_500_000;

/** A table that is kept in a sheet: its rows, its cells in the columns that are read, and the bytes of its file. */
export const MAX_SHEET = { rows: 500_000, cells: 2_000_000, bytes: 50_000_000 };

/** Bytes in a file that is read whole. */
export const MAX_FILE_BYTES = 200_000_000;

/** Values in one JSON or YAML text of facts or cases. */
export const MAX_VALUES = 5_000_000;

/** Objects and lists in an export. */
export const MAX_EXPORT_PARTS = 6_000_000;

/** The rules of one knowledge base, in characters and in words, signs and lines. */
export const MAX_RULES_TEXT = { characters: 30_000_000, pieces: 2_500_000 };

/** `1,000,000`. The first call of `toLocaleString` would take as long as the rest of a small run. */
export const withCommas = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export const pastLimit = (what: string, limit: number, unit: string): string =>
  `${what} has more than ${withCommas(limit)} ${unit}, which is the limit`;

/** Whether the texts hold more than `limit` matches of `piece`, which must have the flag g and match no empty text. */
export function hasMoreThan(limit: number, piece: RegExp, texts: readonly string[]): boolean {
  if (texts.reduce((length, text) => length + text.length, 0) <= limit) return false;
  let count = 0;
  for (const text of texts) for (piece.lastIndex = 0; piece.test(text); ) if (++count > limit) return true;
  return false;
}

/** Over all the outcomes of the items of one result. */
export const MAX_MISSING_LISTED = 5_000_000;
