import { spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fileError } from '../../src/disk/file-error.ts';
import { decodeText, readTextFile, writeTextFile } from '../../src/disk/text-file.ts';
import { posix, scratch } from './scratch.ts';

const utf16le = (text: string) => Buffer.from(text, 'utf16le');
const fileWith = (content: string | Uint8Array) => join(scratch({ 'a.rules': content }), 'a.rules');

const ENCODINGS: [string, (text: string) => Buffer, string?][] = [
  ['UTF-8', (text) => Buffer.from(text)],
  ['marked UTF-8', (text) => Buffer.from(`\ufeff${text}`)],
  ['UTF-16 LE', utf16le, 'utf-16le'],
  ['marked UTF-16 LE', (text) => utf16le(`\ufeff${text}`)],
  ['UTF-16 BE', (text) => utf16le(text).swap16(), 'utf-16be'],
  ['marked UTF-16 BE', (text) => utf16le(`\ufeff${text}`).swap16()],
  ['Windows-1252', (text) => Buffer.from(text.replace('€', '\x80'), 'latin1'), 'windows-1252'],
];

describe.each(ENCODINGS)('%s', (_name, bytesOf, named = 'windows-1250') => {
  test.each(['\n', '\r\n', '\r'])('with line end %j is read plainly and written back as it was', async (end) => {
    const file = fileWith(bytesOf(`café${end}5 €${end}`));
    const read = await readTextFile(file, named);
    expect(read.text).toBe('café\n5 €\n');
    await writeTextFile(file, read.text.replace('5', '9'), read);
    expect(readFileSync(file)).toEqual(bytesOf(`café${end}9 €${end}`));
  });
});

test('an empty file is empty text', async () => {
  expect(await decodeText(new Uint8Array(), 'a')).toEqual({ text: '', encoding: 'utf-8', bom: false, lineEnd: '\n' });
});

test('of mixed line ends the commonest is kept', async () => {
  expect(await decodeText(Buffer.from('a\r\nb\nc\r\n'), 'a')).toMatchObject({ text: 'a\nb\nc\n', lineEnd: '\r\n' });
});

test.each([
  ['a Word document', [0x50, 0x4b, 3, 4, 20, 0, 6, 0, 8, 0]],
  ['a picture', [0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13]],
  ['UTF-32', [0xff, 0xfe, 0, 0, 0x61, 0, 0, 0]],
  ['marked UTF-8 that is damaged', [0xef, 0xbb, 0xbf, 0x61, 0xe9]],
  ['text in an encoding that is not named', [0x61, 0xe9]],
  ['UTF-16 without its mark', [0x61, 0, 0x62, 0]],
])('%s is refused by name', async (_name, bytes) => {
  await expect(decodeText(Uint8Array.from(bytes), 'odd.rules')).rejects.toThrow('odd.rules: this is not a text file');
});

test.each(['Łódź', 'Ã©'])('%s, which would not survive Windows-1252, moves the file to UTF-8', async (text) => {
  const file = fileWith(Buffer.from('café', 'latin1'));
  expect(await writeTextFile(file, text, await readTextFile(file, 'windows-1252'))).toMatchObject({
    encoding: 'utf-8',
  });
  expect((await readTextFile(file)).text).toBe(text);
});

test('whatever is written is read back the same', async () => {
  const file = fileWith('');
  const formats = fc.record({
    encoding: fc.constantFrom('utf-8', 'utf-16le', 'utf-16be', 'windows-1252'),
    bom: fc.boolean(),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  });
  const texts = fc.array(fc.string({ unit: 'grapheme' })).map((lines) => lines.join('\n'));
  const property = fc.asyncProperty(texts, formats, async (text, format) => {
    await writeTextFile(file, text, format);
    expect((await readTextFile(file, format.encoding)).text).toBe(text);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test.each(['\0', '\ud800'])('text holding %j is refused with its line, and the file is kept', async (character) => {
  const file = fileWith('old');
  await expect(writeTextFile(file, `fine\nnot ${character} fine`)).rejects.toThrow('line 2 holds a character');
  expect(readFileSync(file, 'utf8')).toBe('old');
});

test('a read-only file is not replaced', async () => {
  const file = fileWith('old');
  chmodSync(file, 0o444);
  await expect(writeTextFile(file, 'new')).rejects.toThrow('the file is read-only');
  expect(readFileSync(file, 'utf8')).toBe('old');
});

test.runIf(posix)('writing through a link keeps the link and the mode, and leaves nothing behind', async () => {
  const folder = scratch({ real: 'old' });
  chmodSync(join(folder, 'real'), 0o660);
  symlinkSync('real', join(folder, 'link'));
  await writeTextFile(join(folder, 'link'), 'new');
  expect(readFileSync(join(folder, 'real'), 'utf8')).toBe('new');
  expect(lstatSync(join(folder, 'link')).isSymbolicLink()).toBe(true);
  expect(statSync(join(folder, 'real')).mode & 0o777).toBe(0o660);
  expect(readdirSync(folder).sort()).toEqual(['link', 'real']);
});

test.runIf(posix).each([
  ['at once', "writeTextFile(file, 'x'.repeat(4e6))"],
  [
    'piece by piece',
    'writeAtomically(file, (async function* () { for (let at = 0; at < 9; at++) yield new Uint8Array(3e5); })())',
  ],
])('running out of room while writing %s says so and keeps the old file whole', (_, write) => {
  const folder = scratch({ 'a.rules': 'old' });
  const file = join(folder, 'a.rules');
  const script = `
    import { writeTextFile } from '${new URL('../../src/disk/text-file.ts', import.meta.url)}';
    import { writeAtomically } from '${new URL('../../src/disk/atomic-write.ts', import.meta.url)}';
    const file = process.argv[1];
    await ${write}.catch((error) => console.log(error.message));`;
  const node = [process.execPath, '--import=tsx', '--input-type=module', '-e', script, file];
  const { stdout } = spawnSync('sh', ['-c', 'ulimit -f 1000 && exec "$@"', 'sh', ...node], { encoding: 'utf8' });
  expect(stdout).toContain('larger than the disk allows');
  expect(readFileSync(file, 'utf8')).toBe('old');
  expect(readdirSync(folder)).toEqual(['a.rules']);
});

test('failures are worded for people', async () => {
  const folder = scratch();
  await expect(readTextFile(join(folder, 'gone'))).rejects.toThrow('gone: there is no such file or folder');
  await expect(readTextFile(folder)).rejects.toThrow('this is a folder, not a file');
  const full = Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
  expect(fileError('a.rules', full).message).toBe('a.rules: the disk is full; free some space and try again');
});
