/** Recognises ranges, comparisons and lists as people write them in a cell, such as "18 to 64" or "over 65". */

/** A template for a test. Each of `values`, still as the person wrote it, goes between two of `words`. */
export interface Phrase {
  words: string[];
  values: string[];
  isRange?: true;
}

/** The ways in which a sheet says that any value will do. */
export const ANY = /^([-–—*]|any|anything|all|otherwise|else)?$/i;

const COMPARISONS: [RegExp, string][] = [
  [/^(?:>=|=>|≥|(?:at least|from|since|on or after|min\.?|minimum|no less than) )\s*(.+)$/i, '>='],
  [/^(?:<=|=<|≤|(?:at most|up to|on or before|max\.?|maximum|no more than) )\s*(.+)$/i, '<='],
  [/^(?:!=|<>|≠)\s*(.+)$/, '!='],
  [/^(?:>|(?:over|above|after|(?:more|greater|older) than) )\s*(.+)$/i, '>'],
  [/^(?:<|(?:under|below|before|(?:less|fewer|younger) than) )\s*(.+)$/i, '<'],
  [/^(.+?)(?:\s*\+| (?:or|and) (?:more|over|above|older|up|later|higher))$/i, '>='],
  [/^(.+?) (?:or|and) (?:less|fewer|under|below|younger|earlier|lower)$/i, '<='],
];

function comparison(text: string): Phrase | undefined {
  for (const [pattern, sign] of COMPARISONS) {
    const value = pattern.exec(text)?.[1];
    if (value) return { words: [`${sign} `, ''], values: [value] };
  }
  return undefined;
}

function range(text: string, isNumber: boolean): Phrase | undefined {
  const [, opens, from, to, closes] = /^([[(\]])\s*(.+?)\s*\.\.\s*(.+?)\s*([\])[])$/.exec(text) ?? [];
  if (from && to) {
    const words = [opens === '[' ? '>= ' : '> ', closes === ']' ? ' and <= ' : ' and < ', ''];
    return { words, values: [from, to], isRange: true };
  }
  const [, low, high] =
    /^between (.+?) and (.+)$/i.exec(text) ??
    /^(?:from )?(.+?)(?: to | - |\s*(?:\.{2,3}|[–—…])\s*)(.+)$/i.exec(text) ??
    // Dates have hyphens of their own.
    (isNumber ? /^(-?[^-]+?)\s*-\s*([^-]+)$/.exec(text) : null) ??
    [];
  if (!low || !high) return undefined;
  const shared = high.endsWith('%') && /^[\d.,]+$/.test(low) ? '%' : '';
  return { words: ['between ', ' and ', ''], values: [low + shared, high], isRange: true };
}

/** The ways in which a text could be a comparison or a range of numbers or dates. */
export function rangesAndComparisons(text: string, isNumber: boolean): Phrase[] {
  const [, left, right] = /^(.+?)(?:,? and |\s*&\s*|,? (?=[<>≤≥]))(.+)$/i.exec(text) ?? [];
  const [low, high] = left && right ? [comparison(left), comparison(right)] : [];
  const both = low &&
    high && { words: [`${low.words[0]}`, ` and ${high.words[0]}`, ''], values: [...low.values, ...high.values] };
  return [both, range(text, isNumber), comparison(text)].filter((phrase) => phrase !== undefined);
}

/** The ways in which a text could be a list, perhaps after `not`. A single comma between digits is part of a number. */
export function alternatives(text: string): Phrase[] {
  const [, not, rest = ''] = /^((?:not|except|other than)\s+|(?:!=|<>|≠)\s*)?(.*)$/is.exec(text) ?? [];
  const cuts = [[rest], rest.split(/\s*(?:;|,(?!\d)|(?<!\d),)\s*(?:or\s+)?|\s+or\s+/i)];
  if (/^\d+(,\d+){2,}$/.test(rest)) cuts.push(rest.split(','));
  return cuts
    .filter((values, at) => (at === 0 ? not : values.length > 1) && values.every(Boolean))
    .map((values) => ({ words: [not ? 'not ' : '', ...values.slice(1).map(() => ', '), ''], values }));
}

/** The text read as a list of values, if it may be one. Quotes inside it show that it is one text, commas included. */
export const asList = (text: string): Phrase | undefined =>
  /["“”]/.test(text) ? undefined : alternatives(text).at(-1);

/** Whether a text has a digit and no letter, as a number or a date in digits does. */
export const isNumeric = (text: string): boolean => /^\P{L}*\d\P{L}*$/u.test(text);

export const fillPhrase = ({ words }: Phrase, values: readonly string[]): string =>
  words.map((word, at) => word + (values[at] ?? '')).join('');
