import { expect, test } from 'vitest';
import { loadKb } from '../../src/cli/support/input.ts';
import { KnowledgeBase } from '../../src/engine/knowledge-base.ts';
import { decisionReport } from '../../src/formats/exporting/decision-report.ts';
import { FEES, folderWith } from '../cli/hornbook.ts';
import { kbOf } from '../engine/support.ts';

const htmlOf = (kb, facts, options) => decisionReport(kb.decide(facts, options), 'fees', '2026-03-04');

/** The report's words, a line for each of its lines. */
const linesOf = (...args) =>
  htmlOf(...args)
    .replace(/.*<\/head>/s, '')
    .replace(/<\/(h1|h2|li|p)>/g, '\n')
    .replace(/<[^>]*>/g, '')
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .split('\n')
    .map((line) => line.replace(/ +/g, ' ').trim())
    .filter(Boolean);

const home = new KnowledgeBase(await loadKb('samples/home'));
const claim = (lines) => ({ loss_date: '2026-12-10', received: '2026-12-18', postcode: '1O11', lines });

test('has the result, each because beside its item, the working, the facts, the date and the hash', () => {
  const cash = { category: 'cash', amount: 20, receipt: true };
  const lines = linesOf(home, claim([{ category: 'furniture', amount: 400 }, cash]));
  expect(lines.slice(0, 7)).toEqual([
    'Home contents claims',
    'Decision report of 2026-03-04',
    'Payable €150.00',
    'Reply by 2027-01-05',
    'Line 1 Paid: €150.00',
    'Line 2 Cash is not covered. Refusal: “cash” · Paid: €0.00',
    'Excess is €250.00 by default, as no row of excesses.csv has Postcode “1O11”.',
  ]);
  expect(lines).toContainEqual(expect.stringMatching(/^Line 1: Paid = .*€400.00 \(Allowed\).* \+ €150.00$/));
  expect(lines).toContain('Line 1: Category “furniture” · Amount €400.00');
  expect(lines.slice(-3)).toEqual([
    'Assumed, because they were not given',
    'Line 1: Serial number none',
    `The quotes are from policy.md. The rules that decided have the hash ${home.hash}.`,
  ]);
});

test('gives the reasons for a refusal, leaves out facts that did not matter, and names the day it was decided for', () => {
  const kb = kbOf(`input born: date
input illness: text
output accepted: boolean
rule young "Too young"
  when born > today - 18 years
  then accepted = false
rule fit "Fit"
  when born <= today - 18 years and illness = "no"
  then accepted = true`);
  const lines = linesOf(kb, { born: '2010-01-01' }, { today: '2026-01-01' });
  expect(lines[1]).toBe('Decision report of 2026-03-04, decided as of 2026-01-01');
  expect(lines[lines.indexOf('Principal reasons why Accepted is no') + 1]).toMatch(/^Too young: Born/);
  expect(linesOf(kbOf(FEES), { age: 3, member: true }).join()).not.toContain('Member');
});

test('gives an accepted loan no reasons for a refusal, though another result has no value', async () => {
  const facts = { employment_type: 'company employee', monthly_net_salary: 3200, previous_loans: true };
  const kb = new KnowledgeBase(await loadKb('samples/leasing'));
  const others = Object.fromEntries(kb.inputs.map(({ name }) => [name, false]));
  const lines = linesOf(kb, { ...others, ...facts });
  expect(lines.slice(2, 5)).toEqual([
    'Loan accepted yes',
    'Forward to bank verification no value',
    'How it was worked out',
  ]);
});

test('says so when facts are missing, a hypothesis is refuted, or the rules fail', () => {
  expect(linesOf(kbOf(FEES), { age: 30 })).toContain('Not everything is settled, since facts are missing.');
  expect(linesOf(kbOf(FEES), { age: 3 }, { goal: 'fee=5' })).toContain('Refuted: the question was whether Fee is 5.');
  expect(linesOf(kbOf('input n: number\ndefine share = 1 / n'), { n: 0 }).join()).toContain('division by zero');
});

test('names every refused item of a long list, and counts what it leaves out', () => {
  const items = Array.from({ length: 230 }, (_, at) => ({ category: at % 50 ? 'furniture' : 'cash', amount: 10 }));
  const lines = linesOf(home, claim(items));
  expect(lines.filter((line) => /^Line \d+ Cash is not covered/.test(line))).toHaveLength(4);
  expect(lines).toContain('And 30 more.');
  const chain = Array.from({ length: 1000 }, (_, at) => `define v${at + 1} = v${at} + 1`).join('\n');
  expect(linesOf(kbOf(`input v0: number\n${chain}`), { v0: 1 })).toContain('The working stops here, after 400 steps.');
});

test('keeps all that users wrote as text', () => {
  const x = '<img src=x>';
  const kb = kbOf(`knowledge base a "${x}"
record Part
  note: text
    label "${x}"
input parts: list of Part
  label "${x}"
input other: text
  label "${x}"
  assume "${x}"
output said: text
  label "${x}"
rule a "${x}"
  when other = "${x}"
  then said = first(part.note for part in parts)
  because "${x} {other}"
  source "${x}" "${x}"`);
  const html = htmlOf(kb, { parts: [{ note: x }] });
  expect(html).not.toContain('<img');
  expect(html.split('&#60;img src=x&#62;').length).toBeGreaterThan(12);
});

test('run --report writes the page, and never over what it reads', () => {
  const files = { 'fees.rules': `${FEES}  source "act.html" "Adults pay."\n`, 'act.html': 'Adults pay.' };
  const { hornbook, read } = folderWith({ ...files, 'facts.json': '{"age": 3}' });
  const run = (report) => hornbook(`run fees.rules --facts facts.json --report ${report}`);
  expect(run('out.html').status).toBe(0);
  expect(read('out.html')).toContain('<q>Children go free.</q>');
  expect(run('facts.json').stderr).toContain('needs the name of an .html file');
  expect(run('act.html').stderr).toContain('the rules quote this file');
  expect([read('act.html'), read('facts.json')]).toEqual(['Adults pay.', '{"age": 3}']);
});
