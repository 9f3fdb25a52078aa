import { describe, expect, test } from 'vitest';
import { fieldsOf, read } from './support.ts';

const FIELDS = fieldsOf('input plan_name: text\ninput amount: number\ninput joined: date');
const CLEAN = 'plan_name,amount,joined\n"Gold ""Plus"", annual",1234.5,2025-03-04\nZoë €,-7,2024-12-25\n';
const VALUES = [
  { plan_name: 'Gold "Plus", annual', amount: 1234.5, joined: '2025-03-04' },
  { plan_name: 'Zoë €', amount: -7, joined: '2024-12-25' },
];
const separated = (by) => CLEAN.replace(/,(?! )/g, by);

test.each([
  ['nothing odd', CLEAN],
  ['semicolons and decimal commas', separated(';').replace('1234.5', '1.234,50')],
  ['tabs', separated('\t')],
  ['bars', separated('|')],
  ['a sep= line', `sep=~\n${separated('~')}`],
  ['a byte order mark', `\ufeff${CLEAN}`],
  ['UTF-16', Buffer.from(`\ufeff${separated('\t')}`, 'utf16le')],
  ['Windows line ends and Ctrl+Z', `${CLEAN.replaceAll('\n', '\r\n')}\x1a`],
  ['old Mac line ends', CLEAN.replaceAll('\n', '\r')],
  ['title rows', `Amount\nExported 3 May; by the desk,,\n\n${CLEAN}`],
  ['blank rows', CLEAN.replaceAll('\n', '\n\n, ,\n')],
  ['headings in another case and spacing', CLEAN.replace('plan_name,amount', ' Plan Name ,AMOUNT')],
  ['stray spaces', separated(' , ')],
  ['a separator after every row', CLEAN.replace(/(?<=\d)\n/g, ',\n')],
  ['repeated headings', CLEAN.replace('Zoë', 'plan_name,amount,joined\nZoë')],
  ['a Markdown fence', `\`\`\`csv\n${CLEAN}\`\`\`\n`],
  ['day-first dates', CLEAN.replace('2025-03-04', '04/03/2025').replace('2024-12-25', '25/12/2024')],
  ['month-first dates', CLEAN.replace('2025-03-04', '3/4/2025').replace('2024-12-25', '12/25/2024')],
  ['counts of days', CLEAN.replace('2025-03-04', '45720').replace('2024-12-25', '25-Dec-2024')],
])('a file with %s gives the clean values', async (_, content) => {
  expect(await read(content, FIELDS)).toMatchObject({ values: VALUES, problems: [] });
});

test.each([
  ['rows.jsonl', `${VALUES.map((row) => JSON.stringify(row)).join('\n\n')}`, [1, 3]],
  ['lines.json', `${VALUES.map((row) => JSON.stringify(row)).join('\n')}`, [1, 2]],
  ['rows.json', JSON.stringify(VALUES, null, 1), [2, 7]],
  ['wrapped.json', JSON.stringify({ rows: VALUES }, null, 1), [3, 8]],
  ['no name', `# Plans\n${VALUES.map((row) => `- ${JSON.stringify(row)}\n`).join('')}`, [2, 3]],
])('%s gives the clean values, with their lines', async (name, content, lines) => {
  const { values, rows } = await read(content, FIELDS, {}, name);
  expect([values, rows.map(({ line }) => line)]).toEqual([VALUES, lines]);
});

