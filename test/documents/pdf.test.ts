import { expect, test } from 'vitest';
import { readPolicy } from '../../src/documents/read-policy.ts';
import { decodeSymbols } from '../../src/documents/text/characters.ts';
import { lineJoiner } from '../../src/documents/text/hyphens.ts';
import { column, pdf, type Sheet, type Text } from './documents.ts';

const read = async (...sheets: Sheet[]) => readPolicy('policy.pdf', await pdf(sheets));
const row = (y: number, ...cells: string[]): Text[] => cells.flatMap((cell, at) => column(60 + at * 100, y, cell));

test('headings, lists and a paragraph across pages are rebuilt, without what runs in the margins', async () => {
  const margins = (page: number): Text[] => [
    ['Acme handbook', 50, 30],
    [`Page ${page} of 2`, 270, 780],
  ];
  const { text, notes } = await read(
    {
      texts: [
        ...margins(1),
        ['Travel', 50, 100, 18],
        ...column(50, 130, '1. A claim needs:'),
        ...column(70, 142, '(a) a receipt; and', '(b) approval.'),
        ...column(
          50,
          688,
          'An employee who travels for more than two days is entitled to reim-',
          'bursement of laundry, provided that the claim is sent in within',
        ),
        ['1', 428, 696, 6],
        ['1 Calendar days.', 50, 730, 8],
      ],
    },
    { texts: [...margins(2), ...column(50, 100, '30 days.', '', 'Fines are not refunded.')] },
  );
  expect(text.split('\n\n')).toEqual([
    '# Travel',
    '1. A claim needs:\n   (a) a receipt; and\n   (b) approval.',
    'An employee who travels for more than two days is entitled to reimbursement of laundry, provided that the claim is sent in within[^1] 30 days.',
    '[^1]: Calendar days.',
    'Fines are not refunded.\n',
  ]);
  expect(notes).toEqual(['Headers and footers were left out: “Acme handbook”.']);
});

test('lines at the edge that differ only in a figure are content', async () => {
  const sheets = [1, 2, 3].map((page) => ({
    texts: [
      ...column(50, 40, `Section ${page}`),
      ...column(50, 300, 'Pay.'),
      ...column(50, 770, `The limit is ${page}`),
    ],
  }));
  const { text } = await read(...sheets);
  for (const page of [1, 2, 3]) expect(text).toContain(`Section ${page}\n\nPay.\n\nThe limit is ${page}`);
});

test('an amount by itself at the foot of a page is not a page number', async () => {
  const { text } = await read(
    { texts: [...column(50, 700, 'The limit is:'), ['250', 50, 740]] },
    { texts: [['Pay.', 50, 90]] },
  );
  expect(text).toContain('250');
});

const LEFT = [
  'A member may borrow up to ten',
  'books at a time and must bring',
  'each of them back within three',
  'weeks of the day of the loan or',
];
const RIGHT = [
  'else pay a fine for every day',
  'that the book is late, unless',
  'the library was closed on that',
  'day for a public holiday.',
];
const both = [...column(50, 200, ...LEFT), ...column(320, 200, ...RIGHT)];

test.each([
  ['one after the other', both],
  ['line by line', both.toSorted((a, b) => a[2] - b[2])],
  ['from the right', both.toReversed()],
])('two columns are read in order when drawn %s', async (_, texts) => {
  expect((await read({ texts })).text).toBe(`${[...LEFT, ...RIGHT].join(' ')}\n`);
});

test('a table without borders keeps its empty cells and goes on over a page', async () => {
  const head = row(60, 'Class', 'Day', 'Night');
  const { text, notes } = await read(
    { texts: [...head, ...row(78, 'Car', '10', '15'), ...row(96, 'Bicycle', '', '2')] },
    { texts: [...head, ...row(78, 'Van', '20', '30')] },
  );
  expect(text).toBe(
    '| Class | Day | Night |\n|---|---|---|\n| Car | 10 | 15 |\n| Bicycle |  | 2 |\n| Van | 20 | 30 |\n',
  );
  expect(notes).toEqual([expect.stringContaining('without borders on pages 1–2')]);
});

