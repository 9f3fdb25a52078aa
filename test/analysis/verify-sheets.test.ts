import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { verify } from '../../src/analysis/verify/verify.ts';
import { compile } from '../../src/index.ts';
import { PATIENCE, search } from '../properties/generators.ts';
import { truthAbout } from './enumeration.ts';
import { combinations, LIMITS } from './small-world.ts';
import { kindsIn } from './support.ts';

const kbWith = (rules, rows) =>
  compile([
    { path: 'a.rules', text: rules },
    { path: 'rates.csv', text: rows.join('\n') },
  ]).kb?.toJSON();
const verified = (rules, rows) => verify(kbWith(rules, rows), LIMITS);
const rowsOf = (count, row) => Array.from({ length: count }, (_, at) => row(at));

const BANDS = (most, more = '') => `input weight: whole number from 0 to ${most}
output price: money in EUR
table rates from "rates.csv"
  | weight | -> price |
${more}`;
const bands = (count) => ['weight,price', ...rowsOf(count, (at) => `between ${10 * at} and ${10 * at + 9},${at + 1}`)];

describe.each([5, 400])('a sheet of %i rows', { timeout: PATIENCE }, (count) => {
  const most = 10 * count - 1;

  test('is proved clean, with a promise that rests on its results', async () => {
    expect((await verified(BANDS(most, 'ensure "Never free" price >= 1'), bands(count))).proved).toBe(true);
  });

  test('shows a key that has no row', async () => {
    const { findings } = await verified(BANDS(most), bands(count).toSpliced(count - 1, 1));
    expect(findings).toMatchObject([{ kind: 'gap', facts: { weight: 10 * (count - 2) } }]);
  });

  test('shows rows that overlap and disagree', async () => {
    const { findings } = await verified(BANDS(most), [...bands(count), `between ${most} and ${most + 5},0.5`]);
    expect(findings).toMatchObject([{ kind: 'conflict', facts: { weight: most } }]);
    expect(findings[0].message).toMatch(
      new RegExp(`row ${count + 1}.* gives €${count}.00 and .*row ${count + 2}.* gives €0.50`),
    );
  });

  test('shows the row that breaks a promise', async () => {
    const rows = bands(count).with(count - 1, `between ${most - 19} and ${most - 10},-1`);
    expect(kindsIn(await verified(BANDS(most, 'ensure "Never free" price > 0'), rows))).toEqual(['loophole']);
  });

  test('is looked up for each item, by text', async () => {
    const rules = `record Line
  code: exact text
input lines: list of Line
for each line in lines
  output line.zone: text
  table rates from "rates.csv"
    | line.code | -> line.zone |`;
    const rows = ['code,zone', ...rowsOf(count, (at) => `c${at},Zone ${at}`)];
    expect((await verified(rules, rows)).findings).toMatchObject([{ kind: 'gap', path: 'lines[1].zone' }]);
    expect((await verified(`${rules}\n  default line.zone = "Far"`, rows)).proved).toBe(true);
  });
});

test(
  'a long sheet says what was not followed, and a promise that rests on one row is left open',
  async () => {
    const { notes, ensures } = await verified(BANDS(3999, 'ensure "Rises" price > weight / 10'), bands(400));
    expect(notes).toEqual([expect.stringContaining('The 400 rows of rates.csv were checked together')]);
    expect(ensures[0].standing).toBe('inconclusive');
  },
  PATIENCE,
);

test(
  'for a long sheet, nothing is proved that trying all facts refutes',
  async () => {
    const cell = fc.constantFrom('', '0', '1', '2', '>= 1', '< 2', 'between 1 and 3');
    const row = fc.tuple(cell, fc.constantFrom('', 'red', 'blue'), fc.constantFrom('', '0', '1', '1', '2'));
    const plan = fc.record({
      rows: fc.array(row, { minLength: 1, maxLength: 5 }),
      key: fc.constantFrom('x', 'x + 1', 'score', '2 / x'),
      order: fc.constantFrom('', ' first match'),
      action: fc.constantFrom('', '', 'add '),
      more: fc.constantFrom('', 'default fee = 1', 'rule cheap\n  when x = 2\n  then fee = 0'),
    });
    const allFacts = combinations({ x: [0, 1, 2, 3], score: [null, 0, 1], colour: ['red', 'blue'] });
    const standings = new Set();
    const property = fc.asyncProperty(plan, async ({ rows, key, order, action, more }) => {
      const rules = `input x: whole number from 0 to 3
input score: optional whole number from 0 to 1
input colour: one of "red", "blue"
output fee: number
output share: number
define key = ${key}
table rates from "rates.csv"${order}
  | key | colour | -> ${action}fee |
${more}
define share = 6 / fee`;
      const unreachable = rowsOf(200, (at) => `between ${at + 100} and ${at + 100},red,1`);
      const kb = kbWith(rules, ['key,colour,fee', ...rows.map((cells) => cells.join()), ...unreachable]);
      fc.pre(kb !== undefined);
      const [{ checks, findings }, truth] = [await verify(kb, LIMITS), truthAbout(kb, allFacts)];
      const message = `${rules}\n${rows.join('\n')}`;
      for (const [check, flaws] of [
        ['conflicts', truth.conflicts],
        ['gaps', truth.gaps],
        ['failures', truth.failing],
      ]) {
        if (checks[check] !== 'inconclusive')
          expect(checks[check], `${check} ${message}`).toBe(flaws.length > 0 ? 'found' : 'proved');
        standings.add(checks[check]);
      }
      const idle = findings.filter(({ kind }) => kind.endsWith('-rule')).flatMap((finding) => finding.rules);
      expect([...truth.dead, ...truth.redundant], message).toEqual(expect.arrayContaining(idle));
    });
    await fc.assert(property, { ...search(15), endOnFailure: true, includeErrorInReport: true });
    expect([...standings]).toEqual(expect.arrayContaining(['proved', 'found']));
  },
  PATIENCE,
);
