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
import { analyse, type Effort, textOf } from '../../state/analysis/analyse.ts';
import { longWork } from '../../state/analysis/cancellable-task.ts';
import type { Verified } from '../../state/analysis/findings.ts';
import { connectModel } from '../../state/connect-model.ts';
import { useProject } from '../../state/project/store.ts';
import { useTrial } from '../../state/try/store.ts';
import { check, draftingOf, policyInHand } from './current-draft.ts';
import { useDraft } from './store.ts';

export interface Opinion {
  drafting: DraftContext;
  review: Review;
}

export const verifyingDraft = longWork<Verified>();
export const askingAgain = longWork<undefined>();
export const comparingDrafts = longWork<{ kbs: Pair<CompiledKb>; comparison: VersionComparison }>();

/** The second draft lives only in this window: it is there to be compared, and is never accepted. */
export const useOpinion = create<{
  opinion?: Opinion | undefined;
  chat?: { desk: DraftStore; ask: DraftRequest } | undefined;
  pasted: string;
}>(() => ({ pasted: '' }));

function forget(): void {
  for (const work of [verifyingDraft, askingAgain, comparingDrafts]) work.reset();
  useOpinion.setState(useOpinion.getInitialState(), true);
}

useDraft.subscribe((now, before) => now.shown?.draft.policy.text !== before.shown?.draft.policy.text && forget());
useProject.subscribe((now, before) => now.opening !== before.opening && forget());

export function verifyDraft({ kb, declaresOutputs }: Review, effort: Effort = {}): void {
  if (!kb?.rules.length) verifyingDraft.reset();
  else
    verifyingDraft.start(async (watching) => ({
      kb,
      verification: await analyse({ kind: 'verify', kb: textOf(kb), declaresOutputs }, watching, effort),
    }));
}

export function compareDrafts(
  before: CompiledKb | undefined,
  after: CompiledKb | undefined,
  effort: Effort = {},
): void {
  comparingDrafts.reset();
  if (!before || !after) return;
  const task = { kind: 'diff', before: textOf(before), after: textOf(after) } as const;
  comparingDrafts.start(async (watching) => ({
    kbs: { before, after },
    comparison: await analyse(task, watching, effort),
  }));
}

const freshDesk = (): DraftStore => ({
  ...inMemoryDraftStore(
    secondDraftOf(draftingOf(policyInHand() ?? '')),
    useTrial.getState().currentDate,
    async () => {},
  ),
  check,
});

const opinionOn = async (desk: DraftStore): Promise<Opinion> => ({
  drafting: desk.read(),
  review: await desk.check(desk.read()),
});

export function askModelAgain(): void {
  askingAgain.start(async ({ signal, onProgress }) => {
    const model = await connectModel('The policy and the project’s rules');
    if (!model) return undefined;
    const desk = freshDesk();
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
async function goOnChatting(desk: DraftStore): Promise<void> {
  const opinion = await opinionOn(desk);
  const { draft } = opinion.drafting;
  const ask = draft.waiting.rules.length > 0 || !opinion.review.kb ? nextChatRequest(draft, opinion.review) : undefined;
  useOpinion.setState(ask ? { chat: { desk, ask } } : { chat: undefined, opinion });
}

export const askChatAgain = async (): Promise<void> => goOnChatting(freshDesk());

export async function takeSecondReply(): Promise<void> {
  const { chat, pasted } = useOpinion.getState();
  if (!chat) return;
  const { discardedFaults } = await applyChatReply(chat.desk, chat.ask, pasted);
  if (discardedFaults) throw new Error('This repair would leave the second draft worse. Ask for it again.');
  useOpinion.setState({ pasted: '' });
  await goOnChatting(chat.desk);
}
