import { describe, expect, test } from 'vitest';
import { consult } from '../../src/consult.ts';
import { kbOf } from '../engine/support.ts';
import { after, claims, factsIn, interview, noticesIn } from './support.ts';

const CLAIM = `knowledge base claim
record Line
  amount: money in EUR from 0
  serial: optional exact text
    assume none
input lost: date
input received: date
input lines: list of Line
input share: percent from 0% to 100%
  assume 80%
output payable: money in EUR
require "A claim comes after its loss" received >= lost
require "At most three items" count(lines) <= 3
for each line in lines
  output line.paid: money in EUR
  default line.paid = line.amount * share
  rule twice
    when line.serial is not none and any(other.serial = line.serial for other in before(line))
    then line.paid = 0
    because "{line.serial} was claimed before."
define payable = sum(line.paid for line in lines)`;

const kb = kbOf(CLAIM);
const DATES = 'Lost: 2025-06-01; Received: 2025-06-02';
const TWO_ITEMS = ['2', '€1,000', '500'];
const start = (options = {}) => consult(kb, { today: '2025-07-01', ...options });
const askedIn = ({ questions }) => questions.map(({ fact }) => fact);
const assumedIn = ({ facts }) => facts.flatMap(({ fact, from }) => (from === 'assumed' ? fact : []));

async function finished(...more) {
  const consultation = start();
  await after(consultation, DATES, ...TWO_ITEMS, ...more);
  return consultation;
}

describe('items', () => {
  test('the answer has a line for each item, with amounts and messages', async () => {
    const { stage, say, reasons, decision } = (await finished('lines[1].serial: A1; lines[2].serial: A1', 'yes'))
      .standing;
    expect(stage).toBe('done');
    expect(say).toBe(decision.why().text);
    expect(say).toMatch(/^Payable is €800\.00\.\nLine 1: Paid is €800\.00\.\nLine 2: Paid is €0\.00\./);
    expect(say.replace(/\s+/g, ' ')).toMatch(/“A1” was claimed before\..*Share is 80%/);
    expect(reasons).toContainEqual(expect.objectContaining({ variable: 'lines[2].paid', rule: 'twice' }));
  });

  test('a goal may be one item, and follows it when an earlier one is removed', async () => {
    const consultation = await finished();
    await consultation.choose({ goal: 'lines[2].paid=€400' });
    expect((await consultation.confirm()).say).toMatch(/^Yes\. Line 2: Paid is €400\.00.*Assumed.*Share is 80%/s);
    expect((await consultation.forget('lines[1]')).say).toMatch(/^Yes\. Line 1: Paid is €400\.00/);
    await consultation.forget('lines[1]');
    expect(consultation.toJSON().goal).toBeUndefined();
  });

  test('a case expects the results of items, and keeps a fact unknown that would be assumed', async () => {
    expect((await finished('yes')).toCase('A').expect).toMatchObject({ payable: 1200, 'lines[2].paid': 400 });
    expect((await finished('Share: unknown', 'yes')).toCase('B')).toMatchObject({
      facts: { share: { $unknown: true } },
      status: { payable: 'undetermined' },
    });
  });

  test('an empty list is an answer', async () => {
    const consultation = start();
    await consultation.choose({ goal: 'lines[].paid' });
    expect(await after(consultation, DATES, 'none')).toMatchObject({ stage: 'done', say: 'There are no items.' });
  });

  test('codes that differ in letter case contradict each other', async () => {
    const consultation = await finished('Lines, item 1: Serial: A1', 'Lines, item 2: Serial: B');
    await consultation.read('lines[2].serial: b');
    expect(consultation.standing.disputed.map(({ value }) => value)).toEqual(['B', 'b']);
  });
});

