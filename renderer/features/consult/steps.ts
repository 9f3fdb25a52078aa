import { type ListItem, renumbered } from '../../../src/consult/facts/list-items.ts';
import type { SavedConsultation } from '../../../src/consult/facts/saved-consultation.ts';
import { isWorthSaving } from '../../../src/consult/history.ts';
import { hasFailedReadingNotice } from '../../../src/consult/texts/read-again.ts';
import type { Model } from '../../../src/llm/model.ts';
import { currentDate } from '../../../src/util/today.ts';
import { ticked } from '../../../src/util/wording.ts';
import { call } from '../../kit/backend/call.ts';
import { reasonOf } from '../../kit/controls/notices.tsx';
import { doInWorker } from '../../kit/workers/one-job.ts';
import { analyse, kbJson, requireCompiledRules } from '../../state/analysis/analyse.ts';
import { connectModel } from '../../state/connect-model.ts';
import { useProject } from '../../state/project/store.ts';
import { lossOnLeaving, mayLeaveConsultation } from './confirm-leave.ts';
import ConsultWorker from './consult.worker.ts?worker';
import type { ConsultStep, Errand, StepJob, StepResult } from './job.ts';
import { consultedWith, idOf, projectId, useConsult } from './store.ts';

const { getState, setState } = useConsult;
const SENT_TO_MODEL = 'What you write in a consultation, its documents and the names in the rules';

let running: AbortController | undefined;

export function cancelStep(): void {
  running?.abort();
  running = undefined;
  setState({ doing: undefined });
}

useProject.subscribe((now, before) => {
  if (now.opening === before.opening) return;
  cancelStep();
  setState(useConsult.getInitialState());
});

window.addEventListener('beforeunload', (event) => {
  if (lossOnLeaving()) event.preventDefault();
});

export async function saveConsultation(): Promise<void> {
  const { saved } = getState();
  if (!saved || !isWorthSaving(saved)) return;
  const unkept = await call('keepConsultation', { project: projectId(), consultation: saved }).then(
    () => undefined,
    reasonOf,
  );
  setState(({ changes }) => ({ unkept, changes: changes + 1 }));
}

function runErrand(errand: Errand, model: Model | undefined, signal: AbortSignal): Promise<unknown> | undefined {
  if (errand.need === 'past') return call('readConsultations', { project: projectId(), words: '' });
  setState({ doing: errand.need === 'model' ? `${model?.name} is reading` : 'Searching the rules' });
  if (errand.need === 'model') return model?.complete(errand.request, { signal });
  const { task, limits } = errand;
  return analyse(task as Parameters<typeof analyse>[0], { signal, onProgress() {} }, limits);
}

export async function allowModel(isWanted: boolean): Promise<Model | undefined> {
  const model = isWanted ? await connectModel(SENT_TO_MODEL) : undefined;
  setState({ usesModel: !!model });
  return model;
}

async function modelFor({ say, document, readAgain, kb, question, reword }: ConsultStep): Promise<Model | undefined> {
  const hasWords =
    say !== undefined || document || readAgain !== undefined || kb !== undefined || question?.kind === 'what-if';
  // Asked each time, since Settings may have changed.
  return reword ? connectModel(SENT_TO_MODEL) : hasWords && getState().usesModel ? allowModel(true) : undefined;
}

/** What is typed for the items of a list stays with them when one before them is removed. */
const renumberAnswers = (answers: ReadonlyMap<string, string>, item: ListItem): ReadonlyMap<string, string> =>
  new Map(
    [...answers].flatMap(([fact, text]) => {
      const now = renumbered(fact, item);
      return now === undefined ? [] : [[now, text] as const];
    }),
  );

