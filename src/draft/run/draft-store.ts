import type { Draft, DraftContext } from '../draft.ts';
import { type DraftRequest, faultsOf, isWorse } from '../prompts/requests.ts';
import { mergeReply } from '../replies/merge-reply.ts';
import type { DraftReply } from '../replies/read-reply.ts';
import { checkDraft } from '../review/check-draft.ts';
import type { Review } from '../review/review.ts';

/** Holds a draft while a model works on it. A person may go on reviewing it meanwhile. */
export interface DraftStore {
  /** Returns the same `draft` object until the draft changes. */
  read(): DraftContext;
  /** Takes effect for `read` at once, and resolves when the draft is stored. */
  write(draft: Draft): Promise<void>;
  check(context: DraftContext): Promise<Review>;
}

/** For a draft that nobody else is working on. */
export function inMemoryDraftStore(
  start: DraftContext,
  today: string,
  save: (draft: Draft) => Promise<void>,
): DraftStore {
  let current = start;
  return {
    read: () => current,
    write(draft) {
      current = { ...current, draft };
      return save(draft);
    },
    check: async (context) => checkDraft(context, today),
  };
}

export interface ReplyOutcome {
  notes: string[];
  /** Present if a repair was discarded: the faults that it would have introduced. */
  discardedFaults?: string[];
}

/** Whether the policy's text, or an answer on the requested clauses, has changed since the request was made. */
function isStale({ clauses }: DraftRequest, asked: Draft, current: Draft): boolean {
  const answersIn = ({ answers }: Draft) =>
    JSON.stringify(answers.flatMap(({ clause = 0, answer }) => (clauses.includes(clause) ? answer : [])));
  return current.policy.text !== asked.policy.text || answersIn(current) !== answersIn(asked);
}

/**
 * Merges a reply into the draft, unless it is a repair that makes the draft worse. `asked` is the draft that the
 * request was made from. Returns undefined if the reply is stale.
 */
export async function applyReply(
  store: DraftStore,
  asked: Draft,
  request: DraftRequest,
  reply: DraftReply,
  writer: string,
): Promise<ReplyOutcome | undefined> {
  for (;;) {
    const context = store.read();
    if (isStale(request, asked, context.draft)) return undefined;
    const before = await store.check(context);
    const { draft, notes } = mergeReply(context, before, request, reply);
    const after = request.kind === 'repair' && (await store.check({ ...context, draft }));
    // The person made a decision during the check. Start again, so that it is not overwritten.
    if (store.read().draft !== context.draft) continue;
    if (!after || !isWorse(after, before)) {
      await store.write({ ...draft, writer });
      return { notes };
    }
    const known = new Set(faultsOf(before).map(({ id }) => id));
    const introduced = faultsOf(after).flatMap(({ id, words }) => (known.has(id) ? [] : words));
    return {
      notes: ['A repair left the draft worse, and was backed out.'],
      discardedFaults: introduced.length > 0 ? introduced.slice(0, 20) : ['it changed answers that were right'],
    };
  }
}
