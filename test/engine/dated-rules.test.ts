import { expect, test } from 'vitest';
import { reasonsFor } from '../../src/engine/reasons.ts';
import { answer, errorsIn, kbOf, NONE, needs } from './support.ts';

const DATED = 'knowledge base rates\n  as of day\ninput day: date\n';
const on = (text: string, variable: string, ...days: string[]) =>
  days.map((day) => answer(kbOf(DATED + text), variable, { day }));

test('both ends of a period are included, for a rule and for a table', () => {
  const days = ['2026-06-30', '2026-07-01', '2026-12-31', '2027-01-01'];
  const period = '  in force from 2026-07-01 to 2026-12-31\n';
  expect(on(`rule fee\n${period}  then fee = 5`, 'fee', ...days)).toEqual([NONE, 5, 5, NONE]);
  expect(on(`table fees\n${period}  | day | -> fee |\n  | - | 5 |`, 'fee', ...days)).toEqual([NONE, 5, 5, NONE]);
});

test('a dated value changes on its dates, in whatever order they are written', () => {
  const text = 'define cap = 1\n  from 2027-01-01: 3\n  from 2026-01-01: 2';
  expect(on(text, 'cap', '2025-12-31', '2026-01-01', '2026-12-31', '2027-01-01')).toEqual([1, 2, 2, 3]);
  expect(answer(kbOf(DATED + text), 'cap')).toEqual(needs('day'));
});

test('before its first date a value fails, naming itself and the date', () => {
  const { outcomes } = kbOf(`${DATED}define cap\n  from 2026-01-01: 2`).decide({ day: '2025-12-31' });
  expect(outcomes.cap.cause.message).toBe('`cap` has no value before 2026-01-01, and `day` is 2025-12-31');
});

test('each value cites its own source', () => {
  const kb = kbOf(`${DATED}define cap = 1\n  source "p" "one"\n  from 2026-01-01: 2\n    source "p" "two"`);
  const quotes = (day) => reasonsFor(kb.decide({ day })).flatMap(({ sources }) => sources.map(({ quote }) => quote));
  expect([quotes('2025-01-01'), quotes('2026-01-01')]).toEqual([['one'], ['two']]);
});

test('`as of today` reads the date that the caller gives', () => {
  const kb = kbOf('knowledge base rates\n  as of today\ndefine cap = 1\n  from 2026-01-01: 2');
  expect(kb.decide({}, { today: '2026-03-01' }).values).toEqual({ cap: 2 });
});

test('a list that is named `force` can still be tested', () => {
  expect(answer(kbOf('input force: list of number\n1\n  in force -> found = true'), 'found', { force: [1] })).toBe(
    true,
  );
});

test.each([
  ['define cap\n  from 2026-01-01: 2', 'nothing says which date'],
  ['rule a\n  in force to 2026-01-01\n  then x = 1', 'nothing says which date'],
  [`${DATED}define cap\n  from 2026-01-01: 2\n  from 2026-01-01: 3`, 'already has a value from 2026-01-01'],
  [`${DATED}define cap\n  from 2026-01-01: 2\ndefine cap\n  from 2027-01-01: 3`, 'already has a `define`'],
  [`${DATED}define cap\n  from 2026-01-01: 2\ntrue -> cap = 3`, 'already has a `define`'],
  [`${DATED}rule a\n  in force from 2027-01-01 to 2026-01-01\n  then x = 1`, 'no date is from'],
  [`${DATED}default x = 1\n  in force from 2027-01-01`, 'takes no `in force`'],
  ['knowledge base k\n  as of day\ninput day: optional date\ndefine cap = 1\n  from 2026-01-01: 2', 'may be none'],
  ['knowledge base k\n  as of day\ninput day: datetime\ndefine cap = 1\n  from 2026-01-01: 2', 'needs a date'],
])('this is refused with one message: %s', (text, message) => {
  expect(errorsIn(text).split('\n')).toEqual([expect.stringContaining(message)]);
});