describe('assumptions', () => {
  test('are offered in one step, before any action, and stay marked once accepted', async () => {
    const paid = [];
    const consultation = start({ actions: [{ name: 'pay', when: 'payable', run: ({ items }) => paid.push(items) }] });
    const offer = await after(consultation, DATES, ...TWO_ITEMS);
    expect([offer.stage, paid]).toEqual(['confirm', []]);
    expect(offer.say).toContain('- Lines, item 1: Serial is none\n- Lines, item 2: Serial is none\n- Share is 80%\n');
    const done = await consultation.tell('yes');
    expect([done.stage, paid]).toEqual(['done', [{ lines: [{ paid: 800 }, { paid: 400 }] }]]);
    expect(assumedIn(done)).toEqual(['lines[1].serial', 'lines[2].serial', 'share']);
  });

  test('one that has changed in the rules is offered again', async () => {
    const saved = JSON.stringify(await finished('yes'));
    expect((await consult(kb, { saved }).next()).stage).toBe('done');
    expect((await consult(kbOf(CLAIM.replace('80%', '70%')), { saved }).next()).say).toMatch(
      /this:\n- Share is 70%\nIs/,
    );
  });

  test('“no” has each of them asked', async () => {
    expect(askedIn((await finished('no')).standing).sort()).toEqual(['lines[1].serial', 'lines[2].serial', 'share']);
  });

  test.each([
    ['is not known', (each) => each.tell('Share: I don’t know'), []],
    ['is given as unknown', (each) => each.answer({ share: { $unknown: true } }), []],
    ['cannot be read', (each) => each.tell('Share: 50'), ['share']],
    ['is given twice', (each) => each.tell('Share: 50%; Share: 60%'), ['share']],
    ['cannot be read in a document', (each) => each.read('Share: half'), ['share']],
    ['is contradicted', (each) => each.read('Share: 50%\nShare: 60%'), ['share']],
  ])('a fact that %s is not assumed, even after resuming', async (_, act, asked) => {
    const consultation = await finished('yes');
    await act(consultation);
    const turn = await consult(kb, { saved: JSON.stringify(consultation) }).next();
    expect([turn.decision.missing, askedIn(turn), turn.decision.values]).toEqual([['share'], asked, {}]);
  });

  test('nor is one that the rules have come to refuse, or that a source failed to look up', async () => {
    const saved = JSON.stringify(await finished('Share: 95%', 'yes'));
    expect(askedIn(await consult(kbOf(CLAIM.replace('100%', '90%')), { saved }).next())).toEqual(['share']);
    const failing = { share: () => Promise.reject(new Error('down')) };
    expect(askedIn(await after(start({ sources: failing }), DATES, 'lines[1].amount: 5'))).toEqual(['share']);
    const turn = await after(start({ sources: { share: () => 0.5 } }), DATES, ...TWO_ITEMS, 'yes');
    expect(turn.decision.values).toEqual({ payable: 750 });
  });

  test.each([
    ['another currency', 'It cost $300.', ['$300', 'lines[1].amount', '300'], 'lines[1].amount'],
    ['a bare percentage', 'My share is 1.', ['share is 1', 'share', '100%'], 'share'],
    ['a code in other letters', 'It is ab1.', ['It is ab1', 'lines[1].serial', 'AB1'], 'lines[1].serial'],
  ])('a claim with %s is not taken, and the fact stays unknown', async (_, story, claim, fact) => {
    const model = claims(claim);
    const consultation = start({ model });
    await consultation.answer({ lines: [{}, { serial: 'Z' }] });
    const turn = await consultation.read(story);
    expect(noticesIn(turn)).toContain('Not taken');
    expect(turn.decision.missing).toContain(fact);
    expect(model.asked[0].instructions).toMatch(/amount in EUR.*currency sign.*capital and small letters.*% sign/s);
  });

  test('not knowing a part of an assumed record, or a field of a record that is assumed', async () => {
    const rules = `record Car\n  age: number\n  seats: number\n    assume 4
input own: Car\ninput hired: optional Car\n  assume none
define total = own.seats + (if hired is none then 0 else hired.age)`;
    const { decision } = await interview(kbOf(rules), 'own.seats: unknown', 'hired.age: unknown');
    expect([decision.missing.toSorted(), decision.assumed]).toEqual([['hired', 'own.seats'], []]);
  });

  test('what is not known, or is in another currency, is not assumed by the rules that it is passed on to', async () => {
    const next = kbOf(`knowledge base next
input share: percent\n  assume 1%
input payable: money in USD\n  assume 0
define fee = payable * share`);
    for (const [share, asked] of [
      ['unknown', ['payable', 'share']],
      ['50%', ['payable']],
    ]) {
      const first = consult([kb, next]);
      await first.choose({ kb: 'claim' });
      await after(first, DATES, ...TWO_ITEMS, `Share: ${share}`, 'yes');
      expect(askedIn(await first.passOn('next').next()).sort()).toEqual(asked);
    }
  });
});

