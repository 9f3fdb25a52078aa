import { grayscale, type PDFPage } from 'pdf-lib';
import { describe, expect, test } from 'vitest';
import { readPolicy } from '../../src/documents/read-policy.ts';
import { column, pdf, type Sheet, type Text } from './documents.ts';

type Lines = NonNullable<Sheet['lines']>;

const read = async (...sheets: Sheet[]) => readPolicy('policy.pdf', await pdf(sheets));
const down = (top: number, bottom: number, ...xs: number[]): Lines => xs.map((x) => [x, top, x, bottom]);
const across = (left: number, right: number, ...ys: number[]): Lines => ys.map((y) => [left, y, right, y]);
const box = (left: number, top: number, right: number, bottom: number): Lines => [
  ...down(top, bottom, left, right),
  ...across(left, right, top, bottom),
];
const row = (y: number, ...cells: string[]): Text[] =>
  cells.flatMap((cell, at) => column(46 + at * 170, y, ...cell.split('/')));
const table = (...rows: string[]) =>
  `${rows
    .map((cells) => `| ${cells} |`)
    .toSpliced(1, 0, `|${'---|'.repeat(rows[0]?.split('|').length ?? 0)}`)
    .join('\n')}\n`;

describe('a page reads the same with a frame', () => {
  const texts: Text[] = [
    ['Bicycle cover', 46, 70, 14],
    ...row(114, 'Cover', 'Basic', 'Plus'),
    ...row(134, 'Theft', '400', '900'),
    ...row(154, 'Damage', '150', '600'),
    ['Exclusions', 46, 200, 14],
    ...column(46, 225, '1. Theft is not covered in the first 14 days.', '2. Damage in a race is not covered.'),
    ...row(274, 'Age', 'Excess'),
    ...row(294, 'New', '50'),
  ];
  const lines = [
    ...down(100, 160, 40, 210, 380, 560),
    ...across(40, 560, 100, 120, 140, 160),
    ...down(260, 300, 40, 210, 380),
    ...across(40, 380, 260, 280, 300),
  ];
  const text = [
    '# Bicycle cover\n',
    table('Cover | Basic | Plus', 'Theft | 400 | 900', 'Damage | 150 | 600'),
    '# Exclusions\n',
    '1. Theft is not covered in the first 14 days.\n2. Damage in a race is not covered.\n',
    table('Age | Excess', 'New | 50'),
  ].join('\n');
  const shaded = (page: PDFPage) => {
    page.drawRectangle({ x: 43, y: 37, width: 520, height: 720, color: grayscale(0.5) });
    page.drawRectangle({ x: 40, y: 40, width: 520, height: 720, color: grayscale(0.9), borderColor: grayscale(0) });
  };
  const dotted = (page: PDFPage) => {
    for (let y = 40; y < 760; y += 6) page.drawCircle({ x: 35, y, size: 1.5 });
  };
  const dashes = Array.from({ length: 72 }, (_, at) => down(40 + at * 10, 48 + at * 10, 40, 560)).flat();

  test.each<[string, Lines, Sheet['draw']?]>([
    ['none', []],
    ['clear of the tables', box(20, 20, 580, 780)],
    ['touching the tables', box(40, 40, 560, 760)],
    ['touching on one side', box(38, 40, 590, 760)],
    ['double', [...box(38, 38, 562, 762), ...box(35, 35, 565, 765)]],
    ['double and wide', [...box(40, 40, 560, 760), ...box(32, 32, 568, 768)]],
    ['around a part of the page', box(40, 50, 560, 245)],
    ['with a line under the title', [...box(40, 50, 560, 760), ...across(40, 560, 80)]],
    ['only down the sides', down(40, 760, 40, 560)],
    ['dashed', [...dashes, ...across(40, 560, 40, 760)]],
    ['shaded, with a shadow', [], shaded],
    ['dotted', [], dotted],
  ])('%s', async (_, frame, draw) => {
    expect(await read({ texts, lines: [...frame, ...lines], ...(draw && { draw }) })).toEqual({ text, notes: [] });
  });
});

test('a narrow table that touches one side of a frame takes in nothing else', async () => {
  const sheet = (frame: Lines): Sheet => ({
    texts: [
      ...row(94, 'Rates apply.'),
      ...row(114, 'Class', 'Day'),
      ...row(134, 'Car', '10'),
      ...row(154, 'Tax is due.'),
    ],
    lines: [...frame, ...box(40, 100, 380, 140), ...across(40, 380, 120), ...down(100, 140, 210)],
  });
  expect(await read(sheet(box(40, 80, 560, 160)))).toEqual(await read(sheet([])));
});

