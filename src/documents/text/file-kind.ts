import { HornbookError } from '../../kb/errors.ts';
import { MAX_FILE_BYTES } from '../../kb/limits.ts';

const SAVE_AS = 'save it as .docx or PDF';

export const SPREADSHEET = 'this is a spreadsheet; paste its cells as text, or put them in a .docx as a table';
export const PRESENTATION = 'this is a presentation; save it as PDF, or paste its text';

/** The signatures of image formats, matched against the first bytes of a file. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the signatures hold them
const PICTURE = /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|BM.{4}\x00{4}|RIFF.{4}WEBP|.{4}ftyp(hei|mif|avi))/s;
const OLD_OFFICE = '\xd0\xcf\x11\xe0';

export function refuseIfHuge(name: string, size: number): void {
  if (size <= MAX_FILE_BYTES) return;
  throw new HornbookError(`${name}: this file is larger than 200 MB; save it without its pictures, or in parts`);
}

/** Recognises a file by its content, since files get renamed. A format that cannot be read is named in the error. */
export function kindOf(name: string, bytes: Uint8Array): 'pdf' | 'zip' | 'text' {
  refuseIfHuge(name, bytes.length);
  const refusal = (reason: string) => new HornbookError(`${name}: ${reason}`);
  const head = String.fromCharCode(...bytes.subarray(0, 1024));
  if (head.startsWith('PK\x03\x04') || head.startsWith('PK\x05\x06')) return 'zip';
  // Mail and web servers may put a few lines before a PDF, but a text may also mention the mark.
  if (head.startsWith('%PDF-') || /%PDF-\d\.\d\s+(%|\d+ \d+ obj)/.test(head)) return 'pdf';
  if (head.startsWith(OLD_OFFICE)) throw refusal(oldOfficeKind(bytes));
  if (head.startsWith('{\\rtf')) throw refusal(`this is a Rich Text (RTF) file; open it and ${SAVE_AS}`);
  if (PICTURE.test(head)) {
    throw refusal('this is a picture, not text; run text recognition (OCR) on it, or use the original document');
  }
  return 'text';
}

/** Office keeps its old formats, and encrypted files of its new ones, in one container. The parts' names tell which. */
function oldOfficeKind(bytes: Uint8Array): string {
  const names = new TextDecoder('utf-16le').decode(bytes);
  if (names.includes('EncryptedPackage')) {
    return 'this document is encrypted; open it with its password, and save a copy without one';
  }
  if (names.includes('WordDocument')) return `this is an old Word file (.doc); open it and ${SAVE_AS}`;
  if (names.includes('Workbook')) return SPREADSHEET;
  if (names.includes('PowerPoint Document')) return PRESENTATION;
  return `this is an old or damaged Office file; open it and ${SAVE_AS}`;
}
