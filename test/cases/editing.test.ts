import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { acceptance } from '../../src/cases/editing/edit.ts';
import { editCases } from '../../src/cases/editing/edit-cases.ts';
import { casesIn, FEES, kbOf, run } from './support.ts';

const edit = (name, text, ...edits) => editCases(name, text, FEES, edits);
const change = (index, what) => ({ kind: 'change', index, change: what });

async function acceptAll(name, text) {
  const { results } = await run(name, text);
  const edits = results.flatMap((result, index) => (result.ok ? [] : [change(index, acceptance(result).change)]));
  return edit(name, text, ...edits);
}

const YAML = `# Agreed with the fees office.
-   name: 'Loyal'   # keep
    facts: {Age in years: 40, member: yes, code: ~}
    expect:
        # from the tariff
        Fee:   8   # was 9
        notes:
          - old # gone

# A child
-   name: Child
    facts:
        age: 3
        code: null
    expect: {fee: 0.00}
`;

describe('accepting the new result', () => {
  test('changes only the values, and keeps every comment', async () => {
    expect(await acceptAll('a.yaml', YAML)).toBe(
      YAML.replace('Fee:   8 ', 'Fee:   7.5 ').replace('notes:\n          - old # gone', 'notes: [] # gone'),
    );
  });

  test('pins the date if the result depends on it', async () => {
    const text = '- facts: {joined: 2001-01-01}\n  expect: {veteran: false}\n';
    expect(await acceptAll('a.yaml', text)).toBe(`${text.replace('false', 'true')}  today: 2026-01-01\n`);
  });

  test('is refused for a conflict', async () => {
    const { results } = await run('a.yaml', '- {facts: {age: 3, code: "007"}, expect: {fee: 0}}');
    expect(acceptance(results[0])).toEqual({ refusal: expect.stringContaining('conflict') });
  });

  test.each([
    ['a.json', '[\n\t{"facts": {"age": 40, "member": true, "code": null}, "expect": {"fee": 8}}\n]\n', '7.5'],
    ['a.jsonl', '{"age": 3, "code": null, "fee": 0}\n\n{"age": 40, "member": true, "code": null, "fee": 8}\n', '7.5'],
    ['a.csv', 'Fees\n\nage;member;code;fee;why\n"3";no;;0,0;"a;b"\n40;yes;;8;"two\nlines"\n', '7,5'],
  ])('keeps the layout of %s', async (name, text, accepted) => {
    expect(await acceptAll(name, text)).toBe(text.replace('8', accepted));
  });
});

test('a new file is laid out for people to read', async () => {
  const content = {
    name: 'No: 1',
    today: '2026-01-01',
    facts: { age: 3, code: '007' },
    expect: { fee: 0, notes: ['NO'] },
  };
  expect(await edit('a.yaml', '', { kind: 'add', content })).toBe(`- name: "No: 1"
  today: 2026-01-01
  facts:
    age: 3
    code: "007"
  expect:
    fee: 0
    notes: ["NO"]
`);
});

test('a new column of expectations judges no other row, and text never becomes a formula', async () => {
  const edited = await edit(
    'a.csv',
    'name,age,fee\na,3,0\nb,4,0\n',
    change(1, { name: '=1+1', expect: { adult: false } }),
  );
  expect(edited).toBe("name,age,fee,adult\na,3,0,*\n'=1+1,4,0,false\n");
  expect((await casesIn('a.csv', edited))[1].name).toBe('=1+1');
});

describe('a change never reaches further than was asked', () => {
  const shared =
    '- {name: a, facts: &base {age: 3, code: null}, expect: {fee: 0}}\n- {name: b, facts: *base, expect: {fee: 0}}\n';

  test('facts that are borrowed change for the borrower alone', async () => {
    expect(await edit('a.yaml', shared, change(1, { facts: { age: 4 } }))).toContain('facts: { <<: *base, age: 4 }');
  });

  test.each([
    ['a.yaml', shared, change(0, { facts: { age: 4 } }), 'would also change `age` in “b”'],
    ['a.yaml', shared, { kind: 'remove', index: 0 }, 'no anchor is named `base`'],
    ['a.csv', 'age,fee\n3,0\n4,0', change(0, { facts: { code: 'x' } }), 'would also change `code` in “row 3”'],
    ['a.csv', 'age,code,fee\n3,x,0', change(0, { facts: { code: undefined } }), 'cannot hold that for `code`'],
    ['a.csv', 'age,fee\n3,0', change(0, { status: { fee: 'none' } }), 'only values'],
    ['a.csv', 'age,fee\n3,0', change(5, { name: 'x' }), 'no longer has that case'],
    ['a.xlsx', '', change(0, { name: 'x' }), 'spreadsheet program'],
  ])('%s: %j', (name, text, asked, reason) => expect(edit(name, text, asked)).rejects.toThrow(reason));
});

