import { expect, test } from 'vitest';
import { readPolicy } from '../../src/documents/read-policy.ts';
import { docx, paragraph } from './documents.ts';

test('whichever byte of a Word file is changed, it is refused or reads the same', async () => {
  const level = '<w:lvl w:ilvl="0"><w:start w:val="7"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>';
  const numbering = `<w:abstractNum w:abstractNumId="0">${level}</w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`;
  const whole = docx(paragraph('The fee is 1234.', '<w:numPr><w:numId w:val="1"/></w:numPr>'), { numbering }, 0);
  const results = new Set();
  // The first four bytes say that it is a Word file at all.
  for (let at = 4; at < whole.length; at++) {
    const reading = readPolicy('policy.docx', whole.with(at, whole[at] ^ 16));
    results.add(await reading.then(({ text }) => text).catch(({ name }) => name));
  }
  expect(results).toEqual(new Set(['7. The fee is 1234.\n', 'HornbookError']));
});
