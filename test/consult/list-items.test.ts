import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { consult } from '../../src/consult.ts';
import { kbOf } from '../engine/support.ts';
import { search } from '../properties/generators.ts';
import { hospitalBill, inventedBill, replyTo, SPRAIN, SPRAIN_CLAIMS } from './stories.ts';
import { after, claims, factsIn, modelThat, noticesIn, sample } from './support.ts';

const billsUpTo = (most) =>
  kbOf(`
    record Bill
      amount: number from 0 to ${most}
    input bills: list of Bill
      label "Medical bills"
    output total: number
    define total = sum(bill.amount for bill in bills)`);
const BILLS = billsUpTo(100_000);
const accident = sample('accident');

async function withBills(...amounts) {
  const consultation = consult(BILLS);
  await consultation.answer({ bills: amounts.map((amount) => ({ amount })) });
  return consultation;
}

describe('an item is removed', () => {
  test.each([
    'remove bill 2',
    'Remove Medical bills, item 2.',
    'delete bills[2]',
    'please drop the second bill',
    'forget the 2nd medical bill',
    'remove item two',
  ])('by %j', async (words) => {
    const turn = await (await withBills(1, 20, 300)).tell(words);
    expect([turn.decision.values, factsIn(turn)]).toEqual([
      { total: 301 },
      { 'bills[1].amount': 1, 'bills[2].amount': 300 },
    ]);
  });

  test.each(['there is no such bill', 'remove this item'])('by %j, when it is being asked about', async (words) => {
    expect((await (await withBills(1, null, 300)).tell(words)).decision.values).toEqual({ total: 301 });
  });

  test('by its number before the step, and what is known or passed over moves up with its item', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.option(fc.nat(99)), fc.boolean()), { minLength: 1, maxLength: 12 }),
        async (bills) => {
          const consultation = await withBills(...bills.map(([amount]) => amount));
          const paths = (holds, end) => bills.flatMap((bill, at) => (holds(bill) ? `bills[${at + 1}]${end}` : []));
          await consultation.answer(
            Object.fromEntries(paths(([amount]) => amount === null, '.amount').map((fact) => [fact, null])),
          );
          const turn = await consultation.forget(...paths(([, isGone]) => isGone, ''));
          const left = bills.filter(([, isGone]) => !isGone);
          expect(factsIn(turn)).toEqual(
            Object.fromEntries(
              left.map(([amount], at) =>
                amount === null ? [`bills[${at + 1}]`, {}] : [`bills[${at + 1}].amount`, amount],
              ),
            ),
          );
          expect(turn.questions.map(({ fact }) => fact)).toEqual(left.length > 0 ? [] : ['bills']);
        },
      ),
      search(40),
    ));

  test('from a list of plain values, and from a list within an item', async () => {
    const kb = kbOf(`
      record Leg
        km: number
      record Trip
        legs: list of Leg
      input trips: list of Trip
      input tips: list of number
      output total: number
      define total = sum(tips) + sum(sum(leg.km for leg in trip.legs) for trip in trips)`);
    const consultation = consult(kb);
    await consultation.answer({ tips: [1, 2, 4], trips: [{ legs: [{ km: 10 }] }, { legs: [{ km: 20 }, { km: 40 }] }] });
    expect((await consultation.forget('trips[1]', 'trips[2].legs[1]', 'tips[2]')).decision.values).toEqual({
      total: 45,
    });
    expect(factsIn(await consultation.tell('tips[2]: 8')).tips).toEqual([1, 8]);
  });

  test('with what was looked up from its list', async () => {
    const kb = kbOf(`
      record Bill
        amount: number
      input bills: list of Bill
      input fee: number
      output total: number
      define total = count(bills) + fee`);
    const consultation = consult(kb, { sources: { fee: ({ facts }) => 10 * facts.bills.length } });
    expect((await consultation.answer({ bills: '3' })).decision.values).toEqual({ total: 33 });
    expect((await consultation.forget('bills[1]')).decision.values).toEqual({ total: 22 });
  });

  test('by a value that only it has, or as the last', async () => {
    const consultation = consult(accident);
    await consultation.answer({ bills: ['hospital', 'ambulance', 'hospital', 'cosmetic'].map((kind) => ({ kind })) });
    const turn = await after(
      consultation,
      'remove the ambulance bill',
      'remove the hospital bill',
      'remove the last bill',
    );
    expect(factsIn(turn)).toEqual({ 'bills[1].kind': 'hospital', 'bills[2].kind': 'hospital' });
  });

  test('only if it is there', async () => {
    const consultation = await withBills(1);
    await expect(consultation.forget('bills[2]')).rejects.toThrow('the list has 1 item');
    for (const words of ['remove bill 5', 'remove bill 0', 'remove the bills', 'remove the dear bill'])
      expect(noticesIn(await consultation.tell(words))).toContain('I cannot tell which item that is');
    expect((await consultation.forget('bills[7].amount')).decision.values).toEqual({ total: 1 });
  });
});

