import '../../kit/workers/no-eval.ts';
import { outcomeInWords } from '../../../src/analysis/examples/words.ts';
import { Consultation } from '../../../src/consult/consultation.ts';
import { type NamedKb, toNamedKb } from '../../../src/consult/facts/named-kb.ts';
import type { SavedConsultation } from '../../../src/consult/facts/saved-consultation.ts';
import { repliesIn } from '../../../src/consult/history.ts';
import type { Solve } from '../../../src/consult/insights/insight.ts';
import { takeSteps } from '../../../src/consult/request.ts';
import { pickedFile } from '../../../src/data/files/data-file.ts';
import { Decision } from '../../../src/engine/decision.ts';
import { labelOf } from '../../../src/kb/text.ts';
import type { Model } from '../../../src/llm/model.ts';
import { reasonForFile } from '../../kit/files/file-failure.ts';
import { loadRules } from '../../kit/files/read-rules-file.ts';
import { askWindow, type JobNews } from '../../kit/workers/one-job.ts';
import type { Errand, StepJob, StepResult } from './job.ts';

const ask = <Reply>(errand: Errand) => askWindow<Reply>(errand);

const solve: Solve = (task, limits) => ask({ need: 'solver', task: { ...task, kb: JSON.stringify(task.kb) }, limits });

const past = () => ask<SavedConsultation[]>({ need: 'past' });

function resultsOf(decision: Decision, topic: NamedKb | undefined): StepResult['results'] {
  const variables = new Map(topic?.kb.variables.map((variable) => [variable.name, variable]));
  return Object.entries(decision.outcomes).map(([name, { status }]) => ({
    label: labelOf(variables.get(name) ?? { name }),
    status,
    words: outcomeInWords(Decision.runOf(decision).settlementOf(name)),
  }));
}

async function step(job: StepJob): Promise<StepResult> {
  const { data, allAtOnce, asCase, readAgain, ...steps } = job.move;
  const topics = job.topics.map(({ kb, name }) => toNamedKb(JSON.parse(kb), name));
  const model: Model | undefined = job.model && {
    ...job.model,
    complete: (request) => ask({ need: 'model', request }),
  };
  const cache = model && repliesIn(await past().catch(() => []));
  const options = { ...data?.reading, saved: job.saved, today: job.today, model, cache, past, allAtOnce };
  const start = new Consultation(topics, solve, options);
  const { consultation, turn } =
    readAgain === undefined
      ? await takeSteps(start, data ? { question: { kind: 'patterns', file: pickedFile(data.file) } } : steps)
      : { consultation: start, turn: await Consultation.readAgain(start, readAgain) };
  const { decision, ...rest } = turn;
  const saved = consultation.toJSON();
  const { name: _, ...content } = asCase ? consultation.toCase('') : { name: '' };
  return {
    ...rest,
    saved,
    removed: Consultation.removedFrom(consultation),
    verdict: decision && saved.goal?.value !== undefined ? Decision.explainInPart(decision, 0).summary : undefined,
    results: decision
      ? resultsOf(
          decision,
          topics.find(({ id }) => id === saved.kb),
        )
      : [],
    asCase: 'facts' in content ? { status: {}, ...content } : undefined,
  };
}

const tell = (news: JobNews<StepResult | string>): void => self.postMessage(news);

self.onmessage = ({ data }: MessageEvent<StepJob | File>) =>
  (data instanceof File ? loadRules(data, 'That file').then((kb) => JSON.stringify(kb)) : step(data)).then(
    (result) => tell({ result }),
    (error) => tell({ refusal: reasonForFile(error, 'consult') }),
  );