test('any series of edits reads back as made, and loses no comment of a case that stays', async () => {
  const text = fc.constantFrom('007', 'NO', 'a, b', 'x: #y', 'Gold "Plus", annual', '=SUM(A1)', 'ü');
  const entries = (shape) => fc.record(shape, { requiredKeys: [] });
  const orGone = (value) => fc.option(value, { nil: undefined });
  const parts = {
    name: text,
    facts: entries({ age: orGone(fc.nat(99)), member: orGone(fc.boolean()), code: fc.option(text) }),
    expect: entries({
      fee: orGone(fc.constantFrom(-1, 1.234, null, { $decimal: `0.${'3'.repeat(34)}` })),
      notes: orGone(fc.array(text, { maxLength: 2 })),
      quote: orGone(fc.record({ band: text }, { noNullPrototype: true })),
    }),
  };
  const files = fc.constantFrom(
    ['a.yaml', YAML],
    ['a.yaml', '[{name: a, facts: {code: x}, expect: {fee: 1}},\n # kept\n {name: b, facts: {code: y}}]'],
    [
      'a.json',
      JSON.stringify(
        [
          { name: 'a', facts: { code: 'x' }, expect: { fee: 1 } },
          { name: 'b', facts: {} },
        ],
        null,
        2,
      ),
    ],
    ['a.jsonl', '{"name":"a","code":"x","fee":1}\n{"name":"b","age":2,"fee":2}\n'],
    ['a.csv', 'name,code,fee\na,x,1\nb,,2\n'],
  );
  const step = fc.oneof(
    { weight: 4, arbitrary: fc.record({ kind: fc.constant('change'), index: fc.nat(1), change: entries(parts) }) },
    fc.record({ kind: fc.constant('add'), content: fc.record({ ...parts, facts: fc.record({ code: text }) }) }),
  );
  await fc.assert(
    fc.asyncProperty(files, fc.array(step, { maxLength: 4 }), fc.nat(1), async ([name, original], steps, removed) => {
      let current = original;
      for (const asked of steps) {
        current = await edit(name, current, asked);
        const made = asked.change ?? asked.content;
        const found = (await casesIn(name, current)).at(asked.index ?? -1);
        expect(found.name).toBe(made.name ?? found.name);
        for (const [key, value] of Object.entries(made.expect ?? {})) expect(found.expect[key]).toEqual(value);
        for (const [key, value] of Object.entries(made.facts ?? {}))
          expect(found.facts[key] ?? null).toEqual(value ?? null);
      }
      for (const [comment] of original.matchAll(/# .*/g)) expect(current).toContain(comment);
      const names = (await casesIn(name, current)).map((found) => found.name);
      const left = await casesIn(name, await edit(name, current, { kind: 'remove', index: removed }));
      expect(left.map((found) => found.name)).toEqual(names.toSpliced(removed, 1));
    }),
    { seed: 20, numRuns: Number(process.env.PROPERTY_RUNS ?? 200) },
  );
});

describe('one field of a record', () => {
  const kb = kbOf(`record Person\n  age: number\n  income: number\n  rate: optional number
input who: Person\ndefine adult = who.age >= 18`);
  const setAge = (name, text, value) =>
    editCases(name, text, kb, [change(0, { part: { steps: ['who', 'age'], value } })]);

  test.each([
    ['a.yaml', '- facts:\n    who:\n      age: 40\n      incme: 3000 # payslip\n      rate: 25%\n'],
    ['a.yaml', '- facts: { Who.Age: 40, who.rate: 25% }\n'],
    ['a.jsonl', '{"who": {"crm": "K-7", "Age": 40}, "adult": true}\n'],
    ['a.csv', 'who,adult\n"{""age"": 40, ""crm"": ""K-7""}",yes\n'],
    ['a.csv', 'who.age,who.income,adult\n40,"$3,000.00",yes\n'],
  ])('changes alone in %s %j', async (name, text) => {
    expect(await setAge(name, text, 41)).toBe(text.replace('40', '41'));
  });

  test.each([
    ['- facts: { who: { crm: 7 } }\n', '- facts: { who: { crm: 7, age: 41 } }\n'],
    ['- facts: { who.rate: 25% }\n', '- facts: { who.rate: 25%, who.age: 41 }\n'],
    ['- facts: {}\n', '- facts: { who: { age: 41 } }\n'],
    ['- expect: { adult: yes }\n', '- expect: { adult: yes }\n  facts:\n    who:\n      age: 41\n'],
  ])('is added to %j', async (text, changed) => expect(await setAge('a.yaml', text, 41)).toBe(changed));

  test('is removed alone', async () => {
    expect(await setAge('a.yaml', '- facts: { who: { age: 40, crm: 7 } }\n', undefined)).toBe(
      '- facts: { who: { crm: 7 } }\n',
    );
  });
});

test('an accepted "no value" keeps its reason, so that a later conflict fails the case', async () => {
  const accepted = await acceptAll('a.yaml', '- {facts: {age: 3}, expect: {fee: 5}}');
  expect((await casesIn('a.yaml', accepted))[0]).toMatchObject({
    expect: { fee: null },
    status: { fee: 'undetermined' },
  });
  expect((await run('a.yaml', accepted.replace('age: 3', 'age: 3, code: "007"'))).results[0].ok).toBe(false);

  const settled = await acceptAll('a.yaml', accepted.replace('age: 3', 'age: 3, code: null'));
  const [{ expect: expected, status }] = await casesIn('a.yaml', settled);
  expect([expected, status]).toEqual([{ fee: 0 }, {}]);
  expect(await acceptAll('a.csv', 'age,fee\n3,5\n')).toBe('age,fee\n3,\n');
});

test('a change to a row that cannot be cut into cells names that cause', async () => {
  await expect(edit('a.csv', 'age,fee\n3,0,9\n', change(0, { facts: { member: true } }))).rejects.toThrow(
    '3 cells under 2',
  );
});
