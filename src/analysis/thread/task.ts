/** The analyses that can run in a worker thread, and the messages that pass to and from it. */

import type { Case } from '../../cases/case.ts';
import type { CompiledKb } from '../../kb/model.ts';
import type { VersionComparison } from '../diff/difference.ts';
import type { Generated } from '../generate/generated.ts';
import type { Limits, Progress } from '../limits.ts';
import type { GoalQuestion, PossibleOutcomes, Suggestion, SuggestionRequest } from '../search/suggestion.ts';
import type { CasesToJudge, Strength } from '../strength/report.ts';
import type { Verification } from '../verify/finding.ts';

/** Compiled rules, or the text of their export, which is then checked. */
export type RulesToAnalyse = CompiledKb | string;

interface Tasks {
  /** `declaresOutputs` is false for rules without an `output` line, where an optional type was only inferred. */
  verify: { kb: RulesToAnalyse; declaresOutputs: boolean };
  diff: { before: RulesToAnalyse; after: RulesToAnalyse; where?: string | undefined };
  suggest: { kb: RulesToAnalyse } & SuggestionRequest;
  possibleOutcomes: { kb: RulesToAnalyse } & GoalQuestion;
  generate: { kb: RulesToAnalyse; cases?: Case[] | undefined };
  strength: { kb: RulesToAnalyse } & CasesToJudge;
}

export interface Results {
  verify: Verification;
  diff: VersionComparison;
  suggest: Suggestion;
  possibleOutcomes: PossibleOutcomes;
  generate: Generated;
  strength: Strength;
}

export type TaskKind = keyof Tasks;
export type Task<Kind extends TaskKind = TaskKind> = { [Each in Kind]: { kind: Each } & Tasks[Each] }[Kind];

export interface WorkerInput {
  task: Task;
  limits: Limits;
  /** When the budget ends. Like all times that pass between threads, it is that of `process.uptime`. */
  deadline: number;
  /** Shared memory: the number of the question that the solver is working on, or 0, and when it is due. */
  question: Int32Array;
  /** Questions on which an earlier thread got stuck. They count as having run out of time. */
  givenUp: number[];
}

export interface TaskProgress extends Progress {
  /** For a verification: its result if it were stopped here, with the findings in the order in which they came. */
  soFar?: Verification;
}

export type WorkerMessage = { progress: TaskProgress } | { result: Results[TaskKind] } | { refusal: string };