test('two tables with the same columns stay apart within a frame', async () => {
  const sheet = (frame: Lines): Sheet => ({
    texts: [100, 180].flatMap((y) => [
      ...row(y - 14, 'These apply.'),
      ...row(y + 14, 'Class', `Zone ${y}`),
      ...row(y + 34, 'Car', '10'),
    ]),
    lines: [
      ...frame,
      ...[100, 180].flatMap((y) => [...down(y, y + 40, 40, 210, 560), ...across(40, 560, y, y + 20, y + 40)]),
    ],
  });
  expect(await read(sheet(box(40, 40, 560, 760)))).toEqual(await read(sheet([])));
});

test('centred heads stand over their own values in a table without borders', async () => {
  const texts: Text[] = [
    ['Plan', 110, 114],
    ['Abroad', 290, 114],
    ...row(130, 'Gold', 'Yes'),
    ...row(146, 'Tin', 'No'),
  ];
  expect((await read({ texts })).text).toBe(table('Plan | Abroad', 'Gold | Yes', 'Tin | No'));
});

test('a caption and a subheading stay rows of their table', async () => {
  const { text } = await read({
    texts: [...row(214, 'Rates'), ...row(234, 'Car', '10'), ...row(254, 'At night'), ...row(274, 'Car', '15')],
    lines: [
      ...box(40, 200, 380, 280),
      ...across(40, 380, 220, 240, 260),
      ...down(220, 240, 210),
      ...down(260, 280, 210),
    ],
  });
  expect(text).toBe(table('Rates | ', 'Car | 10', 'At night | ', 'Car | 15'));
});

const LEFT = ['A member may borrow up to ten', 'books at a time and must bring', 'each of them back within three'];
const RIGHT = ['weeks, or else pay a fine for', 'every day that the book is late', 'and the library is not closed.'];

test.each([
  ['by itself', down(100, 140, 300)],
  ['within a frame', [...box(40, 100, 560, 760), ...down(100, 760, 300)]],
])('a line between two columns of text makes no table, %s', async (_, lines) => {
  const texts = [...column(50, 112, ...LEFT), ...column(320, 112, ...RIGHT)];
  expect(await read({ texts, lines })).toEqual({ text: `${[...LEFT, ...RIGHT].join(' ')}\n`, notes: [] });
});

test('a box with the title and the page number is a header', async () => {
  const sheets = [1, 2].map((page) => ({
    texts: [...row(54, 'Hire terms', `Page ${page} of 2`), ...column(46, 100, `Pay ${page}0.`)],
    lines: [...box(40, 40, 560, 760), ...across(40, 560, 60), ...down(40, 60, 210)],
  }));
  expect(await read(...sheets)).toEqual({
    text: 'Pay 10.\n\nPay 20.\n',
    notes: [expect.stringContaining('Hire terms')],
  });
});

test.each([
  ['a border', { lines: box(300, 100, 520, 140) }],
  ['a shade', { draw: (page: PDFPage) => page.drawRectangle({ x: 300, y: 660, width: 220, height: 40 }) }],
])('a call-out with %s is read after the paragraph beside it', async (_, around) => {
  const boxed = column(310, 116, 'A child under 12 pays', 'no fine at all.');
  const texts = [...column(50, 112, ...LEFT, ...RIGHT), ...boxed, ['Maps stay here.', 50, 220] as Text];
  expect(await read({ texts: texts.toSorted((a, b) => a[2] - b[2]), ...around })).toEqual({
    text: `${[...LEFT, ...RIGHT].join(' ')}\n\nA child under 12 pays no fine at all.\n\nMaps stay here.\n`,
    notes: [],
  });
});

test('a box within a column of the page stays in its place', async () => {
  const boxed = ['A child under 12 pays no fine', 'for any book that is late.'];
  const texts = [...column(50, 112, ...LEFT, ...RIGHT), ...column(320, 112, ...boxed, '', ...LEFT, ...RIGHT)];
  expect(await read({ texts, lines: box(314, 100, 540, 130) })).toEqual(await read({ texts }));
});

test('a line between the numbers of a list and its words makes no table', async () => {
  const texts = [...column(50, 112, '1.', '2.'), ...column(74, 112, 'Pay the fee.', 'Sign.')];
  const drawn = texts.toSorted((a, b) => a[2] - b[2]);
  expect((await read({ texts: drawn, lines: down(100, 130, 68) })).text).toBe('1. Pay the fee.\n2. Sign.\n');
});

