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
  possibleOutcomes: { kb: RulesToAnalyse } & GoalQuestion;
  generate: { kb: RulesToAnalyse };
}

export interface Results {
  verify: Verification;
  diff: VersionComparison;
  suggest: Suggestion;
  possibleOutcomes: PossibleOutcomes;
  generate: Generated;
}

export type TaskKind = keyof Tasks;
export type Task<Kind extends TaskKind = TaskKind> = { [Each in Kind]: { kind: Each } & Tasks[Each] }[Kind];