describe('no item is lost', () => {
  test('to a smaller count, unless nothing is known of it', async () => {
    const consultation = await withBills(1, null, 300);
    expect((await consultation.tell('bills: 2')).decision.values).toEqual({ total: 301 });
    expect(noticesIn(await consultation.tell('bills: 1'))).toContain('say “remove Medical bills, item 2”');
    await expect(consultation.answer({ bills: '1' })).rejects.toThrow('cannot tell which');
    expect(consultation.standing.decision.values).toEqual({ total: 301 });
  });

  test('to turning down a count that was only a guess', async () => {
    const turn = await after(await withBills(5, 70), 'medical: 3', 'no');
    expect(turn).toMatchObject({ stage: 'done', decision: { values: { total: 75 } } });
  });

  test('to going back over a count', async () => {
    const turn = await after(await withBills(5), 'bills: 2', 'back');
    expect(factsIn(turn)).toEqual({ 'bills[1].amount': 5, 'bills[2]': {} });
    expect((await after(consult(BILLS), '2', '5', 'back', 'back')).questions).toMatchObject([{ fact: 'bills' }]);
  });

  test('to going back after a removal, which says what the item held', async () => {
    const consultation = await withBills(5, 70);
    expect(noticesIn(await consultation.forget('bills[2]'))).toContain('It held 70.');
    expect(factsIn(await consultation.tell('undo'))).toEqual({ 'bills[1].amount': 5 });
  });

  test('when the rules no longer take its only fact, and the first step says so', async () => {
    const first = consult(BILLS);
    await first.read('bills[1].amount: 5\nbills[2].amount: 900');
    await first.confirm();
    const turn = await consult(billsUpTo(100), { saved: first.toJSON() }).next();
    expect(turn.decision.missing).toEqual(['bills[2].amount']);
    expect(noticesIn(turn)).toContain('no longer take what was given for `bills[2].amount`');
  });
});

describe('a bill that a model invents', () => {
  const reading = (...claimed) =>
    consult(accident, { model: modelThat((format, text) => replyTo(format, text, [...SPRAIN_CLAIMS, ...claimed])) });

  test.each([
    ['after the real one', [...hospitalBill(1), ...inventedBill(2)]],
    ['before it', [...inventedBill(1), ...hospitalBill(2)]],
    ['on both sides of it', [...inventedBill(1), ...hospitalBill(2), ...inventedBill(3)]],
    ['with a part that bills do not have', [['The hospital', 'bills[1].doctor', 'Lee'], ...hospitalBill(2)]],
    ['by a count that the text does not give', [['The hospital billed', 'bills', '3'], ...hospitalBill(1)]],
    ['with the words of the real one', [...hospitalBill(1), ['billed 900', 'bills[2].amount', '300']]],
  ])('%s leaves no empty item', async (_, claimed) => {
    const consultation = reading(...claimed);
    const turn = await consultation.tell(SPRAIN);
    expect(noticesIn(turn)).toContain('Not taken');
    expect(turn.say).toContain('Medical bills: 1 item, and no more');
    expect(await consultation.confirm()).toMatchObject({ stage: 'done', decision: { values: { payout: 900 } } });
  });

  test('and that passes the checks goes with the last of its facts that is turned down', async () => {
    const consultation = reading(['from a ladder', 'bills[1].kind', 'ambulance'], ...hospitalBill(2));
    await consultation.tell(SPRAIN);
    expect(noticesIn(await consultation.forget('bills[1].kind'))).toContain('item 1 is removed');
    expect((await consultation.confirm()).decision.values.payout).toBe(900);
  });

  test('is told from a real one whose amount cannot be read', async () => {
    for (const value of ['25.000', '25000']) {
      const model = claims(['was 25.000', 'bills[1].amount', value], ['was 40', 'bills[2].amount', '40']);
      const turn = await consult(BILLS, { model }).read('The first was 25.000 and the next was 40.');
      expect(turn.decision.missing).toEqual(['bills[1].amount']);
    }
  });
});

test('a place that a text passes over is shown, and the answer says how to remove it', async () => {
  const consultation = consult(BILLS);
  expect(factsIn(await consultation.read('bills[2].amount: 40'))).toEqual({ 'bills[1]': {}, 'bills[2].amount': 40 });
  const { say } = await after(consultation, 'yes', 'no idea');
  expect((await consultation.tell(/say “(.*)”/.exec(say)[1])).decision.values).toEqual({ total: 40 });
});

test('a version 1 consultation with an empty item opens whole, and the item can be removed', async () => {
  const saved = readFileSync('test/fixtures/version-1/empty-item.consultation.json', 'utf8');
  const consultation = consult(accident, { saved });
  expect(consultation.toJSON()).toEqual(JSON.parse(saved));
  expect((await consultation.next()).questions[0].fact).toBe('bills[2].kind');
  expect(await consultation.forget('bills[2]')).toMatchObject({
    stage: 'done',
    decision: { values: { payout: 230_000 } },
  });
});
