import { describe, expect, test } from 'vitest';
import { faultOfFile } from '../../src/cases/case.ts';
import { readCaseFile } from '../../src/cases/case-file.ts';
import { caseFilesOf, isCaseFile } from '../../src/cases/case-paths.ts';
import { textFile } from '../../src/data/files/data-file.ts';
import { casesIn, FEES, kbOf, run, runOne } from './support.ts';

const ADULT = 'facts: {age: 30, member: false, code: null}';

test.each([
  [`${ADULT}, expect: {fee: 10}`, []],
  [`${ADULT}, expect: {fee: 9}`, ['`fee`: expected 9, got 10 from `default fee` (off by 1)']],
  [`${ADULT}, expect: {fee: 9}, tolerance: 1`, []],
  [`${ADULT}, expect: {fee: 8.99}, tolerance: 1`, ['`fee`: expected 8.99, got 10 from `default fee` (off by 1.01)']],
  [`${ADULT}, expect: {fee: null}`, ['`fee`: expected no value, got 10 from `default fee`']],
  [`${ADULT}, expect: {adult: yes, notes: []}`, []],
  [`${ADULT}, expect: {quote: {band: FULL}}`, []],
  [`${ADULT}, expect: {quote: {rate: 3.33}}, tolerance: 0.01`, []],
  [`${ADULT}, expect: {quote.rate: 3.${'3'.repeat(33)}}`, []],
  [
    `${ADULT}, expect: {quote: {rate: 3.3333333333333335}}`,
    [expect.stringContaining(`got {"rate":3.${'3'.repeat(33)},`)],
  ],
  [
    'facts: {age: 3, code: null}, expect: {notes: [free, extra]}',
    [expect.stringContaining('got ["free"] from `child`')],
  ],
  ['facts: {age: 30, code: 007, member: no}, expect: {fee: 1}', []],
  [
    'facts: {age: 30, code: null}, expect: {fee: 10}',
    ['`fee`: expected 10, but it stayed undetermined, for want of `member`'],
  ],
  [
    'facts: {age: 3, code: "007"}, expect: {fee: 0}',
    ['`fee`: expected 0, but it is in conflict between `child` and `staff`'],
  ],
  ['facts: {age: 3, code: "007"}, status: {fee: conflict}', []],
  [`${ADULT}, status: {fee: undetermined}`, ['`fee`: expected the status undetermined, got 10 from `default fee`']],
  ['facts: {age: 30}, goal: fee, missing: [code, member]', []],
  ['facts: {age: 30}, goal: fee, missing: member', [expect.stringContaining('expected `member` to be missing, got')]],
  [`${ADULT}, goal: fee=10, verdict: confirmed`, []],
  ['facts: {age: 30}, goal: adult=yes, verdict: confirmed', []],
  ['facts: {age: 30}, goal: {fee: 0}, verdict: open', ['expected `fee=0` to be open, but it is refuted']],
])('%s', async (entries, messages) => {
  const { ok, differences, error } = await runOne(entries);
  expect({ ok, error, messages: differences.map(({ message }) => message) }).toEqual({
    ok: messages.length === 0,
    error: undefined,
    messages,
  });
});

test('"no value" holds for an undetermined variable, and says why', async () => {
  expect(await runOne('facts: {}, expect: {veteran: null}')).toMatchObject({
    ok: true,
    notes: ['`veteran` has no value because it stayed undetermined, for want of `joined`'],
  });
});

test("a case's own date and tolerance win over those of the run", async () => {
  const facts = 'facts: {joined: 2010-01-01}, expect: {veteran: true}';
  expect(await runOne(facts)).toMatchObject({ ok: true, unpinnedToday: '2026-01-01' });
  expect(await runOne(`${facts}, today: 2019-12-31`)).toMatchObject({ ok: false });
  expect(await runOne(`${ADULT}, expect: {fee: 10}`)).not.toHaveProperty('unpinnedToday');
  expect((await runOne(`${ADULT}, expect: {fee: 9}`, { tolerance: 1 })).ok).toBe(true);
  expect((await runOne(`${ADULT}, expect: {fee: 9}, tolerance: 0`, { tolerance: 1 })).ok).toBe(false);
});

