import { accept } from '../../src/draft/actions/accept-reject.ts';
import { revisePolicy, startDraft } from '../../src/draft/actions/revise.ts';
import { readDraft, writeDraft } from '../../src/draft/draft.ts';
import { chatPrompt } from '../../src/draft/prompts/prompts.ts';
import { checkDraft } from '../../src/draft/review/check-draft.ts';
import { applyChatReply, nextChatRequest } from '../../src/draft/run/by-chat.ts';
import { POLICY } from './texts.ts';

/** A project and its draft in memory. Every change to the draft passes through its stored form. */
export function draftProject({ policy = POLICY, rules = 'knowledge base pool\n' } = {}) {
  const review = () => checkDraft(store.read(), '2026-01-01');
  const store = {
    read: () => ({ draft: it.draft, sources: [{ path: 'pool.rules', text: it.rules }] }),
    async write(draft) {
      it.draft = readDraft(writeDraft(draft));
    },
    check: async (context) => checkDraft(context, '2026-01-01'),
  };
  const it = {
    rules,
    draft: startDraft({ path: 'policy.md', text: policy }, [{ path: 'pool.rules', text: rules }]),
    store,
    review,
    ask: () => nextChatRequest(it.draft, review()),
    prompt: () => chatPrompt(store.read(), it.ask()),
    reply: (text) => applyChatReply(store, it.ask(), text),
    entry: (name) => review().entries.findLast((entry) => entry.name === name),
    codes: (name) => it.entry(name).problems.map(({ code }) => code),
    statuses: () => review().clauses.map(({ status }) => status),
    revise: (text) => store.write(revisePolicy(it.draft, text, store.read().sources)),
    async apply({ draft, changes }) {
      it.rules = changes[0]?.text ?? it.rules;
      await store.write(draft);
    },
    acceptAll: () =>
      it.apply(
        accept(
          store.read(),
          review().entries.filter(({ state }) => state === 'proposed'),
        ),
      ),
  };
  return it;
}
