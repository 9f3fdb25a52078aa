import { decode } from '../data/files/encodings.ts';
import { HornbookError } from '../kb/errors.ts';
import { pastLimit } from '../kb/limits.ts';
import { UNREADABLE } from './text/characters.ts';
import { kindOf } from './text/file-kind.ts';
import type { ReadPolicy } from './text/notes.ts';

/** About 1,500 pages. */
const MAX_CHARACTERS = 5_000_000;

/** Rejects with a `HornbookError` that names the file and says what is wrong with it. */
export async function readPolicy(name: string, bytes: Uint8Array, encoding?: string): Promise<ReadPolicy> {
  const read = await readByKind(name, bytes, encoding);
  if (read.text.length <= MAX_CHARACTERS) return read;
  throw new HornbookError(`${name}: ${pastLimit('its text', MAX_CHARACTERS, 'characters')}; use it in parts`);
}

async function readByKind(name: string, bytes: Uint8Array, encoding?: string): Promise<ReadPolicy> {
  const kind = kindOf(name, bytes);
  if (kind === 'pdf') return (await import('./pdf/read-pdf.ts')).readPdf(name, bytes);
  if (kind === 'zip') return (await import('./word/read-docx.ts')).readDocx(name, bytes);
  return readText(name, decode(bytes, name, encoding).text);
}

function readText(name: string, decoded: string): ReadPolicy {
  // Old DOS programs end a file with Ctrl-Z, and joined files have a byte order mark in the middle.
  const text = decoded.replace(/\r+\n?|[\v\f\u0085\u2028\u2029]/g, lineEnds).replace(/\ufeff|\cZ$/g, '');
  if (text.trim() === '') throw new HornbookError(`${name}: this file is empty; choose the file that holds the text`);
  if (/^\s*(<\?xml|<!doctype html|<html|MIME-Version:)/i.test(text)) {
    throw new HornbookError(`${name}: this is a web page or XML; save it as .docx or PDF, or paste its text`);
  }
  const lost = `Some characters were lost before the file was saved. They show as ${UNREADABLE}.`;
  return { text, notes: text.includes(UNREADABLE) ? [lost] : [] };
}

/** A file that was converted to Windows line ends twice has two returns before each line feed. */
const lineEnds = (found: string): string => (found.endsWith('\n') ? '\n' : '\n'.repeat(found.length));