describe('ambiguity', () => {
  const fields = fieldsOf('input a: number\ninput b: number\ninput d: date\ninput e: date');

  test.each([
    ['a later value in the column', 'a;b\n1.234;1.5\n0,5;2', { a: 1234, b: 1.5 }],
    ['another column', 'a,b\n"1,234",0.5', { a: 1234, b: 0.5 }],
    ['decimal commas elsewhere', 'a\tb\n1.234\t0,5', { a: 1234, b: 0.5 }],
    ['a column that is not read', 'd,sent\n03/04/2025,25/04/2025', { d: '2025-04-03' }],
    [
      'each column for itself',
      'd,e\n03/04/2025,03/04/2025\n13/04/2025,04/13/2025',
      { d: '2025-04-03', e: '2025-03-04' },
    ],
  ])('is settled by %s, and a note says so', async (_, content, first) => {
    const { values, sheet } = await read(content, fields);
    expect(values[0]).toEqual(first);
    expect(sheet.notes[0]).toMatch(/is read as .*, not .*, since ".*" has/);
  });

  test('is settled by values far down the file', async () => {
    const { values } = await read(`d\n${'03/04/2025\n'.repeat(9000)}${'04/13/2025\n'.repeat(3000)}`, fields);
    expect(new Set(values.map(({ d }) => d))).toEqual(new Set(['2025-03-04', '2025-04-13']));
  });

  test('does not stop a plain 1.234 between commas, which gets a note unless a point is seen', async () => {
    const notes = [expect.stringContaining('"1.234" is read as 1.234, not 1234')];
    expect(await read('a,b\n1.234,2', fields)).toMatchObject({ values: [{ a: 1.234 }], sheet: { notes } });
    expect((await read('a,b\n1.234,2\n1.5,2', fields)).values[0]).toEqual({ a: 1.234, b: 2 });
  });

  test('stops 25.000 among whole numbers, until it is settled', async () => {
    const whole = fieldsOf('input a: whole number');
    const content = 'id\ta\n1\t25.000\n2\t1.250';
    expect((await read(content, whole)).problems).toEqual(
      [2, 3].map((line) => expect.stringMatching(`^${line}: .*--decimal`)),
    );
    expect((await read(content, whole, { decimal: 'comma' })).values).toEqual([{ a: 25000 }, { a: 1250 }]);
  });

  test('is settled by a column that is not read only where it agrees with the separator', async () => {
    expect((await read('a;fee\n25.000;2,1', fields)).values).toEqual([{ a: 25000 }]);
    expect((await read('a,fee\n"25,000",2.1', fields)).values).toEqual([{ a: 25000 }]);
    expect((await read('a,codes\n1.250,"1,2"', fields)).sheet.notes).toEqual([]);
  });

  test('a lone column of numbers may have decimal commas', async () => {
    expect((await read('a\n1,5\n2,25\n3', fields)).values).toEqual([{ a: 1.5 }, { a: 2.25 }, { a: 3 }]);
  });

  test.each([
    ['d\n03/04/2025', '2: `d` is ambiguous: "03/04/2025" can be 3 April or 4 March; say which with --dates day-first'],
    ['a\n"1,234"', '--decimal point or --decimal comma'],
    ['a;b\n1.234;2', '--decimal point or --decimal comma'],
    ['d\n03/04/2025\n13/04/2025\n04/13/2025', 'both ways are in use ("13/04/2025" and "04/13/2025")'],
    ['a,b\n1.234,1\n"1,5",1\n1.5,1', 'both ways are in use'],
    ['a;version\n25.000;2.1', '--decimal'],
    ['a,codes\n1.250,"1,2"', '--decimal'],
    ['a\n1,234', '--decimal'],
    ['d\n25/12/35', 'write the year with four digits'],
  ])('in %j is reported, never guessed', async (content, said) => {
    const { values, problems } = await read(content, fields);
    expect([values[0].a ?? values[0].d, problems]).toEqual([undefined, [expect.stringContaining(said)]]);
  });
});

