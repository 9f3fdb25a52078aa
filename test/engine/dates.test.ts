import { expect, test } from 'vitest';
import { parseResultMoment } from '../../src/kb/dates.ts';
import { FAILED, kbOf, worked } from './support.ts';

test.each([
  ['2023-12-30 + 3 days', '2024-01-02'],
  ['2024-03-07 - 1 weeks', '2024-02-29'],
  ['2023-01-31 + 1 months', '2023-02-28'],
  ['2022-02-15 - 3 months', '2021-11-15'],
  ['2021-03-31 - 13 months', '2020-02-29'],
  ['2021-10-31 + 14 months', '2022-12-31'],
  ['2024-02-29 + 1 years', '2025-02-28'],
  ['2096-02-29 + 4 years', '2100-02-28'],
  ['0050-01-31 + 1 months', '0050-02-28'],
  ['2025-06-30T22:00:00Z + 3 hours', '2025-07-01T01:00:00Z'],
  ['1969-12-31T23:30:00Z - 1 days', '1969-12-30T23:30:00Z'],
  ['[year(2024-02-29), month(2024-02-29), day(2024-02-29)]', [2024, 2, 29]],
  ['date(2024, 2, 29)', '2024-02-29'],
  ['days_between(2024-02-01, 2024-03-01)', 29],
  ['days_between(2024-03-01, 2024-02-01)', -29],
  ['months_between(2023-01-15, 2023-03-14)', 1],
  ['months_between(2023-01-31, 2023-02-28)', 1],
  ['years_between(2006-05-20, 2024-05-19)', 17],
  ['years_between(2006-05-20, 2024-05-20)', 18],
  ['years_between(2004-02-29, 2022-02-28)', 18],
  ['years_between(2024-05-19, 2023-05-20)', 0],
  ['hours_between(2025-01-01T00:00:00Z, 2025-01-01T02:59:59Z)', 2],
  ['2025-01-01 <= 9999-12-31 + 30 days', true],
  ['9999-12-31 + 30 days', '+010000-01-30'],
  ['9999-12-31 + 2 months - 1 year', '9999-02-28'],
  ['9999-12-31T23:00:00Z + 2 hours', '+010000-01-01T01:00:00Z'],
  ['date(year(9999-12-31) + 1, 4, 6)', '+010000-04-06'],
  ['years_between(2000-01-01, 9999-12-31 + 1 day)', 8000],
  ['0001-01-01 - 2 years', '-000001-01-01'],
  ['max(2024-01-01, 2023-12-31)', '2024-01-01'],
  ['2024-06-01 between 2024-01-01 and 2024-06-01', true],
])('%s is %j', (expression, expected) => {
  expect(worked(expression)).toEqual(expected);
});

test.each([
  ['date(2023, 2, n)', 29],
  ['2024-01-01 + n days', 1.5],
  ['2024-01-01 + n years', 98_000],
  ['date(n, 1, 1)', 100_000],
  ['2024-01-01 - n months', 1e15],
])('%s fails when n is %d', (expression, n) => {
  expect(worked(expression, 'input n: number', { n })).toEqual(FAILED);
});

test.each(['+010000-01-30', '0000-02-29', '-000001-01-01T01:00:00.5Z', '2024-02-29'])(
  '%s is read back as a result',
  (text) => {
    expect(String(parseResultMoment(text))).toBe(text);
  },
);

test('a date that is given still lies in the years 1 to 9999', () => {
  expect(() => worked('d', 'input d: date', { d: '+010000-01-30' })).toThrow('year-month-day');
});

test('an instant is the same in any time zone', () => {
  expect(worked('at', 'input at: datetime', { at: '2025-01-01T01:30:00+02:00' })).toBe('2024-12-31T23:30:00Z');
});

const deadline = kbOf('input due: date\ndefine late = today > due');

test('`today` is asked for like any other fact, since the engine reads no clock', () => {
  expect(deadline.decide({ due: '2000-01-01' }).missing).toEqual(['today']);
});

test('a `today` among the facts beats the option', () => {
  const options = { today: '2025-01-02' };
  expect(deadline.decide({ due: '2025-01-01' }, options).values).toEqual({ late: true });
  expect(deadline.decide({ due: '2025-01-01', today: '2025-01-01' }, options).values).toEqual({ late: false });
});

test('a `today` that is not a day is refused', () => {
  expect(() => deadline.decide({}, { today: '2025-02-30' })).toThrow('`today` must be a day of the calendar');
});
