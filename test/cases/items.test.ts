import { describe, expect, test } from 'vitest';
import { caseFromFacts } from '../../src/cases/case-from-facts.ts';
import { acceptance } from '../../src/cases/editing/edit.ts';
import { editCases } from '../../src/cases/editing/edit-cases.ts';
import { CaseRenamer } from '../../src/cases/editing/rename-cases.ts';
import { casesIn, kbOf, run, runOne } from './support.ts';

const RULES = `record Part
  cost: money in EUR
record Line
  amount: money in EUR from 0
  parts: list of Part
    assume []
  serial: optional exact text
    label "Serial number"
    assume none
input lines: list of Line
  label "Claimed items"
input days: whole number
  assume 1
output payable: money in EUR
require "Days are positive" days > 0
require "At most a year" days < 366
define legs = [{km: days}, {km: 2 * days}]
for each leg in legs
  output leg.price: number
  define leg.price = leg.km * 10
for each line in lines
  output line.paid: money in EUR
  output line.share: percent
  output line.code: optional exact text
  define line.paid = min(line.amount, 1500)
  define line.share = 20%
  define line.code = line.serial
  for each part in line.parts
    output part.refund: money in EUR
    define part.refund = part.cost / 2
define payable = sum(line.paid for line in lines)`;
const kb = kbOf(RULES);
const FACTS = 'facts: {lines: [{amount: 100, serial: Ab}, {amount: 2000, parts: [{cost: 8}, {cost: 6}]}]}';
const judged = (entries) => runOne(`${FACTS}, ${entries}`, { kb });
const faults = ({ error, differences }) => error ?? differences.map(({ message }) => message).join('\n');

describe('the fields of items', () => {
  test.each([
    'expect: {"lines[2].paid": 1500, "lines[2].parts[2].refund": 3, "legs[2].price": 20}',
    'expect: {"Claimed items[2].Paid": "€1,500.00", "lines[1].share": 20%, "lines[1].code": Ab}',
    'expect: {lines: [{}, {paid: 1500, parts: [{refund: 4}, {}]}]}',
    'expect: {"lines[2]": {paid: 1500}, legs: [{km: 1, price: 10}, {}]}',
    'status: {lines: [{paid: decided}, {code: none}]}',
    'status: {lines: decided, "lines[2].parts": decided}',
    'goal: "lines[2].paid=1500", verdict: confirmed',
    'goal: "lines[2].paid=€1,500.00", verdict: confirmed',
    'goal: {"lines[1].share": 25%}, verdict: refuted',
  ])('%s passes', async (entries) => {
    const result = await judged(entries);
    expect([faults(result), result.ok, result.skipped]).toEqual(['', true, undefined]);
  });

  test.each([
    ['expect: {"lines[2].paid": 1400}', 'expected €1,400.00, got €1,500.00'],
    ['expect: {lines: [{paid: 100}, {parts: [{}, {refund: 4}]}]}', '`lines[2].parts[2].refund`: expected €4.00'],
    ['expect: {legs: [{km: 2, price: 10}, {}]}', '`legs`: expected'],
    ['expect: {"lines[1].code": AB}', 'expected "AB", got "Ab"'],
    ['expect: {"lines[1].paid": null}', 'expected no value'],
    ['expect: {"lines[3].code": null}', 'there is no such item, as `lines` has 2 items'],
    ['status: {"lines[3].paid": failed}', 'there is no such item'],
    ['status: {"lines[3].parts": decided}', 'there is no such item'],
    ['expect: {"lines[1].parts[1].refund": null}', '`lines[1].parts` has 0 items'],
    ['goal: "lines[3].paid", missing: []', 'the goal names no item'],
    ['expect: {"lines[0].paid": 1}', 'positions are written 1, 2, 3'],
    ['expect: {"lines[2].payed": null}', 'the closest name is `lines[2].paid`'],
    ['expect: {lines: [{}, {payed: null}]}', 'the closest name is `lines[2].paid`'],
    ['expect: {legs: [{}, {prize: null}]}', '`legs[2].prize` cannot be expected'],
    ['expect: {paid: 100}', 'the closest name is `lines[1].paid`'],
    ['expect: {lines: [{amount: 100}, {}]}', '`lines[1].amount` cannot be expected: it is an input'],
    ['expect: {lines: [{paid: 100}]}', '`lines` has 1 item under `expect`, and 2 among the facts'],
    ['expect: {lines: [{paid: 100}, {}], "lines[1].paid": 100}', 'is given twice'],
    ['expect: {"lines[1].paid": "$100"}', 'EUR'],
    ['expect: {"lines[1].share": 20}', 'percent sign'],
  ])('%s does not', async (entries, words) => {
    const result = await judged(entries);
    expect(result.ok).toBe(false);
    expect(faults(result)).toContain(words);
  });

  test('a list that is unknown has a status, and no items', async () => {
    expect((await runOne('facts: {}, status: {lines: undetermined}', { kb })).ok).toBe(true);
    expect(faults(await runOne('facts: {}, expect: {"lines[1].code": null}', { kb }))).toContain(
      '`lines` is not known',
    );
  });

  test('a path between braces is told to take quotes', async () => {
    await expect(casesIn('a.yaml', '- expect: { payable: 1, lines[2].paid: 0 }', kb)).rejects.toThrow(
      'like "lines[2].paid"',
    );
  });

  test('rows may have lists of different lengths', async () => {
    const text = 'lines[1].amount,lines[2].amount,Lines[1].Paid,lines[2].paid\n5,2000,5,1500\n7,,7,\n7,,7,0\n7,8,*,\n';
    expect((await run('a.csv', text, { kb })).results.map(({ ok }) => ok)).toEqual([true, true, false, false]);
    expect((await run('a.csv', 'lines[1].amount,lines[2].code\n5,\n', { kb })).results[0].ok).toBe(false);
    const { results } = await run('a.jsonl', '{"lines": [{"amount": 5}], "lines[1].paid": 6}\n', { kb });
    expect(faults(results[0])).toContain('expected €6.00');
  });

  test.each(['lines[1].payed', 'lines[1].pd', 'line[1].paid', 'lines.paid', 'lines[0].paid', 'paid', 'Paid 1'])(
    'the heading %s is an error',
    async (heading) => {
      const { results } = await run('a.csv', `lines[1].amount,payable,${heading}\n5,5,5\n`, { kb });
      expect(results[0].error).toContain('cannot be expected');
    },
  );

  test('a concluded field among the facts is an error', async () => {
    const result = await runOne('facts: {lines: [{amount: 1, paid: 1}]}, expect: {payable: 1}', { kb });
    expect(result.error).toContain('`lines[1].paid` is concluded by the rules');
  });
});

