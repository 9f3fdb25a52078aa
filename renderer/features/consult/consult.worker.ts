import '../../kit/workers/no-eval.ts';
import type { Requests } from '../../../main/protocol/api.ts';
import type { Limits } from '../../../src/analysis/limits.ts';
import { Consultation } from '../../../src/consult/consultation.ts';
import { toNamedKb } from '../../../src/consult/facts/named-kb.ts';
import type { SavedConsultation } from '../../../src/consult/facts/saved-consultation.ts';
import { repliesIn } from '../../../src/consult/history.ts';
import type { Solve } from '../../../src/consult/insights/insight.ts';
import { takeSteps } from '../../../src/consult/request.ts';
import { whyInWords } from '../../../src/consult/state/answer-in-words.ts';
import { resultsOf, summaryOf } from '../../../src/consult/state/results.ts';
import { isFinal } from '../../../src/consult/state/status.ts';
import { pickedFile } from '../../../src/data/files/data-file.ts';
import type { Decision } from '../../../src/engine/decision.ts';
import { decisionReport } from '../../../src/formats/exporting/decision-report.ts';
import { missingRowNotes } from '../../../src/formats/exporting/why-parts.ts';
import type { Model, ModelReply, ModelRequest } from '../../../src/llm/model.ts';
import { compilePickedToJson } from '../../kit/files/read-rules-file.ts';
import { serve } from '../../kit/workers/serve.ts';
import type { StepJob, StepResult } from './job.ts';

const shownResults = (decision: Decision): StepResult['results'] =>
  resultsOf(decision).map(({ path, label, words, settlement }) => ({ path, label, status: settlement.status, words }));

/** The three callbacks run in the window, and do whatever needs the backend. */
async function takeStep(
  job: StepJob,
  complete: (request: ModelRequest) => Promise<ModelReply>,
  analyse: (task: Requests['startAnalysis']['task'], limits: Limits) => Promise<unknown>,
  past: () => Promise<SavedConsultation[]>,
): Promise<StepResult> {
  const { data, allAtOnce, asCase, asReport, readAgain, ...steps } = job.step;
  const kbs = job.kbs.map(({ kb, name }) => toNamedKb(JSON.parse(kb), name));
  const model: Model | undefined = job.model && { ...job.model, complete: (request) => complete(request) };
  const solve = ((task, limits) => analyse({ ...task, kb: JSON.stringify(task.kb) } as never, limits)) as Solve;
  const cache = model && repliesIn(await past().catch(() => []));
  const options = { ...data?.reading, saved: job.saved, today: job.today, model, cache, past, allAtOnce };
  const start = new Consultation(kbs, solve, options);
  const { consultation, turn } =
    readAgain === undefined
      ? await takeSteps(
          start,
          data ? { question: { kind: 'patterns', file: pickedFile(data.file), groupBy: data.groupBy } } : steps,
        )
      : { consultation: start, turn: await Consultation.readAgain(start, readAgain) };
  const { decision, ...rest } = turn;
  const saved = consultation.toJSON();
  const { name: _, ...content } = asCase ? consultation.toCase('') : { name: '' };
  const why = isFinal(turn) ? decision?.why() : undefined;
  return {
    ...rest,
    saved,
    answer: why && { why, rest: turn.say.slice(whyInWords(why).length).trim() },
    removed: Consultation.removedFrom(consultation),
    verdict: decision && saved.goal?.value !== undefined ? summaryOf(decision) : undefined,
    results: decision ? shownResults(decision) : [],
    missingRows: decision ? missingRowNotes(decision) : [],
    unchecked: decision?.unchecked ?? [],
    report: asReport && why && decision ? decisionReport(decision, saved.kb ?? '', job.today) : undefined,
    asCase: 'facts' in content ? { status: {}, ...content } : undefined,
  };
}

export const consultApi = serve({ takeStep, compilePickedToJson });
