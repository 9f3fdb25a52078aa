import { describe, expect, test } from 'vitest';
import { consult } from '../../src/consult.ts';
import { kbOf } from '../engine/support.ts';
import { after, claims, factsIn, interview, noticesIn } from './support.ts';

const asking = (declared) =>
  kbOf(`input given: ${declared}\noutput copy: ${declared.split('\n')[0]}\ndefine copy = given`);

describe.each([
  ['number', '25.000', ['25000', '25'], 'can be 25000 or 25; write the one that you mean', '25000', 25_000],
  ['number from 0 to 10000', '25.000', ['25'], 'can be 25000 or 25; write the one that you mean', '25', 25],
  ['number', '1.234', ['1234', '1.234'], 'can be 1234 or 1.2340', '1.2340', 1.234],
  ['number from 0 to 100', '95%', ['95', '0.95'], 'can be 95 or 0.95', '95', 95],
  ['number from 0 to 100', '95 percent', ['95', '0.95'], 'without the percent sign', '95', 95],
  ['number\n  ask "What percentage was attended?"', '95%', ['95', '0.95'], 'can be 95 or 0.95', '95', 95],
  ['number\n  label "Amount in EUR"', '£900', ['900'], 'convert the amount', '€1,050', 1050],
  ['date', '25/03/28', ['2028-03-25', '1928-03-25'], 'write the year with four digits', '25/03/1928', '1928-03-25'],
  ['date', '25 March 28', ['2028-03-25'], 'write the year with four digits', '25 March 1928', '1928-03-25'],
  ['optional number', 'NaN', [], 'say “none” if there is none, or “I don’t know”', 'none', null],
])('for %j, %j', (declared, written, claimed, advice, plain, value) => {
  const kb = asking(declared);

  test('is asked about, with a way to answer', async () => {
    const turn = await interview(kb, written);
    expect([turn.stage, turn.facts, noticesIn(turn)]).toEqual(['ask', [], expect.stringContaining(advice)]);
    expect(noticesIn(await consult(kb, { model: claims() }).tell(written))).toContain(advice);
    await expect(consult(kb).answer({ given: written })).rejects.toThrow(advice);
    expect(factsIn(await interview(kb, written, plain))).toEqual({ given: value });
  });

  test('is not taken from a text either, whatever a model makes of it', async () => {
    for (const each of [written, ...claimed]) {
      const model = claims([written, 'given', each]);
      const turn = await consult(kb, { model }).read(`It was ${written} then.`);
      expect([each, turn.facts, noticesIn(turn)]).toEqual([each, [], expect.stringContaining(advice)]);
    }
  });
});

test('what the range or an option settles is taken, typed or read', async () => {
  for (const [declared, options, written, value] of [
    ['number from 0 to 1', {}, '95%', 0.95],
    ['number', { decimal: 'comma' }, '25.000', 25_000],
    ['date', { yearsFrom: 1920 }, '25/03/28', '1928-03-25'],
  ]) {
    const model = claims([written, 'given', String(value)]);
    expect(factsIn(await consult(asking(declared), options).tell(written))).toEqual({ given: value });
    expect(factsIn(await consult(asking(declared), { ...options, model }).read(`It is ${written}.`))).toEqual({
      given: value,
    });
  }
});

test('the number NaN is no answer, and a model cannot make none of it', async () => {
  const kb = asking('optional number');
  await expect(consult(kb).answer({ given: Number.NaN })).rejects.toThrow('given');
  expect((await consult(kb, { model: claims(['NaN', 'given', 'none']) }).read('Given: NaN')).facts).toEqual([]);
});

test('the amounts of a list need one currency', async () => {
  const kb = kbOf(
    'record Bill\n  amount: number\ninput bills: list of Bill\ndefine total = sum(bill.amount for bill in bills)',
  );
  const model = claims(['900', 'bills[1].amount', '900'], ['40', 'bills[2].amount', '40']);
  for (const turn of [
    await after(consult(kb), 'two', '€900', '£40'),
    await consult(kb, { model }).read('One was €900, and one 40 dollars.'),
  ])
    expect([turn.decision.missing, noticesIn(turn)]).toEqual([
      ['bills[2].amount'],
      expect.stringContaining('one currency'),
    ]);
  expect((await after(consult(kb), 'two', '€900', '40 EUR')).decision.values).toEqual({ total: 940 });
  expect((await interview(asking('list of number'), '€900; £40')).facts).toEqual([]);
});

test('one message cannot give a fact two values', async () => {
  const turn = await interview(asking('boolean'), 'Given: yes; Given: no');
  expect([turn.facts, noticesIn(turn)]).toEqual([[], expect.stringContaining('given twice')]);
});
