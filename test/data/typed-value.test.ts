import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readTyped } from '../../src/data/values/typed-value.ts';
import { typeOf } from './support.ts';

const FORMS: [type: string, value: unknown, ...written: unknown[]][] = [
  ['number', 1234.5, '1234.5', ' 1234,50 ', '1,234.50', '1.234,5', '1 234,5', '1\u202f234.5', "1'234.5", '1’234.50'],
  ['number', 1234.5, '$1,234.50', '1.234,50 €', 'EUR 1234.5', '+1234.5', '1.2345e3', '1,2345E+03', '１２３４．５'],
  ['number', -1200.5, '(1,200.50)', '−1200.5', '-$1,200.50', '$-1200.5', '($1,200.50)', '1200,5-'],
  ['number', 1234567, '1,234,567', '1.234.567', '12,34,567', '1 234 567'],
  ['number', 1, '100%', '1.', '001', '1,-'],
  ['number', 0.25, '25%', '25 %', '.25', '0,250'],
  ['number', 0.071, '7.1%', '7,1 %'],
  ['number', 1.234, '1.2340', 1.234, { $decimal: '1.2340' }],
  ['number', { $decimal: '12345678901234567890.12' }, '12,345,678,901,234,567,890.12'],
  ['whole number', -1200, '(1,200)', '-1200.00'],
  ['number', null, '', ' ', '\u00a0', null, 'n/a'],
  ['boolean', true, 'yes', 'Y', 'TRUE', ' True ', '1', 1, 'ja', true],
  ['boolean', false, 'no', 'NO', 'False', '0', 'non', false],
  ['text', '007', '007', ' 007 '],
  ['text', 'NO', 'NO'],
  ['text', 'null', 'null'],
  ['text', 'full time', 'full\u00a0time'],
  [
    'one of "Gold", "pay as you go"',
    'pay as you go',
    'PAY AS YOU GO',
    'pay_as_you_go',
    'Pay-as-you-go',
    'pay  as you go',
  ],
  ['optional one of "NA", "EU"', 'NA', 'na'],
  ['date', '2025-03-04', '2025-03-04', '2025/3/4', '20250304', '4 March 2025', 'Mar 4th, 2025', '04-MAR-2025'],
  ['date', '2025-03-04', 'Tuesday, March 4, 2025', '4. März 2025', '4 de marzo de 2025', '2025-03-04 00:00:00'],
  ['date', '2025-03-25', '25/03/2025', '3/25/2025', '25.3.2025', '3/25/2025 1:30 PM', '2025-03-25T00:00:00.000Z'],
  ['date', '2025-03-03', '03/03/2025'],
  ['datetime', '2025-06-30T22:00:00+02:00', '2025-06-30 22:00+02:00', '30 June 2025 10:00 pm +0200'],
  ['list of number', [1, 2.5], '[1, 2.5]', '1; 2,5', '1, 2.5', [1, '2.5']],
  ['list of one of "a", "b"', ['a', 'b'], 'A, b', '["a", "B"]'],
  ['list of text', ['a'], 'a'],
  ['Bag', { weight: 2.5, packed: '2025-03-25' }, '{"Weight": "2,5", "packed": "25/03/2025"}'],
  ['list of date', ['2025-04-03', '2025-04-25'], '03/04/2025; 25/04/2025'],
];

test.each(FORMS.flatMap(([type, value, ...forms]) => forms.map((written) => [type, written, value])))(
  'a %s written %j is %j',
  (type, written, value) => expect(readTyped(written, typeOf(type))).toEqual({ value }),
);

test.each([
  ...['12abc', '1,23,4', '1.2.3', '1 2', '5 KGS', '--5', '(5', '$5%', '50¢', '-', '0x10', true].map((written) => [
    'number',
    written,
    'must be a number',
  ]),
  ['number', '1e999', 'numbers reach'],
  ['number', '#DIV/0!', 'spreadsheet error'],
  ['text', '#N/A', 'spreadsheet error'],
  ['text', 1.1, 'write it in quotes'],
  ['whole number', '1.25', 'must be a whole number, not 1.25'],
  ['number from 1 to 100', '25%', 'not 25%, which is 0.25'],
  ['boolean', 'x', 'true or false'],
  ['one of "gold", "silver"', 'glod', 'the closest is "gold"'],
  ['one of "gold", "silver"', 'none', 'must be one of'],
  ['date', '2025-02-30', 'must be a date'],
  ['date', '4 jui 2025', 'must be a date'],
  ['date', 45000, 'must be a date'],
  ['date', '2025-03-03T23:00:00Z', 'time zone'],
  ['datetime', '2025-03-03 23:00', 'time zone'],
  ['list of text', 'a, b', 'one item or several'],
  ['list of number', '1,2', 'one item or several'],
  ['Bag', '{"weight": "heavy"}', '`weight`, that must be a number'],
  ['Bag', '{"wieght": 1}', 'has no field `wieght`'],
  ['Bag', '{weight: 1}', 'not valid JSON'],
])('a %s written %j is refused', (type, written, reason) => {
  expect(readTyped(written, typeOf(type))).toEqual({ problem: expect.stringContaining(reason) });
});

test.each([
  ['date', '03/04/2025', 'dates', { 'day-first': '2025-04-03', 'month-first': '2025-03-04' }],
  ['number', '1,234', 'decimal', { point: 1234, comma: 1.234 }],
  ['number', '25.000', 'decimal', { point: 25, comma: 25000 }],
  ['date', '25/03/28', 'yearsFrom', { 1900: '1928-03-25', 1928: '1928-03-25', 1929: '2028-03-25' }],
  ['number', '€1.234', 'decimal', { point: 1.234, comma: 1234 }],
])('a %s written %s is ambiguous until the %s option settles it', (type, written, settledBy, values) => {
  expect(readTyped(written, typeOf(type))).toEqual({
    settledBy,
    problem: expect.stringMatching(/^is ambiguous[^-]*$/),
  });
  for (const [way, value] of Object.entries(values)) {
    expect(readTyped(written, typeOf(type), { [settledBy]: Number(way) || way })).toEqual({ value });
  }
});

test('a value that goes against the option is refused', () => {
  expect(readTyped('04/13/2025', { kind: 'date' }, { dates: 'day-first' }).problem).toContain('the day first');
  expect(readTyped('12.5', { kind: 'number' }, { decimal: 'comma' }).problem).toContain('a decimal comma');
});

test('a number as any of these countries writes it is read rightly or not at all, and always with the option', () => {
  const locales = {
    'en-US': 'point',
    'en-IN': 'point',
    'de-CH': 'point',
    'de-DE': 'comma',
    'fr-FR': 'comma',
    sv: 'comma',
  };
  const numbers = fc.tuple(fc.integer(), fc.nat(4)).map(([digits, places]) => Number(`${digits}e-${places}`));
  fc.assert(
    fc.property(numbers, fc.constantFrom(...Object.keys(locales)), (value, locale) => {
      const style = { style: 'currency', currency: 'EUR', minimumFractionDigits: 0, maximumFractionDigits: 4 };
      const written = value.toLocaleString(locale, style);
      expect(readTyped(written, { kind: 'number' }, { decimal: locales[locale] })).toEqual({ value });
      const unaided = readTyped(written, { kind: 'number' });
      expect(unaided.settledBy ?? unaided.value).toBeOneOf(['decimal', value]);
    }),
    { numRuns: 1000 },
  );
});
