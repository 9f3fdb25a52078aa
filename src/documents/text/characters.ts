export const UNREADABLE = '\ufffd';

const pairs = (from: string, to: string): Map<string, string> =>
  new Map([...from].map((one, at) => [one, to.charAt(at)]));

const SUPERSCRIPTS = pairs('0123456789+-−(),', '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾,');

/** Writes a superscript. In ordinary digits, 10³ would be 103, and 500 with footnote 1 would be 5001. */
export function superscript(text: string): string {
  const core = text.trim();
  if (/^(st|nd|rd|th|er|re|e|o|[^\p{L}\d]*)$/u.test(core)) return text;
  const small = [...core].map((character) => SUPERSCRIPTS.get(character));
  return text.replace(core, () => (small.includes(undefined) ? `^(${core})` : small.join('')));
}

/** Maps Latin-1 characters to the Symbol font's glyphs at the same codes. Digits and most punctuation are the same. */
const SYMBOL = pairs(
  '-abcdelmpqrstDSW\xa0\xa3\xa5\xac\xae\xb0\xb1\xb3\xb4\xb7\xb8\xb9\xbb\xd6\xde\xe5',
  '−αβχδελμπθρστΔΣΩ€≤∞←→°±≥×•÷≠≈√⇒∑',
);
const WINGDINGS = pairs('lnoq\x9f\xa7\xa8\xd8\xe0\xe8\xfb\xfc\xfd\xfe', '●■☐☐•▪☐➢→→✗✓☒☑');

export const isSymbolFont = (font: string): boolean => /^(symbol(mt)?|w[ei][bn]g?dings.*)$/i.test(font);

/** Symbol fonts put signs such as ≤ at the codes of other characters, or at those plus F000. */
export function symbolAt(code: number, font: string): string {
  const plain = String.fromCharCode(code & 0xff);
  if (plain === ' ') return plain;
  if (/^wingdings(-regular)?$/i.test(font)) return WINGDINGS.get(plain) ?? UNREADABLE;
  // Word's two usual bullets keep their codes when another font stands in for theirs.
  if (!/^symbol/i.test(font)) return /[\xb7\xa7]/.test(plain) ? '•' : UNREADABLE;
  return SYMBOL.get(plain) ?? (/[\d!#%&()+,./:;<=>?[\]]/.test(plain) ? plain : UNREADABLE);
}

/** Spells out ligatures and symbols. Full normalisation would also flatten m² and ½. */
export const decodeSymbols = (text: string, font: string): string =>
  text
    .replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize('NFKC'))
    .replace(/[\uf020-\uf0ff]/g, (symbol) => symbolAt(symbol.charCodeAt(0), font))
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/(?![\t\n\r])[\p{Co}\p{Cc}]/gu, UNREADABLE);

export const singleSpaced = (text: string): string => text.replace(/\s+/g, ' ').trim();
