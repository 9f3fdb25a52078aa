/** The entry point of the worker thread. It runs one task, posts the result and ends. */

import { parentPort, workerData } from 'node:worker_threads';
import { HornbookError } from '../../kb/errors.ts';
import { readExport } from '../../kb/exported.ts';
import { diff } from '../diff/diff.ts';
import type { AnalysisOptions } from '../examples/context.ts';
import { generate } from '../generate/generate.ts';
import type { Progress } from '../limits.ts';
import { possibleOutcomes } from '../search/possible-outcomes.ts';
import { suggest } from '../search/suggest.ts';
import { verify } from '../verify/verify.ts';
import type { Results, RulesToAnalyse, Task, TaskKind, WorkerInput, WorkerMessage } from './task.ts';

const PROGRESS_EVERY_MS = 100;

const load = (rules: RulesToAnalyse) => (typeof rules === 'string' ? readExport(rules) : rules);

function perform(task: Task, options: AnalysisOptions): Promise<Results[TaskKind]> {
  switch (task.kind) {
    case 'verify':
      return verify(load(task.kb), { ...options, declaresOutputs: task.declaresOutputs });
    case 'diff':
      return diff({ before: load(task.before), after: load(task.after) }, { ...options, where: task.where });
    case 'suggest':
      return suggest(load(task.kb), task, options);
    case 'possibleOutcomes':
      return possibleOutcomes(load(task.kb), task, options);
    case 'generate':
      return generate(load(task.kb), options);
  }
}

const send = (message: WorkerMessage) => parentPort?.postMessage(message);
const { task, limits, question, givenUp } = workerData as WorkerInput;
let pending: Progress | undefined;
let lastSent = -Infinity;

function sendProgress(): void {
  if (pending) send({ progress: pending });
  [pending, lastSent] = [undefined, performance.now()];
}

try {
  const result = await perform(task, {
    ...limits,
    onProgress(progress) {
      pending = progress;
      if (performance.now() - lastSent >= PROGRESS_EVERY_MS) sendProgress();
    },
    mayAsk(number) {
      // A question may take long, so any pending progress is sent first.
      if (number > 0) sendProgress();
      const isOpen = !givenUp.includes(number);
      Atomics.store(question, 0, isOpen ? number : 0);
      return isOpen;
    },
  });
  send({ result });
} catch (error) {
  if (!(error instanceof HornbookError)) throw error;
  send({ refusal: error.message });
}
