import { expect, test } from 'vitest';
import { readPolicy } from '../../src/documents/read-policy.ts';
import { docx, paragraph, run } from './documents.ts';

const read = (body: string[], parts?: Record<string, string>) => readPolicy('policy.docx', docx(body.join(''), parts));

const level = (at: number, format: string, text: string, more = '') =>
  `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/>${more}</w:lvl>`;
const list = (id: number, more = '') => `<w:num w:numId="${id}"><w:abstractNumId w:val="0"/>${more}</w:num>`;
const inList = (at: number, id = 1) => `<w:numPr><w:ilvl w:val="${at}"/><w:numId w:val="${id}"/></w:numPr>`;
const numbering = `<w:abstractNum w:abstractNumId="0">${level(0, 'upperRoman', '%1.')}${level(1, 'decimal', '%1.%2', '<w:isLgl/>')}
  ${level(2, 'lowerLetter', '(%3)')}${level(3, 'bullet', '\uf0b7')}</w:abstractNum>${list(1)}${list(2)}
  ${list(3, '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride>')}`;

test('automatic numbers read as Word shows them', async () => {
  const items = [[0], [1], [2], [2], [3], [1], [2], [0, 2], [1], [0, 3], [0, 3]];
  const { text } = await read(
    items.map(([at = 0, id]) => paragraph('Pay.', inList(at, id))),
    { numbering },
  );
  expect(text.replaceAll(' Pay.', '').split('\n')).toEqual([
    'I.',
    '   1.1',
    '      (a)',
    '      (b)',
    '         -',
    '   1.2',
    '      (a)',
    'II.',
    '   2.1',
    'IX.',
    'X.',
    '',
  ]);
});

test('a style gives headings and numbers, but a sentence in a heading style stays a clause', async () => {
  const styles = `<w:style w:styleId="Kop1"><w:name w:val="heading 1"/><w:pPr>${inList(0)}</w:pPr></w:style>
    <w:style w:styleId="Own"><w:basedOn w:val="Kop1"/><w:pPr>${inList(1)}<w:outlineLvl w:val="1"/></w:pPr></w:style>`;
  const body = [
    paragraph('Fees', '<w:pStyle w:val="Kop1"/>'),
    paragraph('The hirer pays *all* fees [net].', '<w:pStyle w:val="Own"/>'),
    paragraph(run('Late payment', '<w:b/>')),
    paragraph(run('No refund after 30 days', '<w:b/>')),
  ];
  expect((await read(body, { numbering, styles })).text).toBe(
    '# I. Fees\n\n1.1 The hirer pays *all* fees [net].\n\n## Late payment\n\nNo refund after 30 days\n',
  );
});

test('tracked changes read as accepted, and a deleted item gives up its number', async () => {
  const gone = '<w:del><w:r><w:delText>30</w:delText></w:r></w:del>';
  const { text, notes } = await read(
    [
      paragraph(gone, `${inList(0)}<w:rPr><w:del/></w:rPr>`),
      paragraph(`${run('Within ')}${gone}<w:ins>${run('14')}</w:ins>${run(' days.')}`, inList(0)),
    ],
    { numbering },
  );
  expect(text).toBe('I. Within 14 days.\n');
  expect(notes).toEqual([expect.stringContaining('tracked changes')]);
});

test('a merged cell is repeated wherever it reaches', async () => {
  const cell = (text: string, more = '') =>
    `<w:tc><w:tcPr>${more}</w:tcPr>${text
      .split('/')
      .map((one) => paragraph(one))
      .join('')}</w:tc>`;
  const rows = [
    cell('Zone') + cell('Day') + cell('Night'),
    cell('North', '<w:vMerge w:val="restart"/>') + cell('10/200') + cell('a|b'),
    cell('', '<w:vMerge/>') + cell('Free', '<w:gridSpan w:val="2"/>'),
  ];
  expect((await read([`<w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join('')}</w:tbl>`])).text).toBe(
    '| Zone | Day | Night |\n|---|---|---|\n| North | 10; 200 | a¦b |\n| North | Free | Free |\n',
  );
});

test('a footnote follows its paragraph', async () => {
  const body = [paragraph(`${run('Up to 500')}<w:r><w:footnoteReference w:id="7"/></w:r>`), paragraph('No more.')];
  const { text } = await read(body, { footnotes: `<w:footnote w:id="7">${paragraph('Before tax.')}</w:footnote>` });
  expect(text).toBe('Up to 500[^1]\n\n[^1]: Before tax.\n\nNo more.\n');
});

