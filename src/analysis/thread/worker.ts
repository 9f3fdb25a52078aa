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
import type { Message, Order } from './messages.ts';
import type { Results, RulesToAnalyse, Task, TaskKind } from './task.ts';

const TELL_EVERY_MS = 100;

const read = (rules: RulesToAnalyse) => (typeof rules === 'string' ? readExport(rules) : rules);

function perform(task: Task, options: AnalysisOptions): Promise<Results[TaskKind]> {
  switch (task.kind) {
    case 'verify':
      return verify(read(task.kb), { ...options, declaresOutputs: task.declaresOutputs });
    case 'diff':
      return diff({ before: read(task.before), after: read(task.after) }, options);
    case 'suggest':
      return suggest(read(task.kb), task, options);
    case 'possibleOutcomes':
      return possibleOutcomes(read(task.kb), task, options);
    case 'generate':
      return generate(read(task.kb), options);
  }
}

const send = (message: Message) => parentPort?.postMessage(message);
const { task, limits, question, givenUp } = workerData as Order;
let untold: Progress | undefined;
let lastTold = -Infinity;

function tell(): void {
  if (untold) send({ progress: untold });
  [untold, lastTold] = [undefined, performance.now()];
}

try {
  const result = await perform(task, {
    ...limits,
    onProgress(progress) {
      untold = progress;
      if (performance.now() - lastTold >= TELL_EVERY_MS) tell();
    },
    mayAsk(number) {
      // A question may take long, so what it is about is told first.
      if (number > 0) tell();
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
