import { expect, test } from 'vitest';
import { lineBatches } from '../../src/data/files/lines.ts';
import { FEES, folderWith } from './hornbook.ts';

const rowsOf = (text) => text.trimEnd().split('\n').map(JSON.parse);

test('decides each line, in order', () => {
  const lines = Array.from({ length: 20_000 }, (_, at) => JSON.stringify({ age: at % 36, member: true }));
  const { status, stdout } = folderWith({ 'a.rules': FEES }).hornbook('run a.rules --each -', lines.join('\n'));
  expect(status).toBe(0);
  expect(rowsOf(stdout).map(({ values }) => values.fee)).toEqual(lines.map((_, at) => (at % 36 < 18 ? 0 : 5)));
});

test('a bad line is reported by number and keeps its place, and the rest go on', () => {
  const rows = '{"age": 1, "id": 1}\n\n{"age": -1}\n{oops\n[1]\n{"age": 2, "id": 2}\n';
  const { hornbook, read } = folderWith({ 'a.rules': FEES, 'rows.jsonl': rows });
  const { status, stderr } = hornbook('run a.rules --each rows.jsonl --out out.jsonl');
  expect(status).toBe(2);
  expect(rowsOf(read('out.jsonl')).map((row) => row.line ?? row.values)).toEqual([{ fee: 0 }, 3, 4, 5, { fee: 0 }]);
  expect(stderr).toContain('rows.jsonl, line 3: `age` must be');
  expect(stderr.match(/`id` is not an input/g)).toHaveLength(1);
});

test('a conflict on any line exits 1', () => {
  const { hornbook } = folderWith({ 'a.rules': 'n > 1 -> x = 1\nn > 2 -> x = 2' });
  expect(hornbook('run a.rules --each -', '{"n": 2}\n{"n": 3}').status).toBe(1);
});

test('never writes over the file that it reads, nor over earlier results when it cannot read', () => {
  const { hornbook, read } = folderWith({ 'a.rules': FEES, 'rows.jsonl': '{}', 'zip.jsonl': 'PK\u0003\u0004' });
  expect(hornbook('run a.rules --each rows.jsonl --out ./rows.jsonl').status).toBe(2);
  expect(hornbook('run a.rules --each zip.jsonl --out rows.jsonl').status).toBe(2);
  expect(read('rows.jsonl')).toBe('{}');
});

const TEXT = '{"é": 1}\r\n\r\n€\rlast';
test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a byte order mark', Buffer.from(`\uFEFF${TEXT}`)],
  ['UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ['big-endian UTF-16 without a mark', Buffer.from(TEXT, 'utf16le').swap16(), 'utf-16be'],
  ['Windows-1252', Buffer.from(TEXT.replace('€', '\x80'), 'latin1'), 'windows-1252'],
  ['UTF-8, though another encoding is named', Buffer.from(TEXT), 'windows-1252'],
])('lines in %s are the same however the bytes arrive', async (_, bytes, encoding = undefined) => {
  for (const size of [2, 3, 1000]) {
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
      bytes.subarray(at * size, (at + 1) * size),
    );
    const lines = [];
    for await (const batch of lineBatches({ name: 'rows', open: () => chunks, encoding })) lines.push(...batch);
    expect(lines).toEqual(['{"é": 1}', '', '€', 'last']);
  }
});
