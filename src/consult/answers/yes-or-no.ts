import { quoted } from '../../data/values/cell-text.ts';
import { type AskedFact, stemsOf, wordingsOf } from '../facts/fact-names.ts';
import type { ParsedAnswer } from './parsed-answer.ts';

const oneOf = (list: string): string => `(?:${list.split(', ').join('|')})`;
const anyOf = (...lists: string[]): RegExp => new RegExp(`\\b${oneOf(lists.join(', '))}\\b`, 'i');

const YES = 'yes, yeah, yep, yup';
const SUBJECT = "(?:i|he|she|it|we|they|there)(?:'(?:s|m|re|ve|d))?";
const VERB = oneOf('am, is, are, was, were, do, does, did, have, has, had, can, could, will, would');
const CLAUSE = `${SUBJECT}(?: never)? (?:${VERB}(?:n't| not| never)?|can't|cannot|won't)`;

/** A yes or no, then a reason after punctuation or a pronoun. Without those, "no" may begin "no idea" or "no comment". */
const OPENING = new RegExp(
  `^(?:(${oneOf(YES)})|no|nope|nah)(?:$|\\s*[,.;:!–—]+\\s*|\\s+-\\s+|\\s+(?=(?:${SUBJECT}|because|never|not)\\b))(.*)$`,
  'is',
);
const BOTH = /^(yes|no)\W+((and|or)\W+)?(yes|no|maybe)\b/i;
/** These agree with the question, whichever way it is worded. */
const AGREES = /^(sure|correct|that('s| is) (right|correct|true))$/i;
const STRESSED = /^(of course|absolutely|definitely|certainly|indeed|not at all)( not)?$/i;
const STRESS = /\b(of course|absolutely|definitely|certainly|indeed|at all|completely|totally|really|because)\b/gi;
/** "He was" and "she hasn't" answer by repeating the question's verb. */
const SHORT = new RegExp(`^(?:${CLAUSE}|(?:${SUBJECT} )?not|never|none|not once|not ever)$`, 'i');
const STATEMENT = new RegExp(`^${CLAUSE} `, 'i');

const DENIAL = /\b(no|not|never|none|nobody|nothing|neither|nor|cannot|non)\b|n't\b/i;
/** Words that negate a question less plainly than "not" does. */
const IMPLIED_DENIAL = anyOf(
  'without, free, lack\\w*, fail\\w*, absent, missing, \\w{3,}less',
  'unpaid, unfit, unable, unknown, illegal, invalid, (?:un|dis|in|il|ir)\\w{3,}ble, (?:un(?!der)|dis)\\w{2,}ed',
);

/** Words that weaken a yes or no: doubt, a condition, a change of mind, or a remark on the question itself. */
const HEDGES = anyOf(
  'maybe, perhaps, probably, possibly, presumably, apparently, allegedly, supposedly, likely, unlikely, might, seems?, seemed',
  '(?<!\\d )may(?! \\d), think, thought, guess, suppose, believe, assume, hope, doubt, reckon, sure, unsure, certain, uncertain',
  'unclear, unknown, knows?, known, knowledge, aware, idea, clue, remember, recall, forget, forgot, tell, says?, said, n/a',
  'but, though, although, however, except, unless, if, or, either, depends, partly, partially, mostly, sometimes, almost, nearly',
  'sort of, kind of, not really, not quite, not exactly, mean, meant, wait, sorry, oops, actually, rather, correction, wrong',
  'mistake, kidding, joking, scratch, ignore, hold on, hang on, go back, undo, skip, next, comment, answer, question, understand',
  'please, thanks, thank you',
);
const OTHER_YES = anyOf(YES, 'true, right$, correct$');
const OTHER_NO = /\b(nope|nah|false)\b|\bno\b(?! \p{L})/iu;

/** How a sentence that gives a reason begins. */
const REASON = new RegExp(
  `^(?:${SUBJECT}|the|an?|my|his|her|our|their|this|all|both|no|not|never|none|nobody|nothing)\\b`,
  'i',
);
/** Words that suggest that nobody has checked, or that the answer holds only in part. */
const QUALIFIED = anyOf(
  'test\\w*, check\\w*, ask\\w*, confirm\\w*, verif\\w*, information, evidence',
  'yet, until, only, a little, a bit, slightly, barely, hardly',
);
const MAX_WORDS = 10;

/** Pairs that policies often ask about, where "Yes, he was sober" shows that the question was misread. */
const OPPOSITES = [
  ['intoxicated drunk drunken drinking drank tipsy inebriated', 'sober'],
  ['married', 'single divorced widowed'],
  ['alive', 'dead deceased'],
  ['adult', 'minor underage'],
  ['guilty convicted', 'innocent acquitted'],
  ['present', 'absent'],
  ['valid', 'expired'],
  ['approved accepted', 'refused rejected denied'],
  ['sick ill', 'healthy'],
].map((pair) => pair.map(stemsOf));

/** For a word of the question that has a known opposite: true if the reason uses it, false if it uses the opposite. */
function sideOf(said: readonly string[], own: readonly string[]): boolean | undefined {
  const isNegationOf = (a: string, b: string) => b.length > 3 && /^(un|non|in|il|ir|dis)$/.test(a.replace(b, ''));
  const fresh = said.filter((stem) => !own.includes(stem));
  if (fresh.some((a) => own.some((b) => isNegationOf(a, b) || isNegationOf(b, a)))) return false;
  for (const pair of OPPOSITES) {
    const [asked, given] = [own, said].map((stems) => pair.filter((side) => side.some((stem) => stems.includes(stem))));
    if (asked?.length === 1 && given?.length === 1) return asked[0] === given[0];
  }
  return undefined;
}

/** The answer that a reason gives by itself, if it only restates the question's own words or their opposite. */
function restatedBy(reason: string, label: string, ask: string, dropsDenial: boolean): boolean | undefined {
  const said = stemsOf(reason.replace(/n't\b|'\w+/gi, ' ')).filter((stem) => !DENIAL.test(stem));
  const [named, own] = [stemsOf(label), stemsOf(`${label} ${ask}`)];
  const repeats =
    SHORT.test(reason) || said.length === 0 || (named.length > 0 && named.every((stem) => said.includes(stem)));
  // "He had a claim" is made of the words of "Claim-free?", and says the opposite.
  const byOwnWords = said.every((stem) => own.includes(stem)) ? !dropsDenial : undefined;
  const side = sideOf(said, own) ?? (repeats || byOwnWords);
  return side === undefined ? undefined : side !== DENIAL.test(reason);
}

/**
 * Reads a yes or no in a person's own words, and gives undefined if there is neither. A reason that follows is not
 * understood, only searched for signs that it contradicts the first word. An answer that is neither clear nor clearly
 * ambiguous is marked for confirmation.
 */
export function readYesOrNo(text: string, asked: AskedFact): ParsedAnswer | undefined {
  const [label, ask] = wordingsOf(asked);
  const wording = `${label}\n${ask}`.replaceAll('’', "'");
  const [opening, yes, rest = text] = OPENING.exec(text.replace(/^(well|oh|um+|hm+),? /i, '')) ?? [];
  const reason = rest
    .replace(STRESS, ' ')
    .replace(/\s+/g, ' ')
    .replace(/^[ ,]+|[ ,]+$/g, '');
  const unclear = (why: string): ParsedAnswer => ({ problem: `${why}; answer just yes or no`, isAmbiguous: true });
  const ambiguous = unclear(`is not settled by ${quoted(text)}`);
  if (AGREES.test(text)) return { value: true };
  if (BOTH.test(text) && !opening) return ambiguous;

  const isShort = STRESSED.test(text) || SHORT.test(reason);
  const isLabel = STATEMENT.test(reason) && reason.replace(STATEMENT, '').toLowerCase() === label.toLowerCase();
  if (!opening && !isShort && !isLabel) return undefined;
  const denies = DENIAL.test(reason);
  const value = opening ? yes !== undefined : !denies;
  if (opening && (reason === '' || (value ? AGREES : /^(no|nope)$/i).test(reason))) return { value };
  if (rest.includes('?') || HEDGES.test(rest) || (value ? OTHER_NO : OTHER_YES).test(reason)) return ambiguous;
  // To "Was he not insured?", "No, he wasn't" agrees with the question that its first word denies.
  if (DENIAL.test(wording))
    return unclear(
      `is asked in the negative, so ${quoted(text)} can be read both ways, and yes would mean ${quoted(label)}`,
    );

  const toConfirm = { value, quote: text, unconfirmed: true } as const;
  const [implied] = IMPLIED_DENIAL.exec(wording) ?? [];
  const dropsDenial = implied !== undefined && !reason.toLowerCase().includes(implied.toLowerCase());
  if (dropsDenial && denies) {
    // "Never" answers "Has she left a loan unpaid?" with no, and "Claim-free?" with yes.
    const isAboutEvent = /^(has|have|had|did|does|do)\b/i.test(ask);
    if (!isShort || (/\b(never|none)\b/i.test(reason) && !isAboutEvent)) return value ? toConfirm : ambiguous;
  }
  const restated = restatedBy(reason, label, ask, dropsDenial);
  if (restated === !value) return ambiguous;
  if (isShort || isLabel) return { value };
  // "Yes, he could not…" and a "No, …" that ends in the question's own last word may both go against their first word.
  const mayContradict = value ? denies : !denies && stemsOf(reason).at(-1) === stemsOf(ask).at(-1);
  const isPlain =
    (restated === value || (REASON.test(reason) && !mayContradict)) &&
    reason.split(' ').length <= MAX_WORDS &&
    !/[\d\n.;]/.test(rest) &&
    !QUALIFIED.test(reason);
  return isPlain ? { value, quote: text } : toConfirm;
}
