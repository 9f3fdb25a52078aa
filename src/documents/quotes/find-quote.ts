import { cached, memoize } from '../../util/cache.ts';
import { pushTo } from '../../util/collections.ts';

/** Offsets in a policy's text. */
export interface TextRange {
  start: number;
  end: number;
}

// Markdown's emphasis, and characters that cannot be seen.
const IGNORED = /[*_`\\\u00ad\u200b-\u200f\u2060\ufeff]/;

function plainForm(character: string): string {
  if (IGNORED.test(character)) return '';
  if (/[\s|]/.test(character)) return ' ';
  if (/["“”„«»‘’‚′]/.test(character)) return "'";
  if (/[\u2010-\u2015\u2212]/.test(character)) return '-';
  return character.normalize('NFKD').toLowerCase();
}

const formOf = memoize(plainForm);

// Words that are struck out are not part of the policy.
const withoutStruckText = (text: string): string => text.replace(/~~[^~\n]+~~/g, (struck) => ' '.repeat(struck.length));

/** The text as it is compared. */
const normalise = (text: string): string =>
  withoutStruckText(text)
    .replace(/[^a-z\d .,]/gu, formOf)
    .replace(/ {2,}/g, ' ');

/** For each code unit of the normalised text, the offset that it came from. */
function originsOf(text: string): number[] {
  const origins: number[] = [];
  let offset = 0;
  let last = '';
  for (const character of withoutStruckText(text)) {
    for (const unit of formOf(character).split('')) {
      if (unit !== ' ' || last !== ' ') origins.push(offset);
      last = unit;
    }
    offset += character.length;
  }
  return origins;
}

// Only scripts that put spaces between words have word boundaries to respect.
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
  readonly #normalised: string;
  #origins: number[] | undefined;
  /** The offsets of each word in the normalised text. */
  readonly #words = new Map<string, number[]>();
  readonly #known = new Map<string, boolean>();
  readonly #places = new Map<string, readonly TextRange[]>();

  constructor(text: string) {
    this.#text = text;
    this.#normalised = normalise(text);
    for (const word of this.#normalised.matchAll(/[^ ]+/g)) pushTo(this.#words, word[0], word.index);
  }

  has(quote: string): boolean {
    return cached(this.#known, quote, () => !this.#matches(normalise(quote).trim()).next().done);
  }

  findAll(quote: string): TextRange[] {
    return cached(this.#places, quote, () => this.#search(quote)).map((range) => ({ ...range }));
  }

  #search(quote: string): TextRange[] {
    const wanted = normalise(quote).trim();
    return [...this.#matches(wanted)].map((at) => {
      const last = this.#originOf(at + wanted.length - 1);
      return { start: this.#originOf(at), end: last + ((this.#text.codePointAt(last) ?? 0) > 0xffff ? 2 : 1) };
    });
  }

  /** A match must not start or end within a word or number, or "over 500" would still be found in "over 5000". */
  *#matches(wanted: string): Generator<number> {
    if (!/[\p{L}\p{N}]/u.test(wanted)) return;
    for (const at of this.#occurrences(wanted))
      if (!this.#cutsWord(at) && !this.#cutsWord(at + wanted.length)) yield at;
  }

  /** Looks only where the quote's rarest inner word stands, since a long policy may have thousands of quotes. */
  *#occurrences(wanted: string): Generator<number> {
    const text = this.#normalised;
    const [rarest] = [...wanted.matchAll(/(?<= )[^ ]+(?= )/g)]
      .map(({ 0: word, index }) => ({ index, offsets: this.#words.get(word) ?? [] }))
      .sort((a, b) => a.offsets.length - b.offsets.length);
    if (!rarest) for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1)) yield at;
    else
      for (const offset of rarest.offsets)
        if (offset >= rarest.index && text.startsWith(wanted, offset - rarest.index)) yield offset - rarest.index;
  }

  #originOf(at: number): number {
    this.#origins ??= originsOf(this.#text);
    return this.#origins[at] ?? 0;
  }

  #cutsWord(at: number): boolean {
    WITHIN_WORD.lastIndex = at;
    if (!WITHIN_WORD.test(this.#normalised)) return false;
    if (!/^ \d/.test(this.#normalised.slice(at, at + 2))) return true;
    // A space between digits groups thousands only if it is one space, not the edge of a line or a cell.
    const origin = this.#originOf(at);
    return /^[^\S\n\t]\d/.test(this.#text.slice(origin, origin + 2));
  }
}
