// Reads what a person types as the value of a fact, without a model.
import { quoted } from '../../data/values/cell-text.ts';
import { readTyped, type TypedOptions } from '../../data/values/typed-value.ts';
import type { FactPath } from '../../engine/facts/fact-paths.ts';
import { Day, parseDay } from '../../kb/dates.ts';
import type { Field, Type } from '../../kb/model.ts';
import { sameText } from '../../kb/text.ts';
import { itemOrSelf } from '../../kb/types.ts';
import { type AskedFact, factsMatching, factsNamed, MAX_ITEMS, wordingsOf } from '../facts/fact-names.ts';
import { currenciesIn } from './money.ts';
import { readNumberAnswer } from './number-answers.ts';
import type { ParsedAnswer } from './parsed-answer.ts';
import { readYesOrNo } from './yes-or-no.ts';

export interface AnswerOptions extends TypedOptions {
  /** The date for "today" and "yesterday". Unset for a document, and for a consultation from another day. */
  today?: string | undefined;
}

const DOES_NOT_KNOW =
  /^(|\?+|skip|pass|idk|dunno|unknown|unsure|uncertain|unclear|tb[cd]|(who|nobody|no[ -]one) knows|(hard|impossible|no way) to (say|tell|know)|((i|we)('m|'ve| am| are)? )?(not (sure|certain)|unsure|forg[eo]t|(have )?no (idea|clue)|(don'?t|do not|can'?t|cannot) (know|say|tell|remember|recall))( yet)?|not (yet )?(known|stated|given|specified|mentioned|provided))$/i;
