import type { ReadingOptions } from '../cases/reading/options.ts';
import { readTyped } from '../cases/reading/typed-value.ts';
import { quoted } from '../cases/reading/written.ts';
import type { FactPath } from '../engine/fact-paths.ts';
import { Day, parseDay } from '../kb/dates.ts';
import type { Json } from '../kb/json.ts';
import type { Field, Type } from '../kb/model.ts';
import { sameText } from '../kb/text.ts';
import { isListOfRecords } from './fact-book.ts';
import { called, MOST_ITEMS, meantBy } from './naming.ts';

/** A problem reads on from the fact's label. `count` is how many items a list of records has. */
export type Answer = { value: Json } | { count: number } | { unknown: true } | { problem: string };

export interface Reading extends ReadingOptions {
  /** What "today" and "yesterday" are counted from. A document has none. */
  today?: string | undefined;
}

const DOES_NOT_KNOW =
  /^(|\?+|skip|pass|idk|dunno|unknown|unsure|unclear|tb[cd]|((i|we)('m| am| are)? )?(not sure|(have )?no (idea|clue)|(don'?t|do not|can'?t|cannot) (know|say|tell|remember)( yet)?)|not (yet )?(known|stated|given|specified|mentioned|provided))$/i;
const NOTHING = /^(none|no|nothing|null|\[\])$/i;
const SPOKEN: [RegExp, string][] = [
  [/^(yeah|yep|sure|correct|yes,? (i|he|she|it|we|they) (do|does|did|am|is|are|was|were|have|has))$/i, 'yes'],
  [/^(nope|never|none|no,? (never|(i|he|she|it|we|they) \w+( not|n't)))$/i, 'no'],
];

export const bare = (written: string): string =>
  written
    .replaceAll('’', "'")
    .trim()
    .replace(/[.!]+$/, '');

const PADDING = /\b(sorry|i'm afraid|really|honestly|actually|at all|exactly|that|it|um+|hm+|well)\b|,/gi;

function saysUnknown(written: string): boolean {
  const core = bare(written).replace(PADDING, ' ').replace(/\s+/g, ' ').trim();
  return core === '' ? bare(written) === '' : DOES_NOT_KNOW.test(core);
}

function readNumber(text: string, type: Type, reading: Reading): Answer {
  const [, whole, mark, rest] = /^(\D*[1-9]\d{0,2})([.,])(\d{3})\D*$/.exec(text) ?? [];
  if (!mark || reading.decimal) return readTyped(text, type, reading);
  // The questions are in English, where 3,000 is thousands. But many who answer them write that as 3.000.
  const [asPoint, asComma] = (['point', 'comma'] as const).map((decimal) => readTyped(text, type, { decimal })) as [
    Answer,
    Answer,
  ];
  if (mark === ',' || !('value' in asComma)) return asPoint;
  if (!('value' in asPoint)) return asComma;
  return { problem: `is ambiguous: write ${whole}${rest} for thousands, or ${whole}.${rest}0 for decimals` };
}

function readCount(text: string): Answer {
  if (/^\d+$/.test(text) && Number(text) <= MOST_ITEMS) return { count: Number(text) };
  return { problem: `is a list, so say first how many there are (up to ${MOST_ITEMS}), not ${quoted(text)}` };
}

function readItems(pieces: string[], type: Type, reading: Reading): Answer {
  const items = pieces.filter((piece) => piece.trim()).map((piece) => readAnswer(piece, type, reading));
  const values = items.flatMap((item) => ('value' in item ? [item.value] : []));
  if (values.length === items.length && values.length > 0) return { value: values };
  return items.find((item) => 'problem' in item) ?? { problem: 'needs a value for each of its items' };
}

function readValue(written: string, type: Type, reading: Reading): Answer {
  const text = bare(written);
  const isJson = /^[[{]/.test(text);
  if (type.kind === 'number') return readNumber(text, type, reading);
  if (type.kind === 'boolean') return readTyped(SPOKEN.find(([words]) => words.test(text))?.[1] ?? text, type);
  if (type.kind === 'record' && type.optional && !isJson) {
    const isThere = readValue(text, { kind: 'boolean' }, reading);
    return 'value' in isThere ? { value: isThere.value ? {} : null } : isThere;
  }
  if (type.kind === 'list' && NOTHING.test(text)) return { value: [] };
  if (isListOfRecords(type) && !isJson) return readCount(text);
  if (type.kind === 'list' && type.item.kind === 'number' && /^-?\d{1,3}(,[1-9]\d\d)+(\.\d+)?$/.test(text))
    return { problem: `is ambiguous: ${quoted(text)} can be one number or several; put a semicolon after each` };
  if (
    type.kind === 'list' &&
    !isJson &&
    (text.includes(';') || (type.item.kind === 'number' && /\d[.,]\d{3}/.test(text)))
  )
    return readItems(text.split(text.includes(';') ? ';' : /,\s+/), type.item, reading);
  const daysAgo = type.kind === 'date' ? ['today', 'yesterday'].indexOf(text.toLowerCase()) : -1;
  const today = parseDay(reading.today ?? '');
  if (today && daysAgo >= 0) return { value: String(new Day(today.count - daysAgo)) };
  // The stop after one word ends a sentence. After several, as in "Acme Inc.", it may belong to them.
  return readTyped(type.kind === 'text' && !type.choices && /[\s.]/.test(text) ? written : text, type, reading);
}

/** What a person typed for one fact. */
export function readAnswer(written: string, type: Type, reading: Reading): Answer {
  const inner = type.kind === 'list' ? type.item : type;
  const choices = (inner.kind === 'text' && inner.choices) || [];
  const choice = [written.trim(), bare(written)].find((words) => choices.some((each) => sameText(each, words)));
  if (choice !== undefined) return readTyped(choice, type, reading);
  if (saysUnknown(written)) return { unknown: true };
  const isNothing = type.kind === 'boolean' || type.kind === 'text' ? /^(none|null)$/i : NOTHING;
  if (type.optional && type.kind !== 'list' && isNothing.test(bare(written))) return { value: null };
  const answer = readValue(written, type, reading);
  const isBlank = 'value' in answer && answer.value === null && !type.optional;
  return isBlank
    ? { problem: `needs a value, not ${quoted(written.trim())}; you can also say “I don’t know”` }
    : answer;
}

export interface Named {
  path: FactPath;
  written: string;
  /** The words that said so. */
  quote: string;
  /** Only part of the label was given, so the user may have meant something else. */
  isGuess: boolean;
}

const OPENING = /^(?:[-*•]\s+|(?:actually|sorry|correction|no(?=,)|wait|oops|please|change|set|make)\b[\s,:]*)*/i;
const JOINT = /\s*[:=\t]\s*|\s+(?:is|are|was|were|to|should be|becomes)\s+/gi;

/** Reads "Salary: 1800" and "change my salary to 1800". A label may itself hold a colon, so every joint is tried. */
export function namedIn(clause: string, inputs: readonly Field[], joint = JOINT): Named | undefined {
  const quote = clause.trim();
  for (const text of new Set([quote, quote.replace(OPENING, '')])) {
    for (const { index, 0: mark } of [...text.slice(0, 300).matchAll(joint)].reverse()) {
      const name = text.slice(0, index);
      const [path, rival] = meantBy(inputs, name);
      if (path && !rival)
        return { path, written: text.slice(index + mark.length), quote, isGuess: called(inputs, name).length === 0 };
    }
  }
  return undefined;
}

/** Undefined unless every clause of the text names a fact and gives it a value. */
export function allNamedIn(text: string, inputs: readonly Field[]): Named[] | undefined {
  for (const between of [/[;\n]|,?\s+and\s+|,\s+/, /[;\n]/, /\n/]) {
    const named = text
      .split(between)
      .filter((clause) => clause.trim())
      .map((clause) => namedIn(clause, inputs));
    if (named.length > 0 && named.every((each) => each !== undefined)) return named;
  }
  return undefined;
}
