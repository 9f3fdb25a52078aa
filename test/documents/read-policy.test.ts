import { expect, test } from 'vitest';
import { readPolicy } from '../../src/documents/read-policy.ts';
import { HornbookError } from '../../src/kb/errors.ts';
import { docx, paragraph, pdf, zip } from './documents.ts';

const bytes = (text: string) => Buffer.from(text, 'latin1');
const oldOffice = (part: string) =>
  Buffer.concat([bytes('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1'), Buffer.from(part, 'utf16le')]);
const word = docx(paragraph('The limit is 500.'), {}, 0);
const printed = await pdf([{ texts: [['The limit is 500.', 50, 200]] }]);
const locked = await pdf([{}], ({ context }) => {
  const entry = context.obj({
    Filter: 'Standard',
    V: 1,
    R: 2,
    P: -4,
    O: 'Owner'.padEnd(65, 'x'),
    U: 'User'.padEnd(65, 'x'),
  });
  context.trailerInfo.Encrypt = context.register(entry);
}).then((file) =>
  bytes(
    Buffer.from(file)
      .toString('latin1')
      .replace(/\/(Owner|User)x+/g, `<${'ab'.repeat(32)}>`),
  ),
);

test.each([
  ['Windows line ends', Buffer.from('Fee: €5\r\nNo more.\r\n')],
  ['old Mac line ends', Buffer.from('Fee: €5\rNo more.\r')],
  ['UTF-16', Buffer.from('\ufeffFee: €5\r\nNo more.\r\n', 'utf16le')],
])('text is read from %s', async (_, file) => {
  expect((await readPolicy('policy.txt', file)).text).toBe('Fee: €5\nNo more.\n');
});

test('text in an older encoding is read only when that is named', async () => {
  const file = bytes('Fee: \x805\n');
  await expect(readPolicy('policy.txt', file)).rejects.toThrow('--encoding');
  expect(await readPolicy('policy.txt', file, 'windows-1252')).toEqual({ text: 'Fee: €5\n', notes: [] });
});

test('the content decides how a file is read, and the bytes are left as they were', async () => {
  for (const file of [word, printed, printed, bytes('The limit is 500.\n')]) {
    expect(await readPolicy('policy.doc', file)).toEqual({ text: 'The limit is 500.\n', notes: [] });
  }
});

test.each([
  ['is empty', bytes('')],
  ['is empty', bytes(' \r\n')],
  ['old Word file', oldOffice('WordDocument')],
  ['document is encrypted', oldOffice('EncryptedPackage')],
  ['PDF is encrypted', locked],
  ['spreadsheet', oldOffice('Workbook')],
  [
    'spreadsheet',
    zip({ '_rels/.rels': '<a><Relationship Type="x/officeDocument" Target="b.xml"/></a>', 'b.xml': '<workbook/>' }),
  ],
  ['Rich Text', bytes('{\\rtf1 Hello}')],
  ['OpenDocument', zip({ mimetype: 'application/vnd.oasis.opendocument.text' })],
  ['an archive', zip({ 'policy.txt': 'Hello' })],
  ['a picture', bytes('\x89PNG\r\n')],
  ['a web page', bytes('<!DOCTYPE html><p>Hello')],
  ['not a text file', bytes('\x01\x02\x03')],
  ['damaged', word.subarray(0, 300)],
  ['damaged', bytes(Buffer.from(word).toString('latin1').replace('is 500', 'is 900'))],
  ['damaged', docx('<w:p>'.repeat(5000))],
  ['damaged', printed.subarray(0, 500)],
  ['damaged', bytes('%PDF-1.7\nnothing\n%%EOF')],
  ['has no text', docx(paragraph('<w:r><w:drawing/></w:r>'))],
])('a file that cannot be read is refused with its cause: %s', async (cause, file) => {
  const error = await readPolicy('policy.docx', file).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(HornbookError);
  expect(error.message).toMatch(new RegExp(`^policy\\.docx: .*${cause}.*; `));
});

test.each([
  [60 * 2 ** 20, 'more than 50 MB'],
  [10, 'damaged'],
])('a Word file is unpacked no further than it declares (%i bytes)', async (size, cause) => {
  const file = Buffer.from(docx(paragraph(Array.from({ length: 50_000 }, (_, at) => at).join(' '))));
  file.writeUInt32LE(size, file.lastIndexOf('PK\x01\x02') + 24);
  await expect(readPolicy('policy.docx', file)).rejects.toThrow(cause);
});
