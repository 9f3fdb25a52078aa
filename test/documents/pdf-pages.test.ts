import {
  concatTransformationMatrix,
  drawObject,
  PDFName,
  type PDFPage,
  popGraphicsState,
  pushGraphicsState,
} from 'pdf-lib';
import { expect, test } from 'vitest';
import { clausesOf } from '../../src/documents/clauses/clauses.ts';
import { readPolicy } from '../../src/documents/read-policy.ts';
import { column, pdf, type Sheet, type Text } from './documents.ts';

const read = async (...sheets: Sheet[]) => readPolicy('policy.pdf', await pdf(sheets));
const written: Sheet = { texts: [['Members pay 5.', 50, 200]] };
const PROSE = column(
  50,
  120,
  'A member who brings a book back late pays a fine for each day,',
  'unless the library was closed on that day for a public holiday.',
);

/** A picture in black and white, as office scanners store it, which PDF.js cannot decode here. */
const faxed =
  (filter: string, isMask = true, [width, height] = [600, 800]) =>
  (page: PDFPage) => {
    const { context } = page.doc;
    const colours = isMask ? { ImageMask: true } : { ColorSpace: 'DeviceGray', BitsPerComponent: 1 };
    const picture = { Subtype: 'Image', Width: 200, Height: 80, Filter: filter, ...colours };
    const name = page.node.newXObject('Scan', context.register(context.stream(new Uint8Array(20).fill(255), picture)));
    const place = concatTransformationMatrix(width, 0, 0, height, 0, 0);
    page.pushOperators(pushGraphicsState(), place, drawObject(name), popGraphicsState());
  };

const outlined = (count: number) => (page: PDFPage) => {
  for (let at = 0; at < count; at++) {
    const shape = `M0 0 C0 -9 ${3 + (at % 5)} -9 ${3 + (at % 5)} 0 L1 -${8 + (at % 3)} Z`;
    page.drawSvgPath(shape, { x: 50 + (at % 50) * 9, y: 400 - Math.floor(at / 50) * 14, borderWidth: 0 });
  }
};

test.each<[string, Sheet]>([
  ['a fax', { draw: faxed('CCITTFaxDecode') }],
  ['a fax in grey', { draw: faxed('CCITTFaxDecode', false) }],
  ['JBIG2', { draw: faxed('JBIG2Decode') }],
  ['half a page', { draw: faxed('CCITTFaxDecode', true, [500, 250]) }],
  ['under a page number', { draw: faxed('CCITTFaxDecode'), texts: [['Page 2', 280, 780]] }],
  [
    'under a long stamp',
    { draw: faxed('JBIG2Decode'), texts: column(50, 20, 'Envelope 1234-5678 '.repeat(4), 'Filed by post '.repeat(5)) },
  ],
  ['letters as outlines', { draw: outlined(200) }],
  ['one line as outlines', { draw: outlined(30) }],
])('a scanned page is named: %s', async (_, sheet) => {
  expect((await read(written, sheet)).notes).toEqual([expect.stringContaining('scanned text on page 2 ')]);
  await expect(read(sheet)).rejects.toThrow('is a scan');
});

test('a page with nothing but the running header is named', async () => {
  const header: Text = ['Library rules', 50, 30];
  const sheets = [{ texts: [header, ...PROSE] }, { texts: [header] }, { texts: [header], draw: faxed('JBIG2Decode') }];
  expect((await read(...sheets)).notes).toEqual([
    expect.stringContaining('scanned text on page 3 '),
    expect.stringContaining('No text was found on page 2.'),
    expect.stringContaining('Library rules'),
  ]);
});

test('a picture that cannot be decoded is noted, and the lines drawn after it still count', async () => {
  const { text, notes } = await read({
    draw: faxed('CCITTFaxDecode', true, [200, 100]),
    texts: [...PROSE, ['Within 30 14 days.', 50, 200]],
    lines: [[92, 197, 104, 197]],
  });
  expect(text).toContain('Within ~~30~~ 14 days.');
  expect(notes[0]).toContain('Pictures on page 1 ');
});

test('a picture that is used as paint is noted', async () => {
  const draw = ({ doc: { context }, node }: PDFPage) => {
    const tile = {
      PatternType: 1,
      PaintType: 1,
      TilingType: 1,
      BBox: [0, 0, 99, 99],
      XStep: 99,
      YStep: 99,
      Resources: {},
    };
    const Tile = context.register(context.stream('99 0 0 99 0 0 cm BI /W 2 /H 1 /BPC 8 /CS /G ID ab EI', tile));
    node.normalizedEntries().Resources.set(PDFName.of('Pattern'), context.obj({ Tile }));
    node.addContentStream(context.register(context.stream('q /Pattern cs /Tile scn 0 0 99 99 re f Q')));
  };
  expect((await read({ texts: PROSE, draw })).notes).toEqual([expect.stringContaining('Pictures on page 1 ')]);
});

test('outlines among real text are noted, and a row of round marks is not', async () => {
  expect((await read({ texts: PROSE, draw: outlined(12) })).notes).toEqual([
    expect.stringContaining('shapes on page 1'),
  ]);
  const marks = (page: PDFPage) => {
    for (let at = 0; at < 20; at++) page.drawCircle({ x: 50 + at * 20, y: 300, size: 5 });
  };
  expect((await read({ texts: PROSE, draw: marks })).notes).toEqual([]);
});

test('no sentence is made from the two sides of a missing page', async () => {
  const { text } = await read(
    { texts: [['We pay in full for damage to the', 50, 700]] },
    { draw: faxed('CCITTFaxDecode') },
    { texts: [['bicycle of a guest.', 50, 100]] },
  );
  expect(clausesOf(text).map((clause) => clause.text)).toEqual([
    'We pay in full for damage to the',
    'bicycle of a guest.',
  ]);
});