describe('rows', () => {
  test('a cell of one space is not supplied, and a skipped cell is absent', async () => {
    const { values } = await read('amount,plan_name\n ,?', FIELDS, { skip: (cell) => cell === '?' });
    expect(values).toEqual([{ amount: null }]);
  });

  test('are counted by physical line', async () => {
    const { rows } = await read('Title\nplan_name,amount\n"two\r\n\r\nparts",1\n\n5" pipe,2\n"A" plan,3', FIELDS);
    expect(rows.map(({ line, lastLine, values }) => [line, lastLine, values.plan_name])).toEqual([
      [3, 5, 'two\n\nparts'],
      [7, 7, '5" pipe'],
      [8, 8, '"A" plan'],
    ]);
  });

  test.each([
    ['a,1,5,2025-01-01', 'b', '4 cells under 3 headings'],
    ['a,1,5,', 'b', '4 cells under 3 headings'],
    ['a,1', 'b', '2 cells under 3 headings; it may be cut short'],
    ['a', 'b', '1 cell under 3 headings'],
    ['"a,1,', 'b', 'not closed'],
    ['"a,1,', '"b"', 'not closed'],
    ['a,many,', 'b', '`amount` must be a number, not the text "many"'],
  ])('the bad row %s costs no other', async (bad, next, said) => {
    const { rows, problems } = await read(`plan_name,amount,joined\n${bad}\n${next},2,\n`, FIELDS);
    expect(problems).toEqual([expect.stringMatching(new RegExp(`^2: .*${said}`))]);
    expect(rows[1]).toMatchObject({ line: 3, values: { plan_name: 'b', amount: 2 } });
  });

  test('N/A is a blank, with a note', async () => {
    const { values, sheet } = await read('plan_name,amount\na,N/A', FIELDS);
    expect([values[0].amount, sheet.notes]).toEqual([null, [expect.stringContaining('"N/A" is read as a blank')]]);
  });
});

describe('columns', () => {
  const fields = fieldsOf(`record Person\n  income: number\n  born: date
input applicant: Person\ninput partner: optional Person\ninput bags: list of Person`);

  test('name fields and items, and blank ones make no record', async () => {
    const content = 'Applicant Income,partner.income,partner.born,bags[2].income,bags[1].income\n1,,,,\n,2,,,3\n1,,,4,';
    expect((await read(content, fields)).values).toEqual([
      { applicant: { income: 1 }, partner: null, bags: null },
      { applicant: { income: null }, partner: { income: 2, born: null }, bags: [{ income: 3 }] },
      { applicant: { income: 1 }, partner: null, bags: [null, { income: 4 }] },
    ]);
  });

  test('hold JSON, whose unknown keys are listed with the unknown columns', async () => {
    const { values, sheet } = await read('id,applicant\n7,"{""income"": ""$5"", ""pet"": 1}"', fields);
    expect([values, sheet.ignored]).toEqual([[{ applicant: { income: 5 } }], ['id', 'applicant.pet']]);
  });

  test('cannot give one field twice', async () => {
    const { problems } = await read('applicant.income,applicant\n7,"{""income"": 5}"', fields);
    expect(problems).toEqual(['2: `applicant.income` is given twice']);
  });

  test('match labels, and an exact name wins', async () => {
    const labelled = [{ name: 'pay', label: 'Net salary', type: { kind: 'number' } }];
    expect((await read('NET_SALARY\n1', labelled)).values).toEqual([{ pay: 1 }]);
    expect(await read('Pay,pay\n1,2', labelled)).toMatchObject({ values: [{ pay: 2 }], sheet: { ignored: ['Pay'] } });
  });

  test.each([
    ['a_b,a_b\n1,2', 'line 1: `a_b` is given twice'],
    ['A B\n1', '`A B` can mean `a_b` or `ab`'],
    ['amuont\n1', 'the closest name to `amuont` is `amount`'],
    ['\n\n', 'this is empty'],
    ['\u0000\u0001\u0002\u0003x', 'not a text file'],
    [Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0), 'save it as .xlsx'],
  ])('%j is refused as a whole', async (content, said) => {
    const tied = ['a_b', 'ab', 'amount'].map((name) => ({ name, type: { kind: 'number' } }));
    await expect(read(content, tied)).rejects.toThrow(said);
  });
});
