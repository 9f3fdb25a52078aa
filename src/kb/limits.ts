/** Levels in one expression, counting the functions that it calls. Keeps evaluation off the stack's edge. */
export const MAX_NESTING = 400;

/** Fields in one record, counting those of the records inside it. */
export const MAX_RECORD_FIELDS = 10_000;

/** Levels of lists and records in a type or a fact. */
export const MAX_TYPE_NESTING = 40;
