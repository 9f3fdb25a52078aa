import { accept } from '../../src/draft/actions/accept-reject.ts';
import { revisePolicy, startDraft } from '../../src/draft/actions/revise.ts';
import { readDraft, writeDraft } from '../../src/draft/draft.ts';
import { chatPrompt } from '../../src/draft/prompts/prompts.ts';
import { checkDraft } from '../../src/draft/review/check-draft.ts';
import { applyChatReply, nextChatRequest } from '../../src/draft/run/by-chat.ts';
import { POLICY } from './texts.ts';

/** A project and its draft in memory. Every change to the draft passes through its stored form. */
export function bench({ policy = POLICY, rules = 'knowledge base pool\n' } = {}) {
  const review = () => checkDraft(desk.read(), '2026-01-01');
  const desk = {
    read: () => ({ draft: it.draft, sources: [{ path: 'pool.rules', text: it.rules }] }),
    async write(draft) {
      it.draft = readDraft(writeDraft(draft));
    },
    check: async (drafting) => checkDraft(drafting, '2026-01-01'),
  };
  const it = {
    rules,
    draft: startDraft({ path: 'policy.md', text: policy }, [{ path: 'pool.rules', text: rules }]),
    desk,
    review,
    ask: () => nextChatRequest(it.draft, review()),
    prompt: () => chatPrompt(desk.read(), it.ask()),
    reply: (text) => applyChatReply(desk, it.ask(), text),
    entry: (name) => review().entries.findLast((entry) => entry.name === name),
    codes: (name) => it.entry(name).problems.map(({ code }) => code),
    statuses: () => review().clauses.map(({ status }) => status),
    revise: (text) => desk.write(revisePolicy(it.draft, text, desk.read().sources)),
    async apply({ draft, changes }) {
      it.rules = changes[0]?.text ?? it.rules;
      await desk.write(draft);
    },
    acceptAll: () =>
      it.apply(
        accept(
          desk.read(),
          review().entries.filter(({ state }) => state === 'proposed'),
        ),
      ),
  };
  return it;
}
