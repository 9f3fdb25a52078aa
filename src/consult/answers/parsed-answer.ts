import type { Json } from '../../kb/json.ts';

/** `count` is how many items a list of records has. A problem reads on from the fact's label. */
export type ParsedAnswer =
  | { value: Json; quote?: string; unconfirmed?: true }
  | { count: number }
  | { unknown: true }
  /** `isInDoubt` marks words that answer the question in two ways, which no model could settle either. */
  | { problem: string; isInDoubt?: true };
