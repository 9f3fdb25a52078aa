import type { Json } from '../../kb/json.ts';

/** `count` is the length of a list of records. A `problem` continues a sentence that starts with the fact's label. */
export type ParsedAnswer =
  | { value: Json; quote?: string; unconfirmed?: true }
  | { count: number }
  | { unknown: true }
  /** `isAmbiguous` marks an answer with two meanings, between which a model could only guess. */
  | { problem: string; isAmbiguous?: true };
