import { expect, test } from 'vitest';
import { answerClause } from '../../src/draft/actions/answers.ts';
import { secondDraftOf } from '../../src/draft/actions/second-opinion.ts';
import { chatPrompt } from '../../src/draft/prompts/prompts.ts';
import { checkDraft } from '../../src/draft/review/check-draft.ts';
import { nextChatRequest } from '../../src/draft/run/by-chat.ts';
import { draftProject } from './support.ts';
import { firstReply } from './texts.ts';

test.each(['proposed', 'accepted'])(
  'a second draft sees the variables and answers, but none of the %s rules',
  async (state) => {
    const first = draftProject({ rules: 'knowledge base pool\ndefine towel_fee = 2\n' });
    await first.reply(firstReply());
    if (state === 'accepted') await first.acceptAll();
    await first.store.write(answerClause(first.draft, 4, 'From ten people.'));
    expect(first.review().kb.rules).toHaveLength(3);

    const second = secondDraftOf(first.store.read());
    const ask = nextChatRequest(second.draft, checkDraft(second, '2026-01-01'));
    const work = chatPrompt(second, ask).split('# The work')[1];
    expect(ask).toEqual({ kind: 'rules', clauses: [1, 2, 3, 4] });
    for (const seen of ['input age', 'output fee', 'towel_fee', 'From ten people.']) expect(work).toContain(seen);
    expect(work).not.toMatch(/rule child|fee = [08]/);
  },
);
