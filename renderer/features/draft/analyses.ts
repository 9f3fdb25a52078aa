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
import { createProjectStore } from '../../state/project/store.ts';
import { useTry } from '../../state/try/store.ts';
import { currentDraftContext, reviewDraft } from './current-draft.ts';
import { useDraft } from './store.ts';

export interface Opinion {
  drafting: DraftContext;
  review: Review;
}

export const verifyDraftTask = cancellableTask<Verified>();
export const secondDraftTask = cancellableTask<undefined>();
export const compareDraftsTask = cancellableTask<{ kbs: Pair<CompiledKb>; comparison: VersionComparison }>();

/** The second draft is never stored or accepted. It exists only to be compared with the first. */
export const useOpinion = createProjectStore<{
  opinion?: Opinion;
  chat?: { store: DraftStore; ask: DraftRequest };
  pasted: string;
}>({ pasted: '' });

// The results are about one text of the policy.
useDraft.subscribe((now, before) => {
  if (now.shown?.draft.policy.text === before.shown?.draft.policy.text) return;
  for (const task of [verifyDraftTask, secondDraftTask, compareDraftsTask]) task.reset();
  useOpinion.setState(useOpinion.getInitialState(), true);
});

export function verifyDraft({ kb, declaresOutputs }: Review, limits: LimitOverrides = {}): void {
  if (!kb?.rules.length) verifyDraftTask.reset();
  else
    verifyDraftTask.start(async (context) => ({
      kb,
      verification: await analyse({ kind: 'verify', kb: kbJson(kb), declaresOutputs }, context, limits),
    }));
}

export function compareDrafts(before?: CompiledKb, after?: CompiledKb, limits: LimitOverrides = {}): void {
  compareDraftsTask.reset();
  if (!before || !after) return;
  const task = { kind: 'diff', before: kbJson(before), after: kbJson(after) } as const;
  compareDraftsTask.start(async (context) => ({
    kbs: { before, after },
    comparison: await analyse(task, context, limits),
  }));
}

function newSecondDraftStore(): DraftStore {
  const store = inMemoryDraftStore(secondDraftOf(currentDraftContext()), useTry.getState().currentDate, async () => {});
  return { ...store, check: reviewDraft };
}

const opinionOn = async (store: DraftStore): Promise<Opinion> => ({
  drafting: store.read(),
  review: await store.check(store.read()),
});

export function askModelAgain(): void {
  secondDraftTask.start(async ({ signal, onProgress }) => {
    const model = await connectModel('The policy and the project’s rules');
    if (!model) return undefined;
    const store = newSecondDraftStore();
    const onStep = (doing: string) => onProgress({ doing, done: 0, total: 0 });
    await draftWithModel(store, model, { signal, cases: false, onStep });
    const opinion = await opinionOn(store);
    if (!signal.aborted) useOpinion.setState({ opinion });
  });
}

/** Offers the next prompt while clauses remain or the second draft does not compile. */
async function continueChat(store: DraftStore): Promise<void> {
  const opinion = await opinionOn(store);
  const { draft } = opinion.drafting;
  const ask = draft.waiting.rules.length > 0 || !opinion.review.kb ? nextChatRequest(draft, opinion.review) : undefined;
  useOpinion.setState(ask ? { chat: { store, ask } } : { chat: undefined, opinion });
}

export const askChatAgain = async (): Promise<void> => continueChat(newSecondDraftStore());

export async function takeSecondReply(): Promise<void> {
  const { chat, pasted } = useOpinion.getState();
  if (!chat) return;
  const { discardedFaults } = await applyChatReply(chat.store, chat.ask, pasted);
  if (discardedFaults) throw new Error('This repair would leave the second draft worse. Ask for it again.');
  useOpinion.setState({ pasted: '' });
  await continueChat(chat.store);
}