/** Makes one move and keeps it. Gives nothing if it was cancelled, and rejects with words fit to show. */
export async function takeStep(move: ConsultStep): Promise<StepResult | undefined> {
  if (running) throw new Error('Wait for the step in hand, or cancel it.');
  running = new AbortController();
  const { signal } = running;
  setState({ doing: 'Working', refusal: undefined });
  try {
    const { kb } = await requireCompiledRules();
    const model = await modelFor(move);
    const { saved, added, rules } = getState();
    const job: StepJob = {
      topics: consultedWith(kb, added).map(({ kb, name }) => ({ kb: kbJson(kb), name })),
      saved,
      today: currentDate(),
      model: model && { name: model.name, contextTokens: model.contextTokens },
      move,
    };
    if (rules !== kb) setState({ rules: kb, shown: undefined });
    const onErrand = async (errand: unknown) => runErrand(errand as Errand, model, signal);
    const shown = await doInWorker<StepResult>(ConsultWorker, job, { purpose: 'consult the rules', signal, onErrand });
    if (shown.saved.id !== saved?.id) setState({ insights: {}, answers: new Map() });
    const insights = { ...getState().insights };
    if (shown.insight) insights[shown.saved.log.findLastIndex(({ kind }) => kind === 'insight')] = shown.insight;
    setState({
      saved: shown.saved,
      shown,
      insights,
      answers: shown.removed.reduce(renumberAnswers, getState().answers),
    });
    if (JSON.stringify(shown.saved) !== JSON.stringify(saved)) await saveConsultation();
    return shown;
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  } finally {
    if (!signal.aborted) cancelStep();
  }
}

export const showRefusal = (error: unknown): undefined => void setState({ refusal: reasonOf(error) });

/** For a move that has no dialog to show a refusal in. */
export const tryStep = (what: ConsultStep): Promise<StepResult | undefined> => takeStep(what).catch(showRefusal);

/** Words that did not get through, or that the model failed to read, come back ahead of any that were typed meanwhile. */
export async function sendMessage(): Promise<void> {
  const [{ message: say }, { opening }] = [getState(), useProject.getState()];
  setState({ message: '', isSending: true });
  const shown = await tryStep({ say });
  if (useProject.getState().opening !== opening) return;
  setState({ isSending: false });
  const isUnread = !shown || (hasFailedReadingNotice(shown.news) && shown.saved.told.some(({ text }) => text === say));
  if (isUnread) setState(({ message: since }) => ({ message: since ? `${say}\n${since}` : say }));
}

/** Has a model read the text at this place of `told`, whatever it made of it before. */
export async function readAgain(at: number): Promise<void> {
  const text = getState().saved?.told[at]?.text;
  if (!getState().usesModel && !(await allowModel(true).catch(showRefusal))) return;
  const shown = await tryStep({ readAgain: at });
  if (shown && !hasFailedReadingNotice(shown.news) && getState().message === text) setState({ message: '' });
}

/** Leaves the consultation in hand for a past one, or for a new one. */
export async function switchConsultation(saved?: SavedConsultation): Promise<void> {
  if (!(await mayLeaveConsultation(true))) return;
  cancelStep();
  setState({ saved, shown: undefined, insights: {}, answers: new Map(), unkept: undefined });
  await tryStep({});
}

export async function addKnowledgeBase(file: File): Promise<void> {
  const { signal } = new AbortController();
  const kb = JSON.parse(await doInWorker<string>(ConsultWorker, file, { purpose: 'read the rules', signal }));
  const fresh = { kb, name: file.name.replace(/(\.kb)?\.(rules|json)$/i, '') };
  const [own] = consultedWith((await requireCompiledRules()).kb, []);
  if (own && idOf(own) === idOf(fresh))
    throw new Error(`This project’s rules are called ${ticked(idOf(own))} too. Give one of the two another name.`);
  setState(({ added }) => ({ added: [...added.filter((each) => idOf(each) !== idOf(fresh)), fresh] }));
  const { saved } = getState();
  // One that has not begun can now be about either.
  await (saved && isWorthSaving(saved) ? tryStep({}) : switchConsultation());
}
