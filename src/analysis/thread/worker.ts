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
import { strength } from '../strength/strength.ts';
import type { Verification } from '../verify/finding.ts';
import { verify } from '../verify/verify.ts';
import type { Results, RulesToAnalyse, Task, TaskKind, WorkerInput, WorkerMessage } from './task.ts';

const PROGRESS_EVERY_MS = 100;

/** Describing a verification of many rules takes time, of which it gets no more than this share. */
const DESCRIBING_SHARE = 0.1;

const { task, limits, deadline, question, givenUp } = workerData as WorkerInput;
let soFar: (() => Verification) | undefined;

const load = (rules: RulesToAnalyse) => (typeof rules === 'string' ? readExport(rules) : rules);

function perform(task: Task, options: AnalysisOptions): Promise<Results[TaskKind]> {
  switch (task.kind) {
    case 'verify':
      return verify(load(task.kb), {
        ...options,
        budget: deadline - process.uptime(),
        declaresOutputs: task.declaresOutputs,
        onStart(describe) {
          soFar = describe;
        },
        // There may be thousands of idle rules, and they can wait a moment.
        onFinding: ({ kind }) => kind.endsWith('-rule') || sendProgress(true),
      });
    case 'diff':
      return diff({ before: load(task.before), after: load(task.after) }, { ...options, where: task.where });
    case 'suggest':
      return suggest(load(task.kb), task, options);
    case 'possibleOutcomes':
      return possibleOutcomes(load(task.kb), task, options);
    case 'generate':
      return generate(load(task.kb), task.cases ?? [], options);
    case 'strength':
      return strength(load(task.kb), task, options);
  }
}

const send = (message: WorkerMessage) => parentPort?.postMessage(message);
let latest: Progress | undefined;
let isPending = false;
let [lastSent, describeAfter] = [-Infinity, -Infinity];

function sendProgress(isUrgent = false): void {
  lastSent = performance.now();
  if (!latest || !(isPending || isUrgent)) return;
  const described = isUrgent || lastSent >= describeAfter ? soFar?.() : undefined;
  send({ progress: { ...latest, ...(described && { soFar: described }) } });
  if (described) describeAfter = lastSent + (performance.now() - lastSent) / DESCRIBING_SHARE;
  isPending = !!soFar && !described;
}

try {
  const result = await perform(task, {
    ...limits,
    onProgress(progress) {
      [latest, isPending] = [progress, true];
      if (performance.now() - lastSent >= PROGRESS_EVERY_MS) sendProgress();
    },
    mayAsk(number, seconds) {
      // A question may take long, so any pending progress is sent first.
      if (number > 0) sendProgress();
      const isOpen = !givenUp.includes(number);
      Atomics.store(question, 1, Math.ceil(process.uptime() + seconds));
      Atomics.store(question, 0, isOpen ? number : 0);
      return isOpen;
    },
  });
  if (soFar) sendProgress(true);
  send({ result });
} catch (error) {
  if (!(error instanceof HornbookError)) throw error;
  send({ refusal: error.message });
}