test('footnotes keep the numbers that Word shows', async () => {
  const mark = (id: number, more = '') => `<w:r><w:footnoteReference ${more} w:id="${id}"/></w:r>`;
  const body = [
    paragraph(`${run('Fees')}${mark(1, 'w:customMarkFollows="1"')}${run('* and tolls.')}${mark(2)}`),
    '<w:sectPr><w:footnotePr><w:numStart w:val="5"/></w:footnotePr></w:sectPr>',
  ];
  const footnotes = ['See note 5.', 'Net.'].map(
    (text, at) => `<w:footnote w:id="${at + 1}">${paragraph(text)}</w:footnote>`,
  );
  expect((await read(body, { footnotes: footnotes.join('') })).text).toBe(
    'Fees[^m1]* and tolls.[^5]\n\n[^m1]: See note 5.\n\n[^5]: Net.\n',
  );
});

const field = (type: string) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
const box = `<w:txbxContent>${paragraph('Boxed.')}</w:txbxContent>`;

test.each([
  [run('10') + run('3', '<w:vertAlign w:val="superscript"/>'), '10³', undefined],
  [`<w:r><w:sym w:font="Symbol" w:char="F0A3"/></w:r>${run('5')}`, '≤5', undefined],
  [run('³', '<w:rFonts w:ascii="Symbol"/>') + run('5'), '≥5', undefined],
  [`${field('begin')}${run('REF x')}${field('separate')}${run('3.2')}${field('end')}`, '3.2', undefined],
  [`<m:oMath><m:f><m:num>${run('1')}</m:num><m:den>${run('a+b')}</m:den></m:f></m:oMath>`, '(1/(a+b))', 'Equations'],
  [run('10 ', '<w:strike/>') + run('5'), '~~10~~ 5', 'struck out'],
  [run('Seen') + run('unseen', '<w:vanish/>'), 'Seen', 'Hidden text'],
  [`${run('See')}<w:r><w:drawing/></w:r>`, 'See', 'Pictures'],
  [`${run('See')}<w:r><w:commentReference/></w:r>`, 'See', 'Comments'],
  ['<w:r><w:sym w:font="Webdings" w:char="F021"/></w:r>', '\ufffd', 'symbols'],
  [
    `<w:r><mc:AlternateContent><mc:Choice><w:drawing>${box}</w:drawing></mc:Choice><mc:Fallback><w:pict>${box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>`,
    'Boxed.',
    'text box',
  ],
])('case %# keeps its meaning, or has a note', async (content, text, note) => {
  expect(await read([paragraph(content)])).toEqual({
    text: `${text}\n`,
    notes: note ? [expect.stringContaining(note)] : [],
  });
});

test('the words of a footer are given in a note', async () => {
  const { notes } = await read([paragraph('Pay 5.')], { footer: paragraph('Amounts exclude tax') });
  expect(notes).toEqual(['Headers and footers were left out: “Amounts exclude tax”.']);
});

test.each([
  ['', 'Monthly'],
  ['<w:default w:val="1"/>', 'Yearly'],
  ['<w:result w:val="0"/><w:default w:val="1"/>', 'Monthly'],
  ['<w:result w:val="7"/><w:default w:val="1"/>', 'Yearly'],
])('a drop-down list with %j shows %s', async (choice, shown) => {
  const entries = `<w:ddList>${choice}<w:listEntry w:val="Monthly"/><w:listEntry w:val="Yearly"/></w:ddList>`;
  const begin = `<w:r><w:fldChar w:fldCharType="begin"><w:ffData>${entries}</w:ffData></w:fldChar></w:r>`;
  expect((await read([paragraph(begin + field('end'))])).text).toBe(`${shown}\n`);
});

test('text that two styles both hide is seen, unless it is hidden by hand', async () => {
  const styles = ['Note', 'Aside'].map((id) => `<w:style w:styleId="${id}"><w:rPr><w:vanish/></w:rPr></w:style>`);
  const aside = '<w:rStyle w:val="Aside"/>';
  const runs = run('Once. ') + run('Twice.', aside) + run(' By hand.', `${aside}<w:vanish/>`);
  expect((await read([paragraph(runs, '<w:pStyle w:val="Note"/>')], { styles: styles.join('') })).text).toBe(
    'Twice.\n',
  );
});

test('an indent means the same with a unit as without', async () => {
  const textWith = async (...indents: string[]) => {
    const items = ['(a) Adults pay.', '(i) Members pay less.', 'They show a card.'];
    return (await read(items.map((item, at) => paragraph(item, `<w:ind w:start="${indents[at]}"/>`)))).text;
  };
  const nested = await textWith('720', '1440', '1440');
  expect(nested).not.toBe(await textWith('0', '0', '0'));
  expect(await textWith('36pt', '1in', '25.4mm')).toBe(nested);
});