describe('assumed facts', () => {
  test.each([
    ['a.yaml', '- {facts: {lines: [{amount: 1, serail: A}]}, expect: {payable: 1}}'],
    ['a.yaml', '- {facts: {lines: [{amount: 1, Serial numbr: A}]}, expect: {payable: 1}}'],
    ['a.yaml', '- {facts: {lines: [], dayz: 3}, expect: {payable: 0}}'],
    ['a.jsonl', '{"lines": [], "dayz": 3, "payable": 0}'],
    ['a.csv', 'lines,payable\n"[{""amount"": 1, ""serail"": ""A""}]",1'],
  ])('a key in %s that is nearly one is refused', async (name, text) => {
    expect((await run(name, text, { kb })).results[0].error).toContain('would be assumed');
  });

  test('so is a heading, unless the fact has a column', async () => {
    await expect(casesIn('a.csv', 'lines,dayz,payable\n[],3,0', kb)).rejects.toThrow(
      '`dayz` is not an input, but is nearly `days`',
    );
    expect((await run('a.csv', 'lines,days,days left,payable\n[],3,4,0', { kb })).results[0].ok).toBe(true);
  });

  test('one that cannot be read is not assumed', async () => {
    expect((await runOne('facts: {lines: [], days: many}, expect: {payable: 0}', { kb })).error).toContain(
      '`days` must be',
    );
    const [unread] = await casesIn('a.yaml', '- {facts: {days: many, lines: [{parts: 3}]}, expect: {payable: 0}}', kb);
    expect(unread.facts.days).toEqual({ $unknown: true });
    const unknown = 'facts: {lines: [], days: {$unknown: true}}, status: {"legs[1].price": undetermined}';
    expect(faults(await runOne(unknown, { kb }))).toBe('');
  });
});