describe('requirements', () => {
  test('their facts are asked for, although no output needs them', async () => {
    expect(askedIn(await interview(kb, 'none')).sort()).toEqual(['lost', 'received']);
    const turn = await after(
      start({ actions: [{ name: 'pay', when: 'payable', run: () => expect.unreachable() }] }),
      'Lines: none',
      'Lost: 2025-06-01',
      'skip',
    );
    expect(turn.stage).toBe('open');
    expect(turn.say).toContain('“A claim comes after its loss” could not be checked without Received.');
  });

  test('an answer that breaks one is refused with its title, and either fact can be corrected', async () => {
    const consultation = start();
    const refused = await after(consultation, 'Lines: none', 'Lost: 2025-06-10', '2025-06-02');
    expect(noticesIn(refused)).toBe(
      'Not taken: the facts do not meet “A claim comes after its loss” if Received is 2025-06-02; if Lost is what is wrong, correct that, like “Lost: …”.',
    );
    expect([askedIn(refused), refused.disputed]).toEqual([['received'], []]);
    await expect(consultation.answer({ received: '2025-06-02' })).rejects.toThrow('“A claim comes after its loss”');
    expect((await after(consultation, 'Lost: 2025-06-01', '2025-06-02')).stage).toBe('done');
    // One at a time, the first of these would be refused.
    expect(factsIn(await consultation.tell('Lost: 2025-06-20; Received: 2025-06-21')).lost).toBe('2025-06-20');
    expect(factsIn(await consultation.tell('Lost: 2025-06-22')).lost).toBe('2025-06-20');
  });

  test('too many items are refused', async () => {
    const turn = await interview(kb, '4');
    expect([noticesIn(turn), askedIn(turn)[0]]).toEqual([
      'Not taken: the facts do not meet “At most three items” if Lines has 4 items.',
      'lines',
    ]);
  });

  test('facts from a document, or from before the rules changed, that break one are asked about', async () => {
    const consultation = start();
    await consultation.read('Lost: 2025-06-10\nReceived: 2025-06-02\nLines: none');
    expect((await consultation.confirm()).say).toMatch(
      /^The facts do not meet “A claim comes after its loss” if Received/,
    );
    await consultation.tell('Lost: 2025-06-01');
    expect(factsIn(await consultation.confirm())).toMatchObject({ received: '2025-06-02' });

    const resumed = consult(kbOf(CLAIM.replace('<= 3', '<= 1')), { saved: JSON.stringify(await finished('yes')) });
    expect((await resumed.next()).say).toContain('“At most three items” if Lines has 2 items');
    expect((await resumed.tell('remove line 2')).decision.values).toEqual({ payable: 800 });
  });

  test('an assumption that only a requirement relies on is offered too', async () => {
    const rules =
      'input paid: number\ninput adult: boolean\n  assume true\nrequire "Adults only" adult\ndefine ok = paid > 1';
    const consultation = consult(kbOf(rules));
    expect((await after(consultation, '5')).say).toContain('- Adult is yes\n');
    const refused = await consultation.tell('Adult: no');
    expect([noticesIn(refused), askedIn(refused)]).toEqual([expect.stringContaining('“Adults only”'), ['adult']]);
  });

  test('an assumption that would break one is asked for instead', async () => {
    const rules =
      'input paid: number\ninput limit: number\n  assume 0\nrequire "Has a limit" limit > 0\ndefine ok = paid > 1';
    expect(askedIn(await interview(kbOf(rules), '5'))).toEqual(['limit']);
  });
});

describe('questions to the rules', () => {
  test('the proof has each item, its message and the assumptions', async () => {
    const consultation = await finished('lines[1].serial: A1; lines[2].serial: A1', 'yes');
    const text = JSON.stringify((await consultation.inquire({ kind: 'how' })).insight.steps);
    expect(text).toMatch(/Share is assumed to be 80%.*item 2: Paid is €0.00.*Because: “A1” was claimed.*Payable is/);
  });

  test('why, asked of one item, gives its own results and messages', async () => {
    const consultation = await finished('lines[1].serial: A1; lines[2].serial: A1', 'yes');
    const { summary } = (await consultation.tell('Why is line 2 not paid?')).insight;
    expect(summary).toMatch(
      /^Line 2: Paid is €0\.00\.\n“A1” was claimed before\.\nThe smallest change: [^\n]*item 2: Serial[^\n]*$/,
    );
  });

  test('what if compares items, refuses what breaks a requirement, and charts in percent', async () => {
    const consultation = await finished('yes');
    const { insight } = await consultation.tell('What if share is 50%?');
    expect(insight.table).toEqual([
      ['', 'As it is', 'If share is 50%'],
      ['Share', '80% (assumed)', '50%'],
      ['Payable', '€1,200.00', '€750.00'],
      ['Lines, item 1: Paid', '€800.00', '€500.00'],
      ['Lines, item 2: Paid', '€400.00', '€250.00'],
    ]);
    expect(insight.steps.at(-1).steps.at(-1).text).toBe('At 100%: €500.00');
    expect(noticesIn(await consultation.tell('What if lost is 2025-06-30?'))).toContain(
      '“A claim comes after its loss”',
    );
  });

  test('a chart has no point that breaks a requirement', async () => {
    const consultation = consult(kbOf('input a: number\ninput b: number\nrequire "Within" a <= b\ndefine c = a * 2'));
    await consultation.answer({ a: 5, b: 7 });
    const { insight } = await consultation.inquire({ kind: 'what-if', vary: { fact: 'a', from: 0, to: 10 } });
    expect(insight.charts[0].points.at(-1).at).toBe(7);
  });

  test('patterns count items and assumptions', async () => {
    const rows = [{ lines: [{ amount: 5 }, { amount: 5 }] }, { lines: [{ amount: 1 }], share: 1 }, {}];
    const { steps } = (await start().inquire({ kind: 'patterns', rows })).insight;
    expect(steps.map(({ text }) => text)).toEqual(
      expect.arrayContaining([
        'Lines: Paid is most often €4.00, in 2 of 3 items.',
        'The fact most often assumed is Lines: Serial: 2 of 3.',
      ]),
    );
  });

  test.each(['paid', 'Lines: Paid', 'lines[2].paid'])('a connection leads to %s', async (to) => {
    const { insight } = await start().inquire({ kind: 'connection', from: 'share', to });
    expect(insight.steps[0].text).toBe('Share → Lines: Paid');
  });
});