const NOTHING = /^((no, )?(there (is|are|was|were) )?none|no|nothing|null|\[\])$/i;
const HAS_NONE =
  /^(no, )?((i|he|she|it|we|they|there|that) )?((do|does|did)(n'?t| not) have|(ha(s|ve)(n'?t| not) got)|(is|are|was|were)(n'?t| not)) (one|any)$|^(no, )?(i|he|she|it|we|they|there|that) (has|have|had|is|are|was|were) none$/i;
const DENIES = /^(?!.*\d)(?:[Nn]o(?:pe)?$|.*(?:n't |\b[Nn]ot? ))/s;
/** What a short sentence puts before its one value, as in "It was on 30 June 2025". */
const LEAD_IN =
  /^(?:(?:i|he|she|it|we|they|there|that)(?:'s|'m|'re| am| is| are| was| were| have| has| had) )?(?:(?:just|only|exactly) )?/i;

export const trimAnswer = (written: string): string =>
  written
    .replaceAll('’', "'")
    .trim()
    .replace(/(?<![.!])[.!]+$/, '');

const FILLER_WORDS = /\b(sorry|i'm afraid|really|honestly|actually|at all|exactly|that|it|um+|hm+|well)\b|,/gi;

function saysUnknown(written: string): boolean {
  const core = trimAnswer(written).replace(FILLER_WORDS, ' ').replace(/\s+/g, ' ').trim();
  return core === '' ? trimAnswer(written) === '' : DOES_NOT_KNOW.test(core);
}

function readCount(text: string, asked: AskedFact): ParsedAnswer {
  const type: Type = { kind: 'number', whole: true, min: '0', max: String(MAX_ITEMS) };
  // "90.00" and "€90" are the amount of an item, given too early.
  const read =
    /^[\p{L}\d -]+$/u.test(text) &&
    !/\b[A-Z]{3}\b ?\d|\d ?[A-Z]{3}\b/.test(text) &&
    readNumberAnswer(text, type, asked, {});
  if (read && 'value' in read && typeof read.value === 'number') return { count: read.value };
  if (read && 'isAmbiguous' in read) return read;
  return { problem: `is a list, so say first how many there are (up to ${MAX_ITEMS}), not ${quoted(text)}` };
}

function readItems(pieces: string[], item: AskedFact, options: AnswerOptions): ParsedAnswer {
  const items = pieces.filter((piece) => piece.trim()).map((piece) => readAnswer(piece, item, options));
  const values = items.flatMap((each) => ('value' in each && !each.unconfirmed ? [each.value] : []));
  const named = pieces.map(currenciesIn).filter((codes) => item.type.kind === 'number' && codes.length > 0);
  if (named[0]?.every((code) => named.some((codes) => !codes.includes(code))))
    return { problem: 'holds amounts in several currencies; convert them to one' };
  if (values.length === items.length && values.length > 0) return { value: values };
  return items.find((each) => 'problem' in each) ?? { problem: 'needs a value for each of its items' };
}

function readList(text: string, asked: AskedFact, item: Type, options: AnswerOptions): ParsedAnswer {
  if (NOTHING.test(text)) return { value: [] };
  if (item.kind === 'record') {
    const afterYes = text.slice(0, LONGEST_ANSWER).replace(/^yes[,:]? /i, '');
    return readCount(afterYes.replace(LEAD_IN, ''), asked);
  }
  if (item.kind === 'number' && /^-?\d{1,3}(,[1-9]\d\d)+(\.\d+)?$/.test(text))
    return { problem: `is ambiguous: ${quoted(text)} can be one number or several; put a semicolon after each` };
  if (text.includes(';') || (item.kind === 'number' && /\d[.,]\d{3}/.test(text)))
    return readItems(text.split(text.includes(';') ? ';' : /,\s+/), { type: item }, options);
  return readTyped(text, asked.type, options);
}

const WRITE_IT_OUT = 'write the date in full, like 30 June 2025';

function readDay(text: string, type: Type, options: AnswerOptions): ParsedAnswer {
  const daysAgo = ['today', 'yesterday'].indexOf(text.toLowerCase());
  if (daysAgo < 0) {
    const read = readTyped(text.replace(/^on (the )?/i, ''), type, options);
    return 'problem' in read && read.settledBy === 'dates' ? { problem: `${read.problem}; ${WRITE_IT_OUT}` } : read;
  }
  const today = parseDay(options.today ?? '');
  if (today) return { value: String(new Day(today.count - daysAgo)) };
  return { problem: `cannot be ${quoted(text)}, which may be counted from another day; ${WRITE_IT_OUT}` };
}

/** A longer text is read as a story, whatever it begins with. */
const LONGEST_ANSWER = 500;

function readValue(written: string, asked: AskedFact, options: AnswerOptions): ParsedAnswer {
  const { type } = asked;
  const text = trimAnswer(written);
  const value = text.replace(LEAD_IN, '');
  if (/^[[{]/.test(text) && type.kind !== 'text') return readTyped(text, type, options);
  if (text.length > LONGEST_ANSWER && type.kind !== 'list' && type.kind !== 'text')
    return { problem: `needs a short answer, not ${quoted(text)}` };
  if (type.kind === 'number') return readNumberAnswer(value, type, asked, options);
  if (type.kind === 'date') return readDay(value, type, options);
  if (type.kind === 'boolean') return readYesOrNo(text, asked) ?? readTyped(text, type);
  if (type.kind === 'list') return readList(text, asked, type.item, options);
  if (type.kind === 'record' && type.optional) {
    const isThere = readValue(text, { ...asked, type: { kind: 'boolean' } }, options);
    return 'value' in isThere ? { ...isThere, value: isThere.value ? {} : null } : isThere;
  }
  // A full stop after one word ends the sentence. After several, as in "Acme Inc.", it may be part of the value.
  return readTyped(type.kind === 'text' && !type.choices && /[\s.]/.test(text) ? written : text, type, options);
}

/** Adds the fact's name, label and question, since any of them may give its unit, as "What percentage…?" does. */
export const answerOptionsFor = (asked: AskedFact, options: AnswerOptions): AnswerOptions =>
  asked.name === undefined ? options : { ...options, field: { name: asked.name, label: wordingsOf(asked).join(' ') } };

/** Reads what a person typed as the value of one fact. */
export function readAnswer(written: string, asked: AskedFact, options: AnswerOptions): ParsedAnswer {
  const { type } = asked;
  const inner = itemOrSelf(type);
  const choices = (inner.kind === 'text' && inner.choices) || [];
  const text = trimAnswer(written);
  const inSentence = text.replace(LEAD_IN, '');
  const choice = [written.trim(), text, inSentence, inSentence.replace(/^an? /i, '')].find((words) =>
    choices.some((each) => sameText(each, words)),
  );
  if (choice !== undefined) return readTyped(choice, type, options);
  if (saysUnknown(written)) return { unknown: true };
  const isNothing = type.kind === 'boolean' || type.kind === 'text' ? /^(none|null)$/i : NOTHING;
  if (type.optional && type.kind !== 'list' && isNothing.test(text)) return { value: null };
  if (type.optional && type.kind !== 'list' && type.kind !== 'boolean' && HAS_NONE.test(text)) return { value: null };
  // Words that deny a code would be kept as the code, and two items would seem to share it.
  if (type.optional && type.kind === 'text' && type.exact && !type.choices && DENIES.test(text))
    return {
      problem: `is a code, so ${quoted(written.trim())} is not taken as one; give the code alone, or say “none” if there is none`,
      isAmbiguous: true,
    };
  if (/^nan$/i.test(text) && (inner.kind !== 'text' || inner.choices)) {
    const orNone = type.optional || type.kind === 'list' ? '“none” if there is none, or ' : '';
    return {
      problem: `cannot be NaN, which may stand for a failed calculation; give its value, or say ${orNone}“I don’t know”`,
      isAmbiguous: true,
    };
  }
  const answer = readValue(written, asked, answerOptionsFor(asked, options));
  const isBlank = 'value' in answer && answer.value === null && !type.optional;
  return isBlank
    ? { problem: `needs a value, not ${quoted(written.trim())}; you can also say “I don’t know”` }
    : answer;
}

interface NamedFact {
  path: FactPath;
  written: string;
  /** The clause that named the fact. */
  quote: string;
  /** Only part of the label was given, so the user may have meant something else. */
  isGuess: boolean;
}

const OPENING = /^(?:[-*•]\s+|(?:actually|sorry|correction|no(?=,)|wait|oops|please|change|set|make)\b[\s,:]*)*/i;
const SEPARATOR = /\s*[:=\t]\s*|\s+(?:is|are|was|were|to|should be|becomes)\s+/gi;

/** Reads "Salary: 1800" and "change my salary to 1800". A label may itself hold a colon, so every separator is tried. */
export function parseNamedFact(clause: string, inputs: readonly Field[], separator = SEPARATOR): NamedFact | undefined {
  const quote = clause.trim();
  const found = [...new Set([quote, quote.replace(OPENING, '')])].flatMap((text) =>
    [...text.slice(0, 300).matchAll(separator)].reverse().flatMap(({ index, 0: mark }) => {
      const name = text.slice(0, index);
      const [path, rival] = factsMatching(inputs, name);
      const written = text.slice(index + mark.length);
      return path && !rival ? { path, written, quote, isGuess: factsNamed(inputs, name).length === 0 } : [];
    }),
  );
  return found.find(({ isGuess }) => !isGuess) ?? found[0];
}

/** Undefined unless every clause of the text names a fact and gives it a value. */
export function parseNamedFacts(text: string, inputs: readonly Field[]): NamedFact[] | undefined {
  for (const between of [/[;\n]|,?(?<!\s)\s+and\s+|,\s+/, /[;\n]/, /\n/]) {
    const named = text
      .split(between)
      .filter((clause) => clause.trim())
      .map((clause) => parseNamedFact(clause, inputs));
    if (named.length > 0 && named.every((each) => each !== undefined)) return named;
  }
  return undefined;
}
