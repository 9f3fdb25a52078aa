import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile, load } from '../../src/index.ts';
import { withSheetsExpanded } from '../../src/kb/sheets.ts';
import { expectSoundWhy } from '../engine/why-laws.ts';
import { PATIENCE, search } from './generators.ts';

/** A cell as a sheet has it, and as a table in the rules does. */
const BLANK = ['', '-'];
const small = fc.integer({ min: 0, max: 5 });
const numberCell = fc.oneof(
  fc.constant(BLANK),
  small.map((n) => [`${n}`, `${n}`]),
  small.map((n) => [`${n}`, `${n}`]),
  fc.tuple(fc.constantFrom('<', '<=', '>', '>=', '!='), small).map(([op, n]) => [`${op} ${n}`, `${op} ${n}`]),
  fc.tuple(small, small).map(([n, more]) => [`${n}-${n + more}`, `between ${n} and ${n + more}`]),
  small.map((n) => [`over ${n} and under ${n + 3}`, `> ${n} and < ${n + 3}`]),
  fc.constantFrom(['1 or 4', '1, 4'], ['not 2; 3', 'not 2, 3']),
);
const TESTS = {
  size: numberCell,
  score: fc.oneof(numberCell, fc.constantFrom(['none', 'is none'], ['is not none', 'is not none'])),
  '6 / size': numberCell,
  code: fc.constantFrom(BLANK, ['a', '"a"'], ['A', '"A"'], ['b', '"b"']),
  serial: fc.constantFrom(BLANK, ['a', '"a"'], ['A', '"A"']),
  tier: fc.constantFrom(BLANK, ['gold', '"gold"'], ['gold or iron', '"gold", "iron"'], ['not tin', 'not "tin"']),
  member: fc.constantFrom(BLANK, ['yes', 'true'], ['no', 'false']),
  day: fc.constantFrom(BLANK, ['2026-01-02', '2026-01-02'], ['before 2026-01-03', '< 2026-01-03']),
};
const RESULTS = {
  '-> fee': fc.constantFrom(BLANK, ['1', '1'], ['1', '1'], ['2', '2'], ['3', '3'], ['none', 'none']),
  '-> zone': fc.constantFrom(BLANK, ['north', '"north"'], ['North', '"North"'], ['south', '"south"']),
  '-> add points': fc.constantFrom(BLANK, ['0', '0'], ['1', '1'], ['2', '2']),
};
const FIELDS = {
  size: 'number',
  score: 'optional number',
  code: 'text',
  serial: 'exact text',
  tier: 'one of "gold", "iron", "tin"',
  member: 'boolean',
  day: 'date',
};

const tables = fc
  .record({
    tests: fc.subarray(Object.keys(TESTS), { maxLength: 3 }),
    results: fc.subarray(Object.keys(RESULTS), { minLength: 1 }),
    length: fc.constantFrom(1, 2, 3, 5, 20, 90),
  })
  .chain(({ tests, results, length }) =>
    fc.record({
      headings: fc.constant([...tests, ...results]),
      rows: fc.array(fc.tuple(...tests.map((name) => TESTS[name]), ...results.map((name) => RESULTS[name])), {
        minLength: length,
        maxLength: length,
      }),
      firstMatch: fc.boolean(),
      inBlock: fc.boolean(),
      clause: fc.constantFrom('', '', 'in force from 2026-01-02', 'overrides other'),
      rest: fc.subarray([
        'default fee = 1',
        'default zone = "north"',
        'rule above\n  when size = 2\n  then fee = 2\n  overrides rates',
      ]),
    }),
  );

const ITEM_FACTS = {
  size: small,
  score: fc.oneof(small, fc.constant(null)),
  code: fc.constantFrom('a', 'B', 'c'),
  serial: fc.constantFrom('a', 'A'),
  tier: fc.constantFrom('gold', 'iron', 'tin'),
  member: fc.boolean(),
  day: fc.constantFrom('2026-01-01', '2026-01-02', '2026-01-03'),
};
const item = fc.oneof(fc.record(ITEM_FACTS), fc.record(ITEM_FACTS, { requiredKeys: [] }));
const cases = fc.record(
  { item, lines: fc.array(item, { maxLength: 3 }), on: ITEM_FACTS.day },
  { requiredKeys: ['item'] },
);

