import type { CompiledKb } from '../../kb/model.ts';
import type { VersionComparison } from '../diff/difference.ts';
import type { Generated } from '../generate/generated.ts';
import type { GoalQuestion, PossibleOutcomes, Suggestion, SuggestionRequest } from '../search/suggestion.ts';
import type { Verification } from '../verify/finding.ts';

/** Compiled rules, or the text of their export, which is then checked. */
export type RulesToAnalyse = CompiledKb | string;

export interface Tasks {
  /** `declaresOutputs` is false for rules without an `output` line, where an optional type was only inferred. */
  verify: { kb: RulesToAnalyse; declaresOutputs: boolean };
  diff: { before: RulesToAnalyse; after: RulesToAnalyse };
  suggest: { kb: RulesToAnalyse } & SuggestionRequest;
  outlook: { kb: RulesToAnalyse } & GoalQuestion;
  generate: { kb: RulesToAnalyse };
}

export interface Results {
  verify: Verification;
  diff: VersionComparison;
  suggest: Suggestion;
  outlook: PossibleOutcomes;
  generate: Generated;
}

export type TaskKind = keyof Tasks;
export type Task<Kind extends TaskKind = TaskKind> = { [Each in Kind]: { kind: Each } & Tasks[Each] }[Kind];

export interface Progress {
  doing: string;
  done: number;
  total: number;
}

/** What every analysis can be told. */
export interface Limits {
  /** Examples keep close to this date. */
  today: string;
  /** For each question to the solver. */
  seconds?: number | undefined;
  /** How many items of a list are followed one by one. */
  items?: number | undefined;
}

export const DEFAULT_SECONDS = 10;
export const MOST_SECONDS = 3600;
export const DEFAULT_ITEMS = 4;
export const MOST_ITEMS = 30;