test('a sentence in a narrow box goes on before a capital', async () => {
  const lines = ['No fine is due when Central', 'Library is closed for a day', 'or more at Easter or New', 'Year.'];
  expect((await read({ texts: column(50, 112, ...lines), lines: box(40, 100, 220, 160) })).text).toBe(
    `${lines.join(' ')}\n`,
  );
});

describe.each<[string, Lines]>([
  ['a box and a head', [...box(40, 100, 560, 200), ...across(40, 560, 120), ...down(100, 200, 210, 380)]],
  ['a box', [...box(40, 100, 560, 200), ...down(100, 200, 210, 380)]],
  ['nothing else', down(100, 200, 210, 380)],
  ['its sides', down(100, 200, 40, 210, 380, 560)],
  [
    'a piece for each row',
    [...across(40, 560, 100), ...[100, 120, 140, 160, 180].flatMap((y) => down(y, y + 20, 210, 380))],
  ],
  ['a page frame', [...box(40, 40, 560, 760), ...across(40, 560, 100, 120, 200), ...down(100, 200, 210, 380)]],
  ['the height of the page', [...box(40, 100, 560, 700), ...down(100, 700, 210, 380)]],
])('a table with lines between its columns, and %s', (_, lines) => {
  const orders = (texts: Text[]) => [
    texts,
    texts.toSorted((a, b) => a[2] - b[2]),
    texts.toSorted((a, b) => a[1] - b[1]),
  ];
  const head = row(114, 'Event', 'Basic', 'Plus');

  test('keeps rows of words apart, in any order of drawing', async () => {
    const texts = [
      ...head,
      ...row(134, 'Theft', 'No', 'Yes'),
      ...row(146, 'Fire', 'Half', 'Yes'),
      ...row(158, 'Flood', 'No', 'Half'),
    ];
    for (const drawn of orders(texts)) {
      const { text } = await read({ texts: drawn, lines });
      expect(text).toBe(table('Event | Basic | Plus', 'Theft | No | Yes', 'Fire | Half | Yes', 'Flood | No | Half'));
    }
  });

  test('keeps wrapped and empty cells in their rows, with a note', async () => {
    const texts = [
      ...head,
      ...row(134, 'Theft from a/locked shed', '400', 'All but the/excess'),
      ...row(158, 'Fire', '', '900'),
      ...row(170, 'Flood', 'Only if you/live upstairs', '600'),
    ];
    for (const drawn of orders(texts)) {
      expect(await read({ texts: drawn, lines })).toEqual({
        text: table(
          'Event | Basic | Plus',
          'Theft from a locked shed | 400 | All but the excess',
          'Fire |  | 900',
          'Flood | Only if you live upstairs | 600',
        ),
        notes: [expect.stringMatching(/^Tables .*page 1/)],
      });
    }
  });
});

test('two lists side by side stay one row', async () => {
  const { text } = await read({
    texts: [...row(114, 'Covered', 'Not covered'), ...row(134, '- Theft/- Fire/- Flood', '- Wear/- Racing')],
    lines: [...box(40, 100, 380, 170), ...across(40, 380, 120), ...down(100, 170, 210)],
  });
  expect(text).toBe(table('Covered | Not covered', '- Theft; - Fire; - Flood | - Wear; - Racing'));
});

test('cells of several lines are kept whole in a table without borders', async () => {
  const texts = [
    ...row(114, 'Event', 'We pay'),
    ...row(134, 'Theft from any locked/Approved Shed', 'The price of a new one/Less 50'),
    ...row(166, 'Damage in a race that/the holder took part in', 'Half of what the/repair costs'),
  ];
  expect((await read({ texts })).text).toBe(
    table(
      'Event | We pay',
      'Theft from any locked Approved Shed | The price of a new one Less 50',
      'Damage in a race that the holder took part in | Half of what the repair costs',
    ),
  );
});

test('a row that a page cuts in mid-sentence is put together, and a new row is not', async () => {
  const sheet = (top: number, ...rows: string[][]): Sheet => ({
    texts: rows.flatMap((cells, at) => row(top + 14 + at * 20, ...cells)),
    lines: [
      ...down(top, top + rows.length * 20, 40, 210, 380),
      ...across(40, 380, top, ...rows.map((_, at) => top + 20 + at * 20)),
    ],
  });
  const { text } = await read(
    sheet(600, ['Income', 'Rate'], ['Over 100 but', '10']),
    sheet(200, ['not over 200', ''], ['Over 200', '20']),
    sheet(200, ['other', '30']),
  );
  expect(text).toBe(table('Income | Rate', 'Over 100 but not over 200 | 10', 'Over 200 | 20', 'other | 30'));
});
