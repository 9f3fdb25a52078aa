/** A test in the language, with a gap between each two of its words for a value that is still as a person wrote it. */
export interface Phrase {
  words: string[];
  values: string[];
  isRange?: true;
}

/** The ways in which a sheet says that any value will do. */
export const ANY = /^([-–—*]|any|anything|all|otherwise|else)?$/i;

const BEFORE: [RegExp, string][] = [
  [/^(?:>=|=>|≥|(?:at least|from|since|on or after|min\.?|minimum|no less than) )\s*(.+)$/i, '>='],
  [/^(?:<=|=<|≤|(?:at most|up to|on or before|max\.?|maximum|no more than) )\s*(.+)$/i, '<='],
  [/^(?:!=|<>|≠)\s*(.+)$/, '!='],
  [/^(?:>|(?:over|above|after|(?:more|greater|older) than) )\s*(.+)$/i, '>'],
  [/^(?:<|(?:under|below|before|(?:less|fewer|younger) than) )\s*(.+)$/i, '<'],
  [/^(.+?)(?:\s*\+| (?:or|and) (?:more|over|above|older|up|later|higher))$/i, '>='],
  [/^(.+?) (?:or|and) (?:less|fewer|under|below|younger|earlier|lower)$/i, '<='],
];

function comparison(text: string): Phrase | undefined {
  for (const [pattern, sign] of BEFORE) {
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
export function orderings(text: string, isNumber: boolean): Phrase[] {
  const [, left, right] = /^(.+?)(?:,? and |\s*&\s*|,? (?=[<>≤≥]))(.+)$/i.exec(text) ?? [];
  const [low, high] = left && right ? [comparison(left), comparison(right)] : [];
  const both = low &&
    high && { words: [`${low.words[0]}`, ` and ${high.words[0]}`, ''], values: [...low.values, ...high.values] };
  return [both, range(text, isNumber), comparison(text)].filter((phrase) => phrase !== undefined);
}

/** One value or several, perhaps after `not`. A comma between digits is a number's own, unless there are more. */
export function alternatives(text: string): Phrase[] {
  const [, not, rest = ''] = /^((?:not|except|other than)\s+|(?:!=|<>|≠)\s*)?(.*)$/is.exec(text) ?? [];
  const cuts = [[rest], rest.split(/\s*(?:;|,(?!\d)|(?<!\d),)\s*(?:or\s+)?|\s+or\s+/i)];
  if (/^\d+(,\d+){2,}$/.test(rest)) cuts.push(rest.split(','));
  return cuts
    .filter((values, at) => (at === 0 ? not : values.length > 1) && values.every(Boolean))
    .map((values) => ({ words: [not ? 'not ' : '', ...values.slice(1).map(() => ', '), ''], values }));
}

export const filledIn = ({ words }: Phrase, values: readonly string[]): string =>
  words.map((word, at) => word + (values[at] ?? '')).join('');
