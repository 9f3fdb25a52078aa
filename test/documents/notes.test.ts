import { expect, test } from 'vitest';
import { folderWith } from '../cli/hornbook.ts';
import { docx, paragraph, pdf } from './documents.ts';

test('the command line names the pages without text, apart from the prompt', async () => {
  const { hornbook } = folderWith({
    'terms.pdf': await pdf([{ texts: [['Pay 5.', 50, 200]] }, { scanned: true }, {}]),
  });
  const { status, stdout, stderr } = hornbook('draft terms.pdf --out terms --print-prompt');
  expect(status).toBe(0);
  expect(stdout).toContain('Pay 5.');
  expect(stderr).toMatch(/^note: The scanned text on page 2 .*\nnote: No text was found on page 3\./);
});

test('a rule that quotes one line of a wrapped Word file still finds it', () => {
  const lines = ['A worker may take up to 5 days of', 'study leave in a year.'];
  const rules = (quote: string) =>
    `output days: number\nrule leave\n  source "terms.docx" "${quote}"\n  then days = 5\n`;
  const check = (quote: string) => {
    const files = { 'terms.docx': docx(lines.map((line) => paragraph(line)).join('')), 'leave.rules': rules(quote) };
    const { stdout, stderr } = folderWith(files).hornbook('check .');
    return stdout + stderr;
  };
  expect(check('up to 5 days of')).toMatch(/no problems/i);
  expect(check('up to 6 days of')).toContain('these words are not in');
});
