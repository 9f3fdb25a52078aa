import { describe, expect, onTestFinished, test } from 'vitest';
import { reject } from '../../src/draft/actions/accept-reject.ts';
import { answerClause } from '../../src/draft/actions/answers.ts';
import { draftWithModel } from '../../src/draft/run/by-model.ts';
import { openModel } from '../../src/llm/client.ts';
import { destinationAt } from '../../src/llm/providers.ts';
import { wireServer } from '../llm/wire-server.ts';
import { draftProject } from './support.ts';
import { ACCOUNTS, ADULT, CHILD, POLICY, rule, STRUCTURED_CASES, structured, VARIABLES } from './texts.ts';

const first = (rules = [CHILD, ADULT]) => structured({ variables: VARIABLES, rules, clauses: ACCOUNTS });
const BROKEN = CHILD.replace('age <', 'agee <');
const isRepair = ({ text }) => text.includes('Hornbook checked the draft');

/** About 3,000 characters a page. Each clause has a figure of its own. */
const longPolicy = (pages) =>
  Array.from({ length: pages * 10 }, (_, at) => {
    const heading = at % 10 === 0 ? `## Part ${at / 10 + 1}\n\n` : '';
    return `${heading}Code ${at + 1} costs ${at + 1}. ${'These words only fill the page. '.repeat(9).trim()}`;
  }).join('\n\n');

/** Answers for the clauses that a request asks about. */
function coded({ text, format }) {
  if (format === 'cases') return { text: '{"cases": []}' };
  const [, from, to = from] = /Draft clauses? (\d+)(?:-(\d+))?\./.exec(text).map((part) => part && Number(part));
  const codes = Array.from({ length: to - from + 1 }, (_, at) => from + at);
  const variables = text.includes('input code: number') ? [] : ['input code: number', 'output cost: number'];
  const rules = codes.map((n) => rule(`code_${n}`, `code = ${n}`, `cost = ${n}`, `Code ${n} costs ${n}.`));
  return { text: structured({ variables, rules }) };
}