test('a ruled table repeats its merged cells', async () => {
  const { text } = await read({
    texts: [...row(215, 'Zone', 'Day', 'Night'), ...row(235, 'North', '10', '15'), ...row(255, '', 'Free')],
    lines: [
      [50, 200, 350, 200],
      [50, 220, 350, 220],
      [150, 240, 350, 240],
      [50, 260, 350, 260],
      [50, 200, 50, 260],
      [150, 200, 150, 260],
      [250, 200, 250, 240],
      [350, 200, 350, 260],
    ],
  });
  expect(text).toBe('| Zone | Day | Night |\n|---|---|---|\n| North | 10 | 15 |\n| North | Free | Free |\n');
});

test('struck words are marked, and underlined ones are not', async () => {
  const { text } = await read({
    texts: [['Within 30 14 days.', 50, 200]],
    lines: [
      [92, 197, 104, 197],
      [110, 201, 122, 201],
    ],
  });
  expect(text).toBe('Within ~~30~~ 14 days.\n');
});

test('a number that touches its item is set apart', async () => {
  const { text } = await read({ texts: column(50, 200, '9. Pay.', '10.Sign.', '11.250 euros are due.') });
  expect(text).toBe('9. Pay.\n10. Sign.\n11. 250 euros are due.\n');
});

test('a scan is refused, and scanned pages among others are named', async () => {
  const stamped: Sheet = { scanned: true, texts: [['Scanned by the post room', 50, 780]] };
  await expect(read({ scanned: true })).rejects.toThrow('is a scan');
  await expect(read(stamped)).rejects.toThrow('is a scan');
  const { notes } = await read({ scanned: true }, { texts: [['Pay 5.', 50, 200]] }, stamped, { scanned: true }, {});
  expect(notes).toEqual([
    expect.stringContaining('scanned text on pages 1 and 3–4'),
    expect.stringContaining('No text was found on page 5'),
  ]);
});

test.each([
  ['the em-', 'ployee', 'the employee'],
  ['a non-', 'member', 'a non-member'],
  ['must re-', 'sign', 'must re-sign'],
  ['aged 10-', '20', 'aged 10-20'],
  ['pre-', 'and post-tax', 'pre- and post-tax'],
  ['minus -', '5', 'minus - 5'],
])('“%s” and “%s” are joined', (before, after, joined) => {
  expect(lineJoiner(['They re-sign yearly.'])(before, after)).toBe(joined);
});

test('a word that means something else without its hyphen keeps it, with a note', async () => {
  const broken = column(50, 200, 'A tenant whose term has ended must re-', 'sign within 5 days.');
  expect(await read({ texts: broken })).toEqual({
    text: 'A tenant whose term has ended must re-sign within 5 days.\n',
    notes: [expect.stringContaining('“re-sign”')],
  });
  expect(await read({ texts: [...broken, ['To resign, write to us.', 50, 300]] })).toEqual({
    text: expect.stringContaining('must resign within'),
    notes: [],
  });
});

test('a fraction is written on one line, and an underlined title is none', async () => {
  const fraction: Sheet = {
    texts: [
      ['Refund = fee x', 50, 200],
      ['days left', 140, 193],
      ['365', 158, 208],
    ],
    lines: [[139, 197, 195, 197]],
  };
  expect(await read(fraction)).toEqual({ text: 'Refund = fee x ((days left)/365)\n', notes: [] });
  const title: Sheet = {
    texts: [
      ['Hire terms.', 140, 193],
      ['Vans.', 158, 205],
    ],
    lines: [[140, 194, 206, 194]],
  };
  expect((await read(title)).text).toBe('Hire terms.\n\nVans.\n');
});

test('ligatures are spelt out, and powers and fractions are kept', () => {
  expect(decodeSymbols('oﬃce of 2½ m²', 'Times')).toBe('office of 2½ m²');
});
