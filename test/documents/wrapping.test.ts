import { describe, expect, test } from 'vitest';
import { clausesOf } from '../../src/documents/clauses/clauses.ts';
import { QuoteFinder } from '../../src/documents/quotes/find-quote.ts';
import { readPolicy } from '../../src/documents/read-policy.ts';
import { docx, paragraph, run } from './documents.ts';

const numbering = `<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/><w:lvlText w:val="o"/></w:lvl></w:abstractNum>
  <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`;
const bullet = (text: string) => paragraph(text, '<w:numPr><w:numId w:val="1"/></w:numPr>');
const heading = (text: string) => paragraph(text, '<w:pStyle w:val="Heading1"/>');
const bold = (text: string) => paragraph(run(text, '<w:b/>'));
const cell = (...lines: string[]) => `<w:tc>${lines.map((line) => paragraph(line)).join('')}</w:tc>`;

const read = (...parts: string[]) =>
  readPolicy(
    'policy.docx',
    docx(parts.map((part) => (part.startsWith('<') ? part : paragraph(part))).join(''), { numbering }),
  );
const linesIn = async (...parts: string[]) => (await read(...parts)).text.split('\n').filter(Boolean);
const clausesIn = (text: string) => clausesOf(text).map((clause) => clause.text.replace(/\s+/g, ' '));

const WRAPPED = [
  [
    'A worker who has served two years may take study',
    'leave for a course that is approved by the Human',
    'Resources team, and is then paid a daily rate of',
    '€120 until the day of the exam, as under section',
    '4.2 of these terms.',
  ],
  ['(a) Days that are left over lapse at the end of', 'December.'],
  ['(b) No leave is given during probation.'],
  ['Claims are sent to the team before any course', 'begins.'],
];
const WHOLE = WRAPPED.map((lines) => lines.join(' '));

describe.each([
  [0, 0],
  [0, 1],
  [1, 1],
  [1, 2],
])('with %i empty lines between lines and %i between paragraphs', (inner, outer) => {
  const text = WRAPPED.map((lines) => lines.join('\n'.repeat(inner + 1))).join('\n'.repeat(outer + 1));

  test('paragraphs of Word are joined', async () => {
    expect(await linesIn(...text.split('\n'))).toEqual(WHOLE);
  });

  test('line breaks of Word are joined', async () => {
    const lines = text.split('\n').map((line) => run(line));
    expect(await linesIn(paragraph(lines.join('<w:r><w:br/></w:r>')))).toEqual(WHOLE);
  });

  test('plain text gives the same clauses', () => {
    expect(clausesIn(text)).toEqual(WHOLE);
  });

  test('a quote of any one line, or across two, is still found', async () => {
    const finder = new QuoteFinder((await read(...text.split('\n'))).text);
    expect([...WRAPPED.flat(), 'take study\n\nleave'].filter((quote) => !finder.has(quote))).toEqual([]);
  });
});

test('an item goes on in the plain paragraphs after it', async () => {
  expect(
    await linesIn(
      heading('Study leave'),
      bullet('A worker may take up to 5 days of'),
      'study leave in a year, unless the worker has given notice or',
      'is on probation.',
      bullet('Unused days lapse.'),
    ),
  ).toEqual([
    '# Study leave',
    '- A worker may take up to 5 days of study leave in a year, unless the worker has given notice or is on probation.',
    '- Unused days lapse.',
  ]);
});

test('a sentence that ends with its line stays in its paragraph, if paragraphs are set apart', async () => {
  const first = [
    'A worker who has served two years may take study',
    'leave for any course that the team has approved.',
    'It is paid.',
  ];
  expect(await linesIn(...first, '', 'Days lapse.', '', 'Sign here.')).toEqual([
    first.join(' '),
    'Days lapse.',
    'Sign here.',
  ]);
});

test.each([
  ['Unused days', 'lapse in December.'],
  ['The fee is no more than', '30 euros.'],
  ['Send the form to the', 'Claims Department.'],
  ['Bring proof, e.g.', 'a receipt.'],
  ['Ein Mitglied darf bis zu zehn Bücher', 'gleichzeitig ausleihen.'],
])('“%s” and “%s” are one sentence', async (...lines) => {
  expect(await linesIn(...lines)).toEqual([lines.join(' ')]);
  expect(clausesIn(lines.join('\n\n'))).toEqual([lines.join(' ')]);
});

test('a word that was broken with its line is put together', async () => {
  expect(await linesIn('Laundry is reim-', 'bursed to a non-', 'member.')).toEqual([
    'Laundry is reimbursed to a non-member.',
  ]);
});