test.each([
  ['expect: {fe: 1}', '`fe` cannot be expected: no rule concludes it; the closest name is `fee`'],
  ['expect: {quote: {rat: 1}}', 'the closest name is `quote.rate`'],
  ['status: {fe: none}', '`fe` cannot be expected'],
  ['expect: {age: 1}', 'it is an input'],
  ['expct: {fee: 1}, facts: {}', 'a case has no `expct`; write `expect`'],
  ['facts: {}, fee: 1', '`fee` must stand under `facts` or `expect`'],
  ['facts: {fee: 1}, expect: {fee: 1}', 'goes under `expect`'],
  ['facts: {age: 200}, expect: {fee: 1}', '`age` must be a whole number from 0 to 130'],
  ['facts: [1], expect: {fee: 1}', '`facts` must hold names with values'],
  ['facts: {}, status: {fee: maybe}', '"undetermined"'],
  ['facts: {}, missing: [agee]', 'the closest name is `age`'],
  ['facts: {}, verdict: open', 'needs a hypothesis'],
  ['facts: {}, goal: fe=1, verdict: open', 'the closest name is `fee`'],
  ['expect: {fee: 1}, tolerance: -1', '`tolerance` must be'],
  ['expect: {fee: 1}, tolerance: 5%', 'not a percentage'],
  ['facts: {}, then: {fee: 1}', 'a case has no `then`; write `expect`'],
  ['given: {age: 1}, expect: {fee: null}', 'a case has no `given`; write `facts`'],
  ['expect: {fee: 1}, today: soon', '`today` must be a date'],
])('%s cannot be run', async (entries, reason) => {
  const [bad, good] = (await run('a.yaml', `- {${entries}}\n- {${ADULT}, expect: {fee: 10}}`)).results;
  expect([bad, good.ok]).toMatchObject([{ ok: false, error: expect.stringContaining(reason) }, true]);
});

test('sample facts are skipped, and a file of nothing else is at fault', async () => {
  expect(await runOne('name: a, facts: {age: 1}')).toMatchObject({ skipped: true });
  for (const [name, text] of [
    ['a.yaml', '- facts: {age: 1}'],
    ['a.csv', 'age,price\n1,0'],
    ['a.jsonl', '{"age": 1}'],
  ]) {
    expect(faultOfFile(await casesIn(name, text))).toContain('nothing is expected');
  }
  for (const text of ['', '# later', '[]']) expect(faultOfFile(await casesIn('a.yaml', text))).toContain('no cases');
});

