import { HornbookError } from '../kb/errors.ts';
import type { Drafting } from './check-draft.ts';
import type { Draft } from './draft.ts';
import { type DraftStore, type Taken, takeReply } from './draft-store.ts';
import { chatPromptFor, stampsOf } from './prompts.ts';
import { readChatReply } from './read-reply.ts';
import { CHAT_BUDGET, type DraftRequest, faultsOf, nextSection, repairOf } from './requests.ts';
import type { Review } from './review.ts';
import { clausesInWords } from './tally.ts';

/** The next section while clauses wait, then a repair while there are faults. A reply is taken as the answer to this. */
export function nextChatAsk(draft: Draft, review: Review): DraftRequest | undefined {
  const clauses = nextSection(draft, draft.waiting.rules, CHAT_BUDGET.section);
  return clauses.length > 0 ? { kind: 'rules', clauses } : repairOf(draft, faultsOf(review), CHAT_BUDGET);
}

export const chatPrompt = (drafting: Drafting, ask: DraftRequest): string => chatPromptFor(drafting, ask, CHAT_BUDGET);

export async function takeChatReply(desk: DraftStore, ask: DraftRequest | undefined, pasted: string): Promise<Taken> {
  const reply = readChatReply(pasted);
  if (ask?.kind === 'rules' && reply.statements.length + reply.accounts.length === 0) {
    throw new HornbookError(
      'this reply has no rules and accounts for no clause; ask the model to answer the prompt again',
    );
  }
  const { draft } = desk.read();
  const now = stampsOf(draft);
  const { stamps = now } = reply;
  if (stamps.policy !== now.policy)
    throw new HornbookError('this reply was written for another text of the policy; use a new prompt');
  const unheard = ask?.kind === 'rules' && stamps.requests !== now.requests ? draft.redrafting : [];
  // With nothing asked, a reply is still welcome as an improvement, and is held to the standard of a repair.
  const answered: DraftRequest =
    ask?.kind === 'rules'
      ? { kind: 'rules', clauses: ask.clauses.filter((number) => !unheard.includes(number)) }
      : { kind: 'repair', clauses: draft.policy.clauses.map(({ number }) => number), faults: [] };
  if (answered.kind === 'rules' && answered.clauses.length === 0)
    throw new HornbookError('this reply was written before your latest instruction; use a new prompt');
  const taken = await takeReply(desk, draft, answered, reply, 'a chat assistant');
  if (!taken)
    throw new HornbookError('the policy or an answer has changed since the prompt was made; use a new prompt');
  if (unheard.length === 0) return taken;
  const note = `This reply was written before your latest instruction, so a new prompt is needed for ${clausesInWords(unheard)}.`;
  return { ...taken, notes: [...taken.notes, note] };
}
