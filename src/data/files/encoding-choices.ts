import { decodeLoosely, looksBinary } from './encodings.ts';

/** The encodings that the studio offers, the likeliest first. */
export const ENCODING_LABELS = {
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1257': 'Baltic',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-1258': 'Vietnamese',
  'windows-874': 'Thai',
  macintosh: 'Western European (Mac)',
  'iso-8859-15': 'Western European (ISO)',
  'iso-8859-2': 'Central European (ISO)',
  shift_jis: 'Japanese',
  gb18030: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  'euc-kr': 'Korean',
  'utf-16le': 'Unicode (UTF-16)',
  'utf-16be': 'Unicode (UTF-16, big-endian)',
} as const;

export type OfferedEncoding = keyof typeof ENCODING_LABELS;

export const OFFERED_ENCODINGS = Object.keys(ENCODING_LABELS) as [OfferedEncoding, ...OfferedEncoding[]];

/** A few lines of a file as each encoding would read them. One in which it is no text at all is left out. */
export type Previews = Partial<Record<OfferedEncoding, string[]>>;

const PREVIEW_LINES = 4;

/** A character beyond ASCII, with the words around it. Only there do the encodings differ. */
const NON_ASCII_IN_CONTEXT = /[^\r\n]{0,30}[^\p{ASCII}][^\r\n]{0,50}/gu;

export function previewsOf(piece: Uint8Array): Previews {
  const previews: Previews = {};
  for (const encoding of OFFERED_ENCODINGS) {
    // Almost any bytes decode as UTF-16, but real UTF-16 has a zero byte in every space, digit and line end.
    if (encoding.startsWith('utf-16') && !piece.includes(0)) continue;
    const text = decodeLoosely(piece, encoding);
    if (looksBinary(text)) continue;
    const lines = text.match(NON_ASCII_IN_CONTEXT) ?? text.match(/[^\r\n]{1,80}/g) ?? [];
    previews[encoding] = [...new Set(lines)].slice(0, PREVIEW_LINES).map((line) => line.trim());
  }
  return previews;
}
