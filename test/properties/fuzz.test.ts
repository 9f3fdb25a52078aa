// Each reader gets sound files with a few words cut, swapped or put in. It must read them or refuse them in words.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { readCaseFile } from '../../src/cases/case-file.ts';
import { CaseRunner } from '../../src/cases/runner.ts';
import { consult } from '../../src/consult.ts';
import { textFile } from '../../src/data/files/data-file.ts';
import { startDraft } from '../../src/draft/actions/revise.ts';
import { readStructuredReply } from '../../src/draft/replies/read-reply.ts';
import { applyChatReply, nextChatRequest } from '../../src/draft/run/by-chat.ts';
import { inMemoryDraftStore } from '../../src/draft/run/draft-store.ts';
import { importRules } from '../../src/formats/import.ts';
import { compile, HornbookError } from '../../src/index.ts';
import { FALL, replyTo } from '../consult/stories.ts';
import { modelThat, sample } from '../consult/support.ts';
import { ACCOUNTS, ADULT, CHILD, firstReply, POLICY, STRUCTURED_CASES, structured, VARIABLES } from '../draft/texts.ts';
import { collection, decision, input, knowledge, literal, model, structure, table } from '../formats/dmn.ts';
import { exported } from '../formats/support.ts';
import { PATIENCE, search } from './generators.ts';
import { manglingsOf, samples } from './mangling.ts';

vi.setConfig({ testTimeout: PATIENCE });

const TODAY = '2025-07-01';
const accident = sample('accident');

async function fuzz(texts, read) {
  for (const text of texts) await read(text, text);
  const met = new Set();
  const attempt = ([text, original]) =>
    (async () => read(text, original))().then(
      (outcome) => void met.add(outcome === false ? 'refused' : 'read'),
      (error) => {
        if (!(error instanceof HornbookError)) throw error;
        met.add('refused');
      },
    );
  await fc.assert(fc.asyncProperty(manglingsOf(texts), attempt), search(150));
  expect(met).toEqual(new Set(['read', 'refused']));
}

async function imports(text) {
  const { kb } = compile((await importRules(text)).rules);
  kb.decide({}, { today: TODAY }).explain();
}

test('DMN', () =>
  fuzz(
    [
      ...['UNIQUE', 'FIRST', 'COLLECT', 'RULE ORDER'].map((policy) =>
        model(
          input('Age', 'number'),
          input('Home town', 'string'),
          decision(
            'Fee',
            table(
              policy,
              ['Age', 'Home town'],
              [
                ['[0..18)', '"a","b"', '1'],
                ['>= 18', 'not("c")', 'Age * 2'],
              ],
            ),
          ),
          decision('Total', literal('if Fee = null then 0 else 1')),
        ),
      ),
      model(
        structure('Person', { age: 'number', name: 'string' }),
        collection('People', 'Person'),
        input('Staff', 'People'),
        input('Boss', 'Person'),
        decision(
          'Old',
          literal('some p in Staff satisfies p.age > Boss.age and date("2020-01-01") < date("2021-01-01")'),
        ),
        knowledge('Twice', { n: 'number' }, literal('n * 2')),
        decision('Pay', literal('Twice(sum(for p in Staff return p.age)) + count(Staff[age > 1])')),
      ),
    ],
    imports,
  ));

test('BRR', () => {
  const [, leasing] = samples;
  const listing =
    '(job = unemployed ∧ pay < 2000) → accepted = False\n(pay >= 2000 ∧ job != unemployed) → accepted = True\n';
  return fuzz([exported('brr', leasing).text, exported('brr-csharp', leasing).text, listing], imports);
});

test('case files', () => {
  const names = new Map([
    [
      readFileSync('samples/accident/accident.cases.yaml', 'utf8')
        .slice(0, 1500)
        .replace(/\n- name(?!.*\n- name).*/s, ''),
      'a.yaml',
    ],
    [
      'name,accident_date,bills[1].amount,intoxicated,payout\n"a, b",3 May 2025,"1,200.50",no,0\nc,2025-05-03,,yes,*\n',
      'a.csv',
    ],
    ['[{"name": "a", "facts": {"bills": [{"amount": 1.5}]}, "expect": {"payout": null}, "tolerance": 0.1}]', 'a.json'],
    ['{"injury": "death", "covered": true}\n{"bills": [], "payout": 1}\n', 'a.jsonl'],
  ]);
  const kb = accident.toJSON();
  return fuzz([...names.keys()], async (text, original) => {
    const runner = new CaseRunner(kb, { today: TODAY });
    for (const each of (await readCaseFile(textFile(names.get(original), text), kb)).cases) runner.run(each);
  });
});

test('replies that draft rules', async () => {
  await fuzz([firstReply()], async (text) => {
    const draft = startDraft({ path: 'policy.md', text: POLICY }, []);
    const desk = inMemoryDraftStore({ draft, sources: [] }, TODAY, async () => undefined);
    await applyChatReply(desk, nextChatRequest(draft, await desk.check(desk.read())), text);
    return !!(await desk.check(desk.read())).kb;
  });
  const rules = structured({ variables: VARIABLES, rules: [CHILD, ADULT], clauses: ACCOUNTS });
  await fuzz([rules, STRUCTURED_CASES], (text, original) =>
    readStructuredReply(text, original === rules ? 'rules' : 'cases'),
  );
});

test('replies that read a story, and saved consultations', async () => {
  await fuzz([replyTo('facts', `<text>${FALL}`)], async (text) => {
    const { facts } = await consult(accident, { model: modelThat(() => text) }).read(FALL);
    return facts.length > 0;
  });
  const consultation = consult(accident);
  await consultation.choose({ goal: 'covered=true' });
  await consultation.answer({ bills: [{ amount: 5 }, {}], intoxicated: 'unknown', cover_start: '2020-01-01' });
  const { log: _, ...state } = consultation.toJSON();
  await fuzz([JSON.stringify({ ...state, log: [] })], (saved) => consult(accident, { saved }).inquire({ kind: 'how' }));
});
