import { checkDraft, type Drafting } from './check-draft.ts';
import type { Draft } from './draft.ts';
import { mergeReply } from './merge-reply.ts';
import type { DraftReply } from './read-reply.ts';
import { type DraftRequest, faultsOf, isWorse } from './requests.ts';
import type { Review } from './review.ts';

/** Where a draft lies while a model works on it. A person may go on reviewing it meanwhile. */
export interface DraftStore {
  /** Gives the same `draft` object until that changes. */
  read(): Drafting;
  /** Takes effect for `read` at once, and resolves when the draft is stored. */
  write(draft: Draft): Promise<void>;
  check(drafting: Drafting): Promise<Review>;
}

/** For a draft that nobody else is working on. */
export function inMemoryDraftStore(start: Drafting, today: string, store: (draft: Draft) => Promise<void>): DraftStore {
  let now = start;
  return {
    read: () => now,
    write(draft) {
      now = { ...now, draft };
      return store(draft);
    },
    check: async (drafting) => checkDraft(drafting, today),
  };
}

export interface Taken {
  notes: string[];
  /** Present when a repair was backed out: the faults that it brought. */
  setback?: string[];
}

/** Whether a reply goes by clause numbers that no longer hold, or was written without the expert's latest answer. */
function isOvertaken({ clauses }: DraftRequest, asked: Draft, now: Draft): boolean {
  const answersIn = ({ answers }: Draft) =>
    JSON.stringify(answers.flatMap(({ clause = 0, answer }) => (clauses.includes(clause) ? answer : [])));
  return now.policy.text !== asked.policy.text || answersIn(now) !== answersIn(asked);
}

/**
 * Takes a reply into the draft, unless it is a repair that leaves things worse. `asked` is the draft that the request
 * was made from. Gives nothing if the reply has been overtaken since.
 */
export async function takeReply(
  desk: DraftStore,
  asked: Draft,
  ask: DraftRequest,
  reply: DraftReply,
  writer: string,
): Promise<Taken | undefined> {
  for (;;) {
    const drafting = desk.read();
    if (isOvertaken(ask, asked, drafting.draft)) return undefined;
    const before = await desk.check(drafting);
    const { draft, notes } = mergeReply(drafting, before, ask, reply);
    const after = ask.kind === 'repair' && (await desk.check({ ...drafting, draft }));
    // A decision that the person made while this was checked must not be written over.
    if (desk.read().draft !== drafting.draft) continue;
    if (!after || !isWorse(after, before)) {
      await desk.write({ ...draft, writer });
      return { notes };
    }
    const known = new Set(faultsOf(before).map(({ id }) => id));
    const brought = faultsOf(after).flatMap(({ id, words }) => (known.has(id) ? [] : words));
    return {
      notes: ['A repair left the draft worse, and was backed out.'],
      setback: brought.length > 0 ? brought.slice(0, 20) : ['it changed answers that were right'],
    };
  }
}
