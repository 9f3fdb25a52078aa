import { read } from '@e965/xlsx';
import { expect, test } from 'vitest';
import { xlsxWriter } from '../../src/data/writing/xlsx-writer.ts';

const writerFor = (rowCount) => xlsxWriter(rowCount, { mark: 'point', isMarkKnown: false, dates: undefined });

function sheetOf(...rows) {
  const writer = writerFor(rows.length - 1);
  writer.write(rows);
  return read(writer.end()).Sheets.Decisions;
}

const HEADING = { text: 'n', kind: 'text' };

test('a number that no double can hold is written as text', () => {
  const zeros = '0'.repeat(400);
  const rows = [`1${zeros}`, `0.${zeros}1`, '1000'].map((text) => [{ text, kind: 'number' }]);
  expect(sheetOf([HEADING], ...rows)).toMatchObject({ A2: { t: 's' }, A3: { t: 's' }, A4: { t: 'n', v: 1000 } });
});

test('there is no column after XFD', () => {
  expect(sheetOf(Array(16_384).fill(HEADING)).XFD1.v).toBe('n');
  expect(() => sheetOf(Array(16_385).fill(HEADING))).toThrow('a workbook holds 16384 columns');
});

test('too many cells are refused at the headings, before any row is decided', () => {
  expect(() => writerFor(300_001).write([Array(10).fill(HEADING)])).toThrow(/3,000,000 cells.*write CSV/);
});

test('too much text is refused, and a text that is repeated counts once', () => {
  const rows = (textAt) => Array.from({ length: 1001 }, (_, at) => [{ text: textAt(at).padEnd(30_000), kind: 'text' }]);
  expect(() => writerFor(1000).write(rows(String))).toThrow('30,000,000 characters');
  expect(() => writerFor(1000).write(rows(() => 'same'))).not.toThrow();
});