describe.each(['anthropic', 'openai'])('drafting through %s', (provider) => {
  async function connected(answer, contextTokens = undefined) {
    const server = await wireServer();
    onTestFinished(server.close);
    server.answer(answer);
    const connection = { ...destinationAt(provider, server.url), key: 'test-key', silenceSeconds: 30 };
    return { server, model: openModel(connection, 'wire-model', contextTokens) };
  }

  test('drafts, repairs, then asks for cases without showing the rules', async () => {
    const { server, model } = await connected((request) => ({
      text:
        request.format === 'cases'
          ? STRUCTURED_CASES
          : isRepair(request)
            ? structured({ rules: [CHILD] })
            : first([BROKEN, ADULT]),
      usage: { input: 3000, output: 10 },
    }));
    const it = draftProject();
    await draftWithModel(it.store, model);
    expect(server.requests.map(({ format }) => format)).toEqual(['rules', 'rules', 'cases']);
    expect(server.requests[2].text).toContain('input age');
    expect(server.requests[2].text + server.requests[2].instructions).not.toMatch(/age < 12|default fee/);
    expect(it.review().cases.map(({ result }) => result)).toEqual(['agrees', 'disagrees']);
    expect(it.draft).toMatchObject({
      writer: 'wire-model',
      usage: { input: 9000, output: 30 },
      waiting: { rules: [], cases: [] },
    });
  });

  test('stops repairing after two tries, tells the model of a setback, and keeps the best version', async () => {
    const worse = structured({ rules: [ADULT.replace('= 8', '= 8 +')] });
    const { server, model } = await connected((request) => ({
      text: isRepair(request) ? worse : first([BROKEN, ADULT]),
    }));
    const it = draftProject();
    await draftWithModel(it.store, model);
    expect(server.requests.map(({ text }) => text.includes('was backed out'))).toEqual([false, false, true]);
    expect([it.entry('child').text, it.entry('fee').text]).toEqual([BROKEN, ADULT]);
  });

  test.each(['key', 'rate-limit', 'overloaded', 'refusal', 'truncated', 'malformed', 'broken-stream'])(
    'a failure (%s) keeps what was finished, and a rerun asks only for the rest',
    async (fail) => {
      const { server, model } = await connected(({ format }) => (format === 'cases' ? { fail } : { text: first() }));
      const it = draftProject();
      await expect(draftWithModel(it.store, model)).rejects.toMatchObject({ fault: fail });
      expect(it.entry('child').text).toBe(CHILD);
      server.requests.length = 0;
      server.answer(() => ({ text: STRUCTURED_CASES }));
      await draftWithModel(it.store, model);
      expect([server.requests.length, it.draft.cases.length]).toEqual([1, 2]);
    },
  );

  test('JSON of another shape is malformed', async () => {
    const { model } = await connected(() => ({ text: '{"rules": "none"}' }));
    await expect(draftWithModel(draftProject().store, model)).rejects.toMatchObject({ fault: 'malformed' });
  });

  test('a decision made while the model writes is kept', async () => {
    const it = draftProject();
    const { model } = await connected(async ({ format }) => {
      if (format === 'rules') return { text: first() };
      await it.apply(reject(it.store.read(), it.entry('child')));
      return { text: STRUCTURED_CASES };
    });
    await draftWithModel(it.store, model);
    expect([it.entry('child').state, it.draft.cases.length]).toEqual(['rejected', 2]);
  });

  test('a reply to a policy that has changed meanwhile is not used', async () => {
    const it = draftProject();
    const { server, model } = await connected(async () => {
      if (server.requests.length > 1)
        return { text: structured({ clauses: [1, 2, 3, 4, 5].map((n) => `${n} none: new`) }) };
      await it.revise(`Hello there.\n\n${POLICY}`);
      return { text: first() };
    });
    await draftWithModel(it.store, model);
    expect([it.draft.proposals, new Set(it.statuses())]).toEqual([[], new Set(['needs-none'])]);
  });

  test('a reply is not taken when the policy changes while it is being checked', async () => {
    const { server, model } = await connected(() => ({ text: server.requests.length > 1 ? structured({}) : first() }));
    const it = draftProject();
    const { check } = it.store;
    it.store.check = async (context) => {
      it.store.check = check;
      await it.revise(POLICY.replace('We want', 'Dogs pay 3.\n\nWe want'));
      return check(context);
    };
    await draftWithModel(it.store, model, { repairs: 0, cases: false });
    expect(it.review().clauses[0]).toMatchObject({ text: 'Dogs pay 3.', status: 'not-covered' });
  });

  test('an answer given while the cases are being written is drafted, and the cases then see it', async () => {
    const it = draftProject();
    const { server, model } = await connected(async ({ format }) => {
      if (server.requests.length === 2) await it.store.write(answerClause(it.draft, 4, 'From ten people.'));
      return { text: format === 'cases' ? STRUCTURED_CASES : first() };
    });
    await draftWithModel(it.store, model);
    expect(server.requests.map(({ format, text }) => [format, text.includes('From ten people.')])).toEqual([
      ['rules', false],
      ['cases', false],
      ['rules', true],
      ['cases', true],
    ]);
    expect(it.draft.waiting).toEqual({ rules: [], cases: [] });
  });

  test('a section that is too much is halved', async () => {
    const { server, model } = await connected(
      (request) => (server.requests.length === 1 ? { fail: 'truncated' } : coded(request)),
      200_000,
    );
    const it = draftProject({ policy: longPolicy(2) });
    await draftWithModel(it.store, model, { cases: false });
    expect(server.requests.map(({ text }) => /Draft clauses? (.*)\./.exec(text)[1]).slice(0, 2)).toEqual([
      '1-20',
      '1-10',
    ]);
    expect(new Set(it.statuses())).toEqual(new Set(['has-rules']));
  });

  test.runIf(provider === 'anthropic')('a hundred pages are drafted in sections, under one vocabulary', async () => {
    const { server, model } = await connected(coded);
    const it = draftProject({ policy: longPolicy(100) });
    await draftWithModel(it.store, model, { cases: false });
    const { kb, clauses, entries } = it.review();
    expect(server.requests.length).toBeGreaterThan(20);
    expect(clauses.filter(({ status }) => status === 'has-rules')).toHaveLength(1000);
    expect([kb.inputs.length, kb.rules.length, entries.flatMap(({ problems }) => problems)]).toEqual([1, 1000, []]);
  });

  test.runIf(provider === 'openai')('each request of a long policy fits a small context', async () => {
    const { server, model } = await connected(coded, 8192);
    await draftWithModel(draftProject({ policy: longPolicy(15) }).store, model, { cases: false });
    const tokens = server.requests.map(
      ({ text, instructions, body }) => (text + instructions).length / 3.3 + body.max_tokens,
    );
    expect(Math.max(...tokens)).toBeLessThan(8192);
  });
});