describe('a refusal', () => {
  test.each([
    ['facts: {days: 0}, refused: days are positive', ''],
    ['facts: {days: 0}, refused: yes', ''],
    ['facts: {days: 400}, refused: Days are positive', 'but they were refused by “At most a year”'],
    ['facts: {days: 1}, refused: true', 'but they were accepted'],
    ['facts: {days: 0.5}, refused: true', '`days` must be'],
    ['facts: {days: 0}, refused: Days positive', 'the closest is “Days are positive”'],
    ['facts: {days: 0}, refused: true, expect: {payable: 0}', 'can expect nothing else'],
    ['facts: {days: 0, lines: []}, expect: {payable: 0}', 'do not meet “Days are positive”'],
  ])('%s', async (entries, words) => {
    const result = await runOne(entries, { kb });
    expect(faults(result)).toContain(words);
    expect([result.ok, result.skipped]).toEqual([words === '', undefined]);
  });

  test('has a column in a sheet', async () => {
    const { results } = await run('a.csv', 'days,lines,payable,refused\n0,[],,yes\n1,[],0,\n1,[],,no\n1,[],,yes', {
      kb,
    });
    expect(results.map(({ ok }) => ok)).toEqual([true, true, false, false]);
  });

  test('is an error once the rules have no require, and a remark beside other expectations', async () => {
    expect((await runOne('facts: {age: 3}, refused: Adults only')).error).toContain('no `require` has the title');
    expect((await runOne('facts: {age: 3, code: null}, expect: {fee: 0}, refused: by the desk')).ok).toBe(true);
  });
});

describe('editing', () => {
  const accepted = async (name, text) => {
    const { change } = acceptance((await run(name, text, { kb })).results[0]);
    return editCases(name, text, kb, [{ kind: 'change', index: 0, change }]);
  };

  test.each([
    ['a.yaml', `- ${FACTS}\n  expect:\n    Lines[2].Paid: 7 # why\n`],
    ['a.yaml', `- ${FACTS}\n  expect:\n    lines:\n      - {}\n      - paid: 7\n        share: 20%\n`],
    ['a.jsonl', '{"lines": [{"amount": 2000}], "lines[1].paid": 7}\n'],
    ['a.csv', 'lines[1].amount,lines[1].paid\n2000,7\n'],
  ])('accepting changes the value where it stands in %s', async (name, text) => {
    expect(await accepted(name, text)).toBe(text.replace('7', '1500'));
  });

  test('facts with a list that no rule needs become a case that passes', async () => {
    const picking = kbOf(`record Part
  cost: number
record Line
  kept: boolean
  parts: list of Part
input lines: list of Line
for each line in lines where line.kept
  for each part in line.parts
    define part.fee = part.cost`);
    const made = caseFromFacts(picking, { lines: [{ kept: false }] }, undefined, '2026-01-01');
    expect(made).toMatchObject({ expect: {}, status: { 'lines[1].parts': 'none' } });
    const { results } = await run('a.json', JSON.stringify([{ name: 'made', ...made }]), { kb: picking });
    expect(results).toMatchObject([{ differences: [] }]);
  });

  test('facts become a case that passes', async () => {
    const contents = [{ lines: [{ amount: 5 }, {}] }, {}, { days: 0 }].map((facts) => ({
      name: 'made',
      ...caseFromFacts(kb, facts, undefined, '2026-01-01'),
    }));
    expect(contents[0]).toMatchObject({ expect: { 'lines[1].paid': 5 }, status: { 'lines[2].paid': 'undetermined' } });
    expect(contents[1].status.lines).toBe('undetermined');
    expect(contents[2].refused).toBe('Days are positive');
    const text = await editCases(
      'a.yaml',
      '',
      kb,
      contents.map((content) => ({ kind: 'add', content })),
    );
    expect((await run('a.yaml', text, { kb })).results.map(faults)).toEqual(['', '', '']);
  });

  test('a percentage is written so that it reads back', async () => {
    const change = { expect: { 'lines[1].share': 0.2 } };
    const text = await editCases('a.csv', 'lines[1].amount,payable\n5,5\n', kb, [{ kind: 'change', index: 0, change }]);
    expect((await casesIn('a.csv', text, kb))[0].expect).toEqual({ payable: 5, 'lines[1].share': 0.2 });
  });

  const YAML = `- ${FACTS}
  expect:
    lines[1].paid: 100
    lines: [{}, {paid: 1500, parts: [{refund: 4}, {}]}]
  status: {"lines[2].parts[2].refund": decided}
  goal: lines[2].paid=1500
  verdict: confirmed
- ${FACTS}
  goal: lines[].paid
  missing: []
`;
  test.each([
    ['lines', 'goods'],
    ['paid', 'granted'],
    ['parts', 'pieces'],
    ['refund', 'back'],
  ])('renaming %s follows every path', async (from, to) => {
    const renamed = (text) => text.replaceAll(new RegExp(`\\b${from}\\b`, 'g'), to);
    const renamer = new CaseRenamer(kb, kbOf(renamed(RULES)), from, to);
    const csv = 'lines[1].amount,lines[1].parts[1].cost,lines[1].paid,lines[1].parts[1].refund\n5,2,5,1\n';
    expect(await renamer.rename('a.yaml', YAML)).toEqual({ text: renamed(YAML) });
    expect(await renamer.rename('a.csv', csv)).toEqual({ text: renamed(csv) });
  });
});