describe('rows', () => {
  test.each([
    ['a.csv', 'Case,AGE IN YEARS,member,code,Fee\nkid,3,no,,0\nloyal,40,yes,,8\n'],
    ['a.tsv', 'name\tage\tmember\tcode\tfee\nkid\t3\tFALSE\t\t0\nloyal\t40\tTRUE\t\t8\n'],
    [
      'a.jsonl',
      '{"name":"kid","age":3,"code":null,"fee":0}\n{"name":"loyal","age":40,"member":true,"code":null,"fee":8}',
    ],
    [
      'a.json',
      '[{"name":"kid","age":3,"code":null,"fee":0},{"name":"loyal","age":40,"member":true,"code":null,"fee":8}]',
    ],
    [
      'b.jsonl',
      '{"name":"kid","facts":{"age":3,"code":null},"expect":{"fee":0}}\n{"name":"loyal","facts":{"age":40,"member":true,"code":null},"expect":{"fee":8}}',
    ],
  ])('%s gives the same cases', async (name, text) => {
    expect((await run(name, text)).results).toMatchObject([
      { name: 'kid', ok: true },
      { name: 'loyal', ok: false, differences: [{ variable: 'fee', expected: 8, actual: 7.5 }] },
    ]);
  });

  test('a blank expects no value, a star judges nothing, and a row may pin its date and tolerance', async () => {
    const text =
      'age,code,joined,today,tolerance,fee,veteran\n3,,2020-01-01,2021-01-01,,*,\n3,,2020-01-01,2031-01-01,1,1,yes\n3,,,,,,*';
    expect((await run('a.csv', text)).results.map(({ name, ok }) => [name, ok])).toEqual([
      ['row 2', true],
      ['row 3', true],
      ['row 4', false],
    ]);
  });

  test.each([
    ['a.csv', 'age,quote\n3,"{""rat"": 9}"', '`quote.rat`'],
    ['a.csv', 'age,code,fee,quote.rat\n3,,0,9', '`quote.rat`'],
    ['a.jsonl', '{"age": 3, "quote": {"rat": 9}}', '`quote.rat`'],
    ['a.json', '[{"age": 3, "feee": 9}, {"age": 3, "fee": 0}]', '`feee`'],
  ])('a misspelt expectation in %s %j is an error', async (name, text, said) => {
    expect((await run(name, text)).results[0].error).toContain(`${said} cannot be expected`);
  });

  test('expectations are read by their declared types, and may still lie outside them', async () => {
    const kb = kbOf(`input n: number
output kind: one of "self_employed", "retired"
output tags: list of one of "a", "b"
output total: whole number
n > 0 -> kind = "self_employed", tags = ["a", "b"], total = 1234`);
    const text = 'n,kind,tags,total\n1,Self Employed,a; b,"1,234"\n0,none,*,*\n1,student,*,*';
    expect((await run('a.csv', text, { kb })).results).toMatchObject([
      { ok: true },
      { ok: true },
      { ok: false, differences: [{ expected: 'student' }] },
    ]);
  });

  test.each(['today: 2010-01-01', 'tolerance: 1'])(
    '`%s` above a list of cases is refused, not dropped',
    async (line) => {
      await expect(casesIn('a.yaml', `${line}\ncases:\n  - expect: {fee: 1}`)).rejects.toThrow(
        'stands outside `cases`',
      );
    },
  );

  test('a footer is skipped, not passed', async () => {
    expect((await run('a.csv', 'name,age,code,fee\nkid,3,,0\nTotal,,,')).results).toMatchObject([
      { ok: true },
      { skipped: true },
    ]);
  });

  test('a key of a case that means nothing here is ignored with a note', async () => {
    const { cases, notes } = await readCaseFile(textFile('a.yaml', '- {ticket: 7, expect: {fee: 1}}'), FEES);
    expect([cases[0].problems, notes]).toEqual([[], ['`ticket` is no part of a case and was ignored']]);
  });

  test('other columns are listed once, with the name they are close to', async () => {
    const { notes } = await readCaseFile(textFile('a.csv', 'age,remark,vetran,fee\n1,a,b,0\n2,c,d,0'), FEES);
    expect(notes).toEqual(['ignored, as the rules have no such name: `remark` and `vetran` (close to `veteran`)']);
  });
});

describe('coverage', () => {
  const kb = kbOf(`default fee = 9
table bands first match
  | age   | -> band |
  | < 5   | "a"     |
  | < 18  | "b"     |
  | >= 18 | "c"     |
rule base
  when member or age > 90
  then fee = 5
rule infant
  when age < 1
  then fee = 0
  overrides base`);
  const coverageOf = async (rows) => (await run('a.csv', `age,member,band\n${rows}`, { kb })).coverage;

  test('counts the rules that fired, but not those that were overridden or passed over', async () => {
    const { rules, fired } = await coverageOf('0,yes,a\n0,yes,a');
    expect(rules.filter((rule) => rule.fired).map(({ id, fired }) => [id, fired])).toEqual([
      ['bands row 1', 2],
      ['infant', 2],
    ]);
    expect(fired).toEqual({ covered: 2, total: 6 });
  });

  test('lists each test that was not both true and false where it counted', async () => {
    const { rules, conditions } = await coverageOf('0,yes,a\n10,no,b\n20,,c');
    expect(rules.flatMap((rule) => rule.conditions).filter(({ wasTrue, wasFalse }) => !(wasTrue && wasFalse))).toEqual([
      { text: 'age >= 18', wasTrue: true, wasFalse: false },
      { text: 'age > 90', wasTrue: false, wasFalse: true },
    ]);
    expect(conditions).toEqual({ covered: 4, total: 6 });
  });
});

test("a project's case files are known by name or by folder", () => {
  const paths = [
    'a.cases.yaml',
    'b.cases.xlsx',
    'cases.csv',
    'cases/q1.tsv',
    'showcases.csv',
    'data.csv',
    'cases/notes.md',
  ];
  expect(paths.filter(isCaseFile)).toEqual(paths.slice(0, 4));
  expect(caseFilesOf('a.rules', ['a.rules', 'b.rules', ...paths])).toEqual([
    'a.cases.yaml',
    'cases.csv',
    'cases/q1.tsv',
  ]);
});
