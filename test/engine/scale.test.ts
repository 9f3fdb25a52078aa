import { describe, expect, test } from 'vitest';
import { load } from '../../src/runtime.ts';
import { answer, kbOf, needs } from './support.ts';

const SIZE = 10_000;
const times = (make: (at: number) => unknown) => Array.from({ length: SIZE }, (_, at) => make(at));
const loaded = (...lines) => load(kbOf(lines.flat().join('\n')).export());
const resultsIn = (decision) => decision.explain().variables[0].rules.map(({ result }) => result);

describe('ten thousand', { timeout: 120_000 }, () => {
  test('variables in a chain, written last first', () => {
    const kb = loaded('input v0: number', times((at) => `define v${at + 1} = v${at} + 1`).reverse());
    expect(answer(kb, `v${SIZE}`)).toEqual(needs('v0'));
    const decision = kb.decide({ v0: 5 }, { goal: `v${SIZE}` });
    expect(decision.values).toEqual({ [`v${SIZE}`]: SIZE + 5 });
    expect(decision.explain().variables).toHaveLength(SIZE);
  });

  test('variables in a ring', () => {
    const kb = loaded(
      'seed -> v0 = true',
      times((at) => `v${at} = true -> v${(at + 1) % SIZE} = true`),
    );
    expect(answer(kb, `v${SIZE - 1}`, { seed: true })).toBe(true);
    expect(answer(kb, `v${SIZE - 1}`)).toEqual(needs('seed'));
  });

  test('rows in a first match', () => {
    const kb = loaded(
      ['input n: number', 'table bands first match', '  | n | -> band |'],
      times((at) => `  | <= ${at} | ${Math.floor(at / 5000)} |`),
    );
    expect(kb.decide({ n: 5000 }).outcomes.band.rules).toEqual(['bands row 5001']);
    expect(resultsIn(kb.decide({ n: 5000 })).filter((result) => result === 'skipped')).toHaveLength(4999);
    expect(kb.decide({}, { goal: 'band=0' }).missing).toEqual(['n']);
  });

  test('rows that add, or are all overridden', () => {
    const kb = loaded(
      ['input n: number', 'table steps', '  | n | -> add total |'],
      times((at) => `  | > ${at} | 0.1 |`),
      ['rule capped', '  when n > 20000', '  then add 1 to total', '  overrides steps'],
    );
    expect([SIZE, 30_000].map((n) => answer(kb, 'total', { n }))).toEqual([1000, 1]);
    expect(new Set(resultsIn(kb.decide({ n: SIZE })))).toEqual(new Set(['applied', 'not-met']));
    expect(new Set(resultsIn(kb.decide({ n: 30_000 })))).toEqual(new Set(['applied', 'overridden']));
  });

  test('records in a list, each lacking a field', () => {
    const kb = loaded(
      'record Line\n  cost: number\ninput lines: list of Line',
      'define due = sum(l.cost for l in lines)',
    );
    expect(kb.decide({ lines: times(() => ({})) }).missing).toEqual(times((at) => `lines[${at + 1}].cost`));
    expect(answer(kb, 'due', { lines: times(() => ({ cost: 0.01 })) })).toBe(100);
  });
});
