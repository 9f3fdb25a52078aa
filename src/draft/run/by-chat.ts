/** Drafting by copy and paste: the person takes each prompt to a chat assistant, and brings the reply back. */

import { HornbookError } from '../../kb/errors.ts';
import type { Draft } from '../draft.ts';
import { stampsOf } from '../prompts/prompts.ts';
import { CHAT_BUDGET, type DraftRequest, faultsOf, nextSection, repairOf } from '../prompts/requests.ts';
import { readChatReply } from '../replies/read-reply.ts';
import type { Review } from '../review/review.ts';
import { clausesInWords } from '../review/summary.ts';
import { applyReply, type DraftStore, type ReplyOutcome } from './draft-store.ts';

/** The next section if any clauses wait, otherwise a repair if there are faults. A pasted reply answers this request. */
export function nextChatRequest(draft: Draft, review: Review): DraftRequest | undefined {
  const clauses = nextSection(draft, draft.waiting.rules, CHAT_BUDGET.section);
  return clauses.length > 0 ? { kind: 'rules', clauses } : repairOf(draft, faultsOf(review), CHAT_BUDGET);
}

export async function applyChatReply(
  store: DraftStore,
  request: DraftRequest | undefined,
  pasted: string,
): Promise<ReplyOutcome> {
  const reply = readChatReply(pasted);
  if (request?.kind === 'rules' && reply.statements.length + reply.accounts.length === 0) {
    throw new HornbookError(
      'this reply has no rules and accounts for no clause; ask the model to answer the prompt again',
    );
  }
  const { draft } = store.read();
  const now = stampsOf(draft);
  const { stamps = now } = reply;
  if (stamps.policy !== now.policy)
    throw new HornbookError('this reply was written for another text of the policy; use a new prompt');
  const staleClauses = request?.kind === 'rules' && stamps.requests !== now.requests ? draft.redrafting : [];
  // A reply to no request is accepted as a repair, so it is kept only if it does not make the draft worse.
  const answered: DraftRequest =
    request?.kind === 'rules'
      ? { kind: 'rules', clauses: request.clauses.filter((number) => !staleClauses.includes(number)) }
      : { kind: 'repair', clauses: draft.policy.clauses.map(({ number }) => number), faults: [] };
  if (answered.kind === 'rules' && answered.clauses.length === 0)
    throw new HornbookError('this reply was written before your latest instruction; use a new prompt');
  const outcome = await applyReply(store, draft, answered, reply, 'a chat assistant');
  if (!outcome)
    throw new HornbookError('the policy or an answer has changed since the prompt was made; use a new prompt');
  if (staleClauses.length === 0) return outcome;
  const note = `This reply was written before your latest instruction, so a new prompt is needed for ${clausesInWords(staleClauses)}.`;
  return { ...outcome, notes: [...outcome.notes, note] };
}
