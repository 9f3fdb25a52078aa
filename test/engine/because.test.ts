import { expect, test } from 'vitest';
import { report } from '../../src/cli/commands/run/report.ts';
import { interview } from '../consult/support.ts';
import { kbOf } from './support.ts';

const kb = kbOf(`input age: whole number
output fee: optional number
rule child
  when age < 18
  then fee = none
  because "Children do not pay."
rule adult
  when age >= 18
  then fee = 10
  because "Adults pay in full."
rule senior
  when age >= 65
  then fee = 5
  because "Seniors pay half."
`);

const OUTLETS = {
  'a run': async (age) => report(kb.decide({ age }), undefined, true),
  'the answer of an interview': async (age) => (await interview(kb, `${age}`)).say,
  'why, in an interview': async (age) => (await interview(kb, `${age}`, 'Why?')).insight.summary,
};

test.each(Object.entries(OUTLETS))(
  '%s gives the words for no value, and neither side of a conflict',
  async (_, said) => {
    const messagesAt = async (age) => (await said(age)).match(/(Children|Adults|Seniors) [^.]*\./g) ?? [];
    expect(await messagesAt(10)).toEqual(['Children do not pay.']);
    expect(await messagesAt(30)).toEqual(['Adults pay in full.']);
    expect(await messagesAt(70)).toEqual([]);
  },
);
