import { create } from 'zustand';
import type { Pair, VersionComparison } from '../../../src/analysis/diff/difference.ts';
import { secondDraftOf } from '../../../src/draft/actions/second-opinion.ts';
import type { DraftContext } from '../../../src/draft/draft.ts';
import type { DraftRequest } from '../../../src/draft/prompts/requests.ts';
import type { Review } from '../../../src/draft/review/review.ts';
import { applyChatReply, nextChatRequest } from '../../../src/draft/run/by-chat.ts';
import { draftWithModel } from '../../../src/draft/run/by-model.ts';
import { type DraftStore, inMemoryDraftStore } from '../../../src/draft/run/draft-store.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { analyse, kbJson, type LimitOverrides } from '../../state/analysis/analyse.ts';
import { cancellableTask } from '../../state/analysis/cancellable-task.ts';
import type { Verified } from '../../state/analysis/findings.ts';
import { connectModel } from '../../state/connect-model.ts';
import { useProject } from '../../state/project/store.ts';
import { useTry } from '../../state/try/store.ts';
import { currentPolicy, draftContextOf, reviewDraft } from './current-draft.ts';
import { useDraft } from './store.ts';

export interface Opinion {
  drafting: DraftContext;
  review: Review;
}

export const verifyDraftTask = cancellableTask<Verified>();
export const secondDraftTask = cancellableTask<undefined>();
export const compareDraftsTask = cancellableTask<{ kbs: Pair<CompiledKb>; comparison: VersionComparison }>();

/** The second draft lives only in this window: it is there to be compared, and is never accepted. */
export const useOpinion = create<{
  opinion?: Opinion | undefined;
  chat?: { desk: DraftStore; ask: DraftRequest } | undefined;
  pasted: string;
}>(() => ({ pasted: '' }));

function resetAnalyses(): void {
  for (const work of [verifyDraftTask, secondDraftTask, compareDraftsTask]) work.reset();
  useOpinion.setState(useOpinion.getInitialState(), true);
}

useDraft.subscribe(
  (now, before) => now.shown?.draft.policy.text !== before.shown?.draft.policy.text && resetAnalyses(),
);
useProject.subscribe((now, before) => now.opening !== before.opening && resetAnalyses());

export function verifyDraft({ kb, declaresOutputs }: Review, effort: LimitOverrides = {}): void {
  if (!kb?.rules.length) verifyDraftTask.reset();
  else
    verifyDraftTask.start(async (watching) => ({
      kb,
      verification: await analyse({ kind: 'verify', kb: kbJson(kb), declaresOutputs }, watching, effort),
    }));
}

export function compareDrafts(
  before: CompiledKb | undefined,
  after: CompiledKb | undefined,
  effort: LimitOverrides = {},
): void {
  compareDraftsTask.reset();
  if (!before || !after) return;
  const task = { kind: 'diff', before: kbJson(before), after: kbJson(after) } as const;
  compareDraftsTask.start(async (watching) => ({
    kbs: { before, after },
    comparison: await analyse(task, watching, effort),
  }));
}

const newSecondDraftStore = (): DraftStore => ({
  ...inMemoryDraftStore(
    secondDraftOf(draftContextOf(currentPolicy() ?? '')),
    useTry.getState().currentDate,
    async () => {},
  ),
  check: reviewDraft,
});

const opinionOn = async (desk: DraftStore): Promise<Opinion> => ({
  drafting: desk.read(),
  review: await desk.check(desk.read()),
});

export function askModelAgain(): void {
  secondDraftTask.start(async ({ signal, onProgress }) => {
    const model = await connectModel('The policy and the project’s rules');
    if (!model) return undefined;
    const desk = newSecondDraftStore();
    await draftWithModel(desk, model, {
      signal,
      cases: false,
      onStep: (doing) => onProgress({ doing, done: 0, total: 0 }),
    });
    const opinion = await opinionOn(desk);
    if (!signal.aborted) useOpinion.setState({ opinion });
  });
}

/** Offers the next prompt, for as long as clauses wait or the second draft does not compile. */
async function continueChat(desk: DraftStore): Promise<void> {
  const opinion = await opinionOn(desk);
  const { draft } = opinion.drafting;
  const ask = draft.waiting.rules.length > 0 || !opinion.review.kb ? nextChatRequest(draft, opinion.review) : undefined;
  useOpinion.setState(ask ? { chat: { desk, ask } } : { chat: undefined, opinion });
}

export const askChatAgain = async (): Promise<void> => continueChat(newSecondDraftStore());

export async function takeSecondReply(): Promise<void> {
  const { chat, pasted } = useOpinion.getState();
  if (!chat) return;
  const { discardedFaults } = await applyChatReply(chat.desk, chat.ask, pasted);
  if (discardedFaults) throw new Error('This repair would leave the second draft worse. Ask for it again.');
  useOpinion.setState({ pasted: '' });
  await continueChat(chat.desk);
}
