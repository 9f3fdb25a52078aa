import { KnowledgeBase } from './engine/knowledge-base.ts';
import { readExport } from './kb/exported.ts';

export type { Decision } from './engine/decision.ts';
export type { Goal } from './engine/evaluation/goal.ts';
export type { Outcome } from './engine/evaluation/result.ts';
export type { Explanation } from './engine/explain/explanation.ts';
export type { Facts } from './engine/facts/facts.ts';
export type { DecideOptions, KnowledgeBase } from './engine/knowledge-base.ts';
export type { Process, SavedProcess } from './engine/process.ts';
export type { Why, WhyRule, WhyStep, WhyTerm } from './engine/why/why.ts';
export { FactError, HornbookError } from './kb/errors.ts';

/** Opens an exported knowledge base, given as JSON text or parsed. Throws a `HornbookError` if it is damaged or too new. */
export function load(exported: unknown): KnowledgeBase {
  return new KnowledgeBase(readExport(exported));
}
