/** Levels in one expression, counting the functions that it calls. Keeps evaluation off the stack's edge. */
export const MAX_NESTING = 400;

/** UTF-16 units in a text that rules build. Joining a text to itself a few dozen times would exhaust memory. */
export const MAX_TEXT_LENGTH = 10_000_000;

/** Fields in one record, counting those of the records inside it. */
export const MAX_RECORD_FIELDS = 10_000;

/** Levels of lists and records in a type or a fact. */
export const MAX_TYPE_NESTING = 40;