function sourcesOf({ headings, rows: all, firstMatch, inBlock, clause, rest }) {
  // A sheet has no blank rows, and no two rows that have one key and different results.
  const key = (row) => `${row.filter((_, at) => !headings[at].startsWith('->')).map(([cell]) => cell.toLowerCase())}`;
  const filled = all.filter((row) => row.some((cell) => cell !== BLANK));
  const rows = firstMatch ? filled : [...new Map(filled.map((row) => [key(row), row])).values()];
  const own = (text) =>
    inBlock ? text.replace(/\b(size|score|code|serial|tier|member|day|fee|zone)\b/g, 'line.$1') : text;
  const line = (cells) => `  | ${cells.join(' | ')} |`;
  const rules = (table) => {
    const body = own(
      [
        'output fee: optional number\noutput zone: text',
        ...table,
        `  ${clause}`,
        'rule other\n  when member\n  then fee = 1, zone = "North"',
        ...rest,
      ].join('\n'),
    );
    const fields = Object.entries(FIELDS).map(([name, type]) => `${name}: ${type}`);
    return [
      'knowledge base k\n  as of on\ninput on: date\noutput points: number',
      ...(inBlock
        ? [
            `record Line\n  ${fields.join('\n  ')}\ninput lines: list of Line`,
            `for each line in lines where line.size != 5\n${body.replace(/^/gm, '  ')}`,
          ]
        : [...fields.map((field) => `input ${field}`), body]),
    ].join('\n');
  };
  const match = firstMatch ? ' first match' : '';
  const inFile = headings.map((heading) => own(heading.replace(/-> (add )?/, '')));
  return {
    inline: rules([`table rates${match}`, line(headings), ...rows.map((row) => line(row.map(([, cell]) => cell)))]),
    kept: [
      { path: 'k.rules', text: rules([`table rates from "rates.csv"${match}`, line(headings)]) },
      {
        path: 'rates.csv',
        text: [inFile, ...rows.map((row) => row.map(([cell]) => cell))].map((row) => `${row},x`).join('\n'),
      },
    ],
  };
}

/** All but the names of rules, the words of failures and the order of questions. */
function meaningOf({ message, values, items, missing, outcomes }) {
  const own = Object.entries(outcomes).map(([path, { status, soFar, missing }]) => [
    path,
    status,
    soFar,
    missing?.toSorted(),
  ]);
  return { message, values, items, missing: missing.toSorted(), own };
}

test(
  'a table decides the same in a sheet as in the rules, and so do its export and its rows as rules',
  () => {
    const seen = new Set();
    let compared = 0;
    fc.assert(
      fc.property(tables, fc.array(cases, { minLength: 12, maxLength: 12 }), (table, all) => {
        const { inline, kept } = sourcesOf(table);
        const { kb, diagnostics } = compile(kept);
        const errors = diagnostics.filter(({ severity }) => severity === 'error');
        fc.pre(!errors.some(({ message }) => /tests nothing|has no rows|has nothing under/.test(message)));
        expect(errors).toEqual([]);
        const plain = compile(inline).kb;
        const others = [kb, load(JSON.stringify(kb)), load({ ...withSheetsExpanded(kb.toJSON()), hash: undefined })];
        for (const { item, lines, on } of all) {
          const facts = { on, ...(table.inBlock ? { lines } : item) };
          const goals = table.inBlock ? [undefined] : [undefined, 'fee=1', 'fee=3', 'fee=none'];
          for (const goal of goals) {
            const expected = meaningOf(plain.decide(facts, { goal }).toJSON());
            for (const other of others) expect(meaningOf(other.decide(facts, { goal }).toJSON())).toEqual(expected);
            for (const [, status] of expected.own) seen.add(status);
          }
          if (compared % 4 === 1) expectSoundWhy(kb, facts);
          if (compared++ % 4 === 0) expect(kb.decide(facts).explain().text).not.toContain('undefined');
        }
      }),
      { ...search(60), endOnFailure: true },
    );
    expect([...seen].sort()).toEqual(['conflict', 'decided', 'failed', 'none', 'undetermined']);
  },
  PATIENCE,
);
