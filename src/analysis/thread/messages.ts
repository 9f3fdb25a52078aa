import type { Limits, Progress } from '../limits.ts';
import type { Results, Task, TaskKind } from './task.ts';

export interface Order {
  task: Task;
  limits: Limits;
  /** Shared memory that holds the number of the question that the solver is on, or 0. */
  question: Int32Array;
  /** Questions on which an earlier thread got stuck. They count as out of time. */
  givenUp: number[];
}

export type Message = { progress: Progress } | { result: Results[TaskKind] } | { refusal: string };
