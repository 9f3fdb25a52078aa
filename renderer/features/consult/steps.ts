import { type ListItem, renumbered } from '../../../src/consult/facts/list-items.ts';
import type { SavedConsultation } from '../../../src/consult/facts/saved-consultation.ts';
import { isWorthSaving } from '../../../src/consult/history.ts';
import { hasFailedReadingNotice } from '../../../src/consult/texts/read-again.ts';
import type { Model } from '../../../src/llm/model.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { currentDate } from '../../../src/util/today.ts';
import { ticked } from '../../../src/util/wording.ts';
import { call } from '../../kit/backend/call.ts';
import { WorkerClient } from '../../kit/workers/worker-client.ts';
import { analyse, kbJson, requireCompiledRules } from '../../state/analysis/analyse.ts';
import { connectModel } from '../../state/connect-model.ts';
import { onProjectChange, projectGuard, projectId } from '../../state/project/store.ts';
import { lossOnLeaving, mayLeaveConsultation } from './confirm-leave.ts';
import type { consultApi } from './consult.worker.ts';
import ConsultWorker from './consult.worker.ts?worker';
import type { ConsultStep, StepJob, StepResult } from './job.ts';
import { consultedWith, idOf, useConsult } from './store.ts';

const { getState, setState } = useConsult;
const SENT_TO_MODEL = 'What you write in a consultation, its documents and the names in the rules';

const worker = new WorkerClient<typeof consultApi>(ConsultWorker, 'consult the rules');
let running: AbortController | undefined;

export function cancelStep(): void {
  running?.abort();
  running = undefined;
  setState({ progress: undefined });
}

onProjectChange(cancelStep);

window.addEventListener('beforeunload', (event) => {
  if (lossOnLeaving()) event.preventDefault();
});

export async function saveConsultation(): Promise<void> {
  const { saved } = getState();
  if (!saved || !isWorthSaving(saved)) return;
  const saveError = await call('keepConsultation', { project: projectId(), consultation: saved }).then(
    () => undefined,
    messageOf,
  );
  setState(({ changes }) => ({ saveError, changes: changes + 1 }));
}

function stepInWorker(job: StepJob, model: Model | undefined, signal: AbortSignal): Promise<StepResult> {
  return worker.callInNewWorker(
    signal,
    'takeStep',
    job,
    (request) => {
      if (!signal.aborted) setState({ progress: `${model?.name} is reading` });
      return (model as Model).complete(request, { signal });
    },
    (task, limits) => {
      if (!signal.aborted) setState({ progress: 'Searching the rules' });
      return analyse(task, { signal, onProgress() {} }, limits);
    },
    () => call('readConsultations', { project: projectId(), words: '' }),
  );
}

export async function allowModel(isWanted: boolean): Promise<Model | undefined> {
  const model = isWanted ? await connectModel(SENT_TO_MODEL) : undefined;
  setState({ usesModel: !!model });
  return model;
}

async function modelFor({ say, document, readAgain, kb, question, reword }: ConsultStep): Promise<Model | undefined> {
  const hasWords =
    say !== undefined || document || readAgain !== undefined || kb !== undefined || question?.kind === 'what-if';
  // The model is looked up each time, since Settings may have changed.
  return reword ? connectModel(SENT_TO_MODEL) : hasWords && getState().usesModel ? allowModel(true) : undefined;
}

/** Keeps typed answers with their list items when an earlier item is removed. */
const renumberAnswers = (answers: ReadonlyMap<string, string>, item: ListItem): ReadonlyMap<string, string> =>
  new Map(
    [...answers].flatMap(([fact, text]) => {
      const now = renumbered(fact, item);
      return now === undefined ? [] : [[now, text] as const];
    }),
  );

/** Takes one step and saves it. Resolves to undefined if it was cancelled. Rejects with a message for the user. */
export async function takeStep(step: ConsultStep): Promise<StepResult | undefined> {
  if (running) throw new Error('Wait for the step in hand, or cancel it.');
  running = new AbortController();
  const { signal } = running;
  setState({ progress: 'Working', refusal: undefined });
  try {
    const { kb } = await requireCompiledRules();
    const model = await modelFor(step);
    const { saved, added, rules } = getState();
    const job: StepJob = {
      kbs: consultedWith(kb, added).map(({ kb, name }) => ({ kb: kbJson(kb), name })),
      saved,
      today: currentDate(),
      model: model && { name: model.name, contextTokens: model.contextTokens },
      step,
    };
    if (rules !== kb) setState({ rules: kb, shown: undefined });
    const shown = await stepInWorker(job, model, signal);
    if (shown.saved.id !== saved?.id) setState({ insights: {}, answers: new Map() });
    const insights = { ...getState().insights };
    if (shown.insight) insights[shown.saved.log.findLastIndex(({ kind }) => kind === 'insight')] = shown.insight;
    const answers = shown.removed.reduce(renumberAnswers, getState().answers);
    setState({ saved: shown.saved, shown, insights, answers });
    if (JSON.stringify(shown.saved) !== JSON.stringify(saved)) await saveConsultation();
    return shown;
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  } finally {
    if (!signal.aborted) cancelStep();
  }
}

export const showRefusal = (error: unknown): undefined => void setState({ refusal: messageOf(error) });

/** For a step that has no dialog in which to show an error. */
export const tryStep = (step: ConsultStep): Promise<StepResult | undefined> => takeStep(step).catch(showRefusal);

/** If the step fails, or the model fails to read the message, it returns to its field ahead of any newer text. */
export async function sendMessage(): Promise<void> {
  const [say, isSameProject] = [getState().message, projectGuard()];
  setState({ message: '', isSending: true });
  const shown = await tryStep({ say });
  if (!isSameProject()) return;
  setState({ isSending: false });
  const isUnread = !shown || (hasFailedReadingNotice(shown.news) && shown.saved.told.some(({ text }) => text === say));
  if (isUnread) setState(({ message: since }) => ({ message: since ? `${say}\n${since}` : say }));
}

/** Has a model read the text at this index of `told` again. */
export async function readAgain(at: number): Promise<void> {
  const text = getState().saved?.told[at]?.text;
  if (!getState().usesModel && !(await allowModel(true).catch(showRefusal))) return;
  const shown = await tryStep({ readAgain: at });
  if (shown && !hasFailedReadingNotice(shown.news) && getState().message === text) setState({ message: '' });
}

/** Leaves the current consultation for a saved one, or for a new one. */
export async function switchConsultation(saved?: SavedConsultation): Promise<void> {
  if (!(await mayLeaveConsultation(true))) return;
  cancelStep();
  setState({ saved, shown: undefined, insights: {}, answers: new Map(), saveError: undefined });
  await tryStep({});
}

export async function addKnowledgeBase(files: File[]): Promise<void> {
  const kb = JSON.parse(await worker.callInNewWorker(undefined, 'compilePickedToJson', files, 'That file'));
  const fresh = { kb, name: (files[0] as File).name.replace(/(\.kb)?\.(rules|json)$/i, '') };
  const [own] = consultedWith((await requireCompiledRules()).kb, []);
  if (own && idOf(own) === idOf(fresh))
    throw new Error(`This project’s rules are called ${ticked(idOf(own))} too. Give one of the two another name.`);
  setState(({ added }) => ({ added: [...added.filter((each) => idOf(each) !== idOf(fresh)), fresh] }));
  const { saved } = getState();
  // A consultation that has not begun starts over, so that it can be about the added rules too.
  await (saved && isWorthSaving(saved) ? tryStep({}) : switchConsultation());
}