test('a sentence of plain text goes on over the end of a page', () => {
  expect(clausesIn('A claim must be sent in within\n\n\f\n30 days.')).toEqual([
    'A claim must be sent in within 30 days.',
  ]);
});

test.each([
  ['points without bullets', ['We do not refund:', 'fines', 'road tolls', 'parking.']],
  [
    'long points without bullets',
    [
      'We do not cover:',
      'damage that is caused by ordinary wear and tear of parts',
      'theft of a bicycle left unlocked in a public place at night',
      'loss abroad.',
    ],
  ],
  ['points after opening words without a colon', ['The cover does not apply to', 'theft', 'fire', 'flood']],
  ['points that end in semicolons', ['You must:', 'lock the bicycle to something fixed; and', 'keep the key.']],
  ['typed items', ['The hirer pays for everything that is named in this list', 'a) fuel', 'b) tolls']],
  ['the words after a list', ['If a worker:', '(a) has given notice; or', '(b) is on probation,', 'the leave lapses.']],
  [
    'an address',
    ['Write to:', 'Acme Insurance Ltd,', '12 High Street', 'Leeds LS1 4AB', 'claims@example.org', 'www.example.org'],
  ],
  ['lines without full stops', ['Adults who are members of the club pay 10 for each visit', 'Children pay 5.']],
  ['a name with a small letter', ['Equipment on loan', 'iPads are lent for a week.']],
  ['a grade', ['Members choose Plan A', 'Guests pay 5.']],
])('no join is made in %s', async (_, lines) => {
  expect(await linesIn(...lines)).toEqual(lines);
  expect(await linesIn(...WRAPPED.flat(), '', ...lines.flatMap((line) => [line, '']))).toEqual([...WHOLE, ...lines]);
  expect(clausesIn(['# Terms', '## Rules', ...lines].join('\n\n'))).toEqual(lines);
});

test('headings and items that Word numbers are not joined', async () => {
  expect(
    await linesIn(
      heading('Late payment'),
      'interest is due.',
      bold('Early payment'),
      'nothing is due.',
      'We pay for damage that was done to the',
      bullet('frame'),
      bullet('wheels of any bicycle that the holder rides to work or in'),
      heading('Europe'),
      'Pay 5.',
    ),
  ).toEqual([
    '# Late payment',
    'interest is due.',
    '## Early payment',
    'nothing is due.',
    'We pay for damage that was done to the',
    '- frame',
    '- wheels of any bicycle that the holder rides to work or in',
    '# Europe',
    'Pay 5.',
  ]);
});

test('the first line of a bold sentence is no heading', async () => {
  expect(await linesIn(bold('Late claims and claims without'), bold('a receipt are refused.'))).toEqual([
    'Late claims and claims without a receipt are refused.',
  ]);
});

test('lines are joined within a cell, and never across cells or a table', async () => {
  const rows = [cell('Price per', 'night') + cell('paid by the'), cell('guest', 'host') + cell('10', '200')];
  expect(
    await linesIn(
      'The rates are set out in the',
      `<w:tbl><w:tr>${rows.join('</w:tr><w:tr>')}</w:tr></w:tbl>`,
      'table.',
    ),
  ).toEqual([
    'The rates are set out in the',
    '| Price per night | paid by the |',
    '|---|---|',
    '| guest; host | 10; 200 |',
    'table.',
  ]);
});

const tabbed = (line: string) =>
  paragraph(
    line
      .split('\t')
      .map((text) => run(text))
      .join('<w:r><w:tab/></w:r>'),
  );

test.each([
  [
    ['Class\tDay\tNight', 'Car\t\t10\t200'],
    ['Class | Day | Night', 'Car | 10 | 200'],
  ],
  [
    ['Class\tDay\tNight', 'Car\t\t200'],
    ['Class | Day | Night', 'Car |  | 200'],
  ],
  [
    ['\tDay\tNight', 'Car\t\t10\t200'],
    [' | Day | Night', 'Car | 10 | 200'],
  ],
  [
    ['Class    Day   Night', 'Car      10    200'],
    ['Class | Day | Night', 'Car | 10 | 200'],
  ],
])('%j is a table', async (lines, [head, row]) => {
  expect(await read(...lines.map(tabbed))).toEqual({ text: `| ${head} |\n|---|---|---|\n| ${row} |\n`, notes: [] });
});

test('uneven rows of tabs get a note, and a tab after a number makes no table', async () => {
  expect((await read(tabbed('Class\tDay\tNight'), tabbed('Car\t10'))).notes).toEqual([expect.stringContaining('tabs')]);
  expect(await linesIn(tabbed('1.\tFuel'), tabbed('2.\tTolls'))).toEqual(['1. Fuel', '2. Tolls']);
});
