/** Offsets in a policy's text. */
export interface Range {
  start: number;
  end: number;
}

// Markdown's emphasis, and characters that cannot be seen.
const UNSEEN = /[*_`\\\u00ad\u200b-\u200f\u2060\ufeff]/;

function plainForm(character: string): string {
  if (UNSEEN.test(character)) return '';
  if (/[\s|]/.test(character)) return ' ';
  if (/["“”„«»‘’‚′]/.test(character)) return "'";
  if (/[\u2010-\u2015\u2212]/.test(character)) return '-';
  return character.normalize('NFKD').toLowerCase();
}

/** The text as it is compared, and for each of its units the offset that it came from. */
function flattened(text: string): { flat: string; origins: number[] } {
  const forms = new Map<string, string>();
  const parts: string[] = [];
  const origins: number[] = [];
  let offset = 0;
  // Words that are struck out are no longer the policy's.
  for (const character of text.replace(/~~[^~\n]+~~/g, (struck) => ' '.repeat(struck.length))) {
    const form = forms.get(character) ?? plainForm(character);
    forms.set(character, form);
    if (form !== '' && (form !== ' ' || (parts.length > 0 && parts.at(-1) !== ' '))) {
      parts.push(form);
      for (let unit = 0; unit < form.length; unit++) origins.push(offset);
    }
    offset += character.length;
  }
  return { flat: parts.join(''), origins };
}

// Scripts that put no spaces between words have no edges to respect.
const LETTER = '[\\p{sc=Latin}\\p{sc=Greek}\\p{sc=Cyrillic}\\p{M}\\d]';
const WITHIN_WORD = new RegExp(
  [
    `(?<=${LETTER})(?=${LETTER})`,
    // "non-refundable" and "twenty-five" are one word each.
    '(?<=[a-z])(?=-[a-z])|(?<=[a-z]-)(?=[a-z])',
    '(?<=\\d)(?=[.,]\\d| \\d{3}\\b| ?%| (?:hundred|thousand|million|billion))',
    '(?<=\\d[.,]|(?:^| )\\.)(?=\\d)',
  ].join('|'),
  'uy',
);

/** Finds quotes in a policy. Line breaks, letter case, emphasis and the style of quotation marks and dashes may differ. */
export class QuoteFinder {
  readonly #text: string;
  readonly #flat: string;
  readonly #origins: number[];

  constructor(text: string) {
    this.#text = text;
    ({ flat: this.#flat, origins: this.#origins } = flattened(text));
  }

  /** Every place. A quote never starts or ends within a word or number, or "over 500" would outlive a change to 5000. */
  findAll(quote: string): Range[] {
    const wanted = flattened(quote).flat.trim();
    const found: Range[] = [];
    if (!/[\p{L}\p{N}]/u.test(wanted)) return found;
    for (let at = this.#flat.indexOf(wanted); at >= 0; at = this.#flat.indexOf(wanted, at + 1)) {
      if (this.#cutsWord(at) || this.#cutsWord(at + wanted.length)) continue;
      const last = this.#origins[at + wanted.length - 1] ?? 0;
      found.push({ start: this.#origins[at] ?? 0, end: last + ((this.#text.codePointAt(last) ?? 0) > 0xffff ? 2 : 1) });
    }
    return found;
  }

  #cutsWord(at: number): boolean {
    WITHIN_WORD.lastIndex = at;
    if (!WITHIN_WORD.test(this.#flat)) return false;
    // A space between digits groups thousands only if it is one space, not the edge of a line or a cell.
    const origin = this.#origins[at] ?? 0;
    return !/^ \d/.test(this.#flat.slice(at, at + 2)) || /^[^\S\n\t]\d/.test(this.#text.slice(origin, origin + 2));
  }
}
