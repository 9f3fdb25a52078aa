import { shortened } from '../../data/values/cell-text.ts';
import { pathText } from '../../data/values/names.ts';
import { QuoteFinder } from '../../documents/quotes/find-quote.ts';
import { type FactPath, findFact } from '../../engine/facts/fact-paths.ts';
import { HornbookError } from '../../kb/errors.ts';
import { isRecord, type Json } from '../../kb/json.ts';
import { pastLimit } from '../../kb/limits.ts';
import type { Field } from '../../kb/model.ts';
import { type AnswerOptions, answerOptionsFor, parseNamedFact, readAnswer } from '../answers/answers.ts';
import { currencyAround } from '../answers/money.ts';
import { factsNamed, isWithinItemLimit } from '../facts/fact-names.ts';
import { isListOfRecords } from '../facts/fact-set.ts';
import { isItem } from '../facts/list-items.ts';
import type { ExtractedFact } from '../prompts/extract-facts.ts';
import { statesCount, statesValue, whyUnreadable } from './evidence.ts';

/**
 * A model's claim, once checked. `quote` is copied from the text, and is empty if the claimed words are not in it.
 * `count` is set on the items that a stated count implies.
 */
export type CheckedFact = { quote: string } & (
  | { is: 'stated'; path: FactPath; value: Json; claim?: ExtractedFact; count?: number }
  | { is: 'unknown'; path: FactPath }
  /** `isInText` marks a value that is really written there, but cannot be taken as it is. */
  | { is: 'rejected'; path: FactPath | undefined; claim: ExtractedFact; reason: string; isInText: boolean }
);

const MAX_CLAIMS = 1000;

const CALLS_IT_UNKNOWN =
  /\b(unknown|unclear|unsure|uncertain|no (idea|clue)|(nobody|no one) knows|not (yet )?(known|sure|certain|stated|checked|been checked)|(do(es)?(n['’]?t| not)|can['’]?t|cannot) (know|remember|recall)|to be (checked|confirmed))\b/i;

export const callsItUnknown = (words: string): boolean => CALLS_IT_UNKNOWN.test(words);

/** How much of the text on either side of a quote can still change what it says. */
const MARGIN = 30;

/** Checks what a model claims about one section of a text against the inputs' types and the text itself. */
export function checkClaims(
  claims: readonly ExtractedFact[],
  text: string,
  whole: string,
  inputs: readonly Field[],
  answerOptions: AnswerOptions,
): CheckedFact[] {
  if (claims.length > MAX_CLAIMS) throw new HornbookError(pastLimit('the text', MAX_CLAIMS, 'facts'));
  const finder = new QuoteFinder(text);
  const checked = claims.flatMap((claim): CheckedFact | CheckedFact[] => {
    const [path, rival] = factsNamed(inputs, claim.fact);
    const places = finder.findAll(claim.quote);
    const [first] = places;
    const quote = text.slice(first?.start, first?.end ?? 0);
    const rejected = (reason: string, isInText = false) => ({
      is: 'rejected' as const,
      path,
      claim,
      quote,
      reason,
      isInText,
    });
    if (!path || rival || !isWithinItemLimit(path) || isItem(path))
      return { ...rejected('the rules have no such fact'), path: undefined };
    const { type } = path.field;
    const answer = readAnswer(claim.value, path.field, answerOptions);
    if ('unknown' in answer) return { is: 'unknown', path, quote };
    if (!first)
      return rejected(
        claim.quote.trim() ? `the text does not say “${shortened(claim.quote, 200)}”` : 'no words were quoted for it',
      );
    if ('problem' in answer) return rejected(`it ${answer.problem}`, new QuoteFinder(quote).has(claim.value));
    const count = 'count' in answer ? answer.count : 0;
    const value = 'count' in answer ? [] : answer.value;
    const hasParts =
      (type.kind === 'record' && value !== null) || (isListOfRecords(type) && Array.isArray(value) && value.length > 0);
    // Each field needs a quote of its own.
    if (hasParts && !(isRecord(value) && Object.keys(value).length === 0))
      return rejected('it was not given part by part');
    if (callsItUnknown(quote) && !callsItUnknown(claim.value) && count === 0) return { is: 'unknown', path, quote };
    const evidence = places.map(({ start, end }) => {
      const [before, after] = [text.slice(Math.max(start - MARGIN, 0), start), text.slice(end, end + MARGIN)];
      return { quote, before, after, whole };
    });
    const ownReading = answerOptionsFor(path.field, answerOptions);
    const isStated = evidence.some((each) =>
      count > 0 ? statesCount(count, each, answerOptions) : statesValue(value, claim.value, type, each, ownReading),
    );
    if (!isStated) {
      const problem = evidence[0] && whyUnreadable(value, type, evidence[0], ownReading);
      const reason = `“${shortened(quote, 200)}” does not state that value`;
      return problem ? rejected(`${reason} beyond doubt: it ${problem}`, true) : rejected(reason);
    }
    if (count === 0) {
      // Extend the quote to the currency beside it, even if the model left that out.
      const [before, after] = [text.slice(0, first.start), text.slice(first.end, first.end + MARGIN)];
      const { lead = 0, trail = 0 } =
        (type.kind === 'number' && currencyAround(/^\d/.test(quote) ? before : '', /\d$/.test(quote) ? after : '')) ||
        {};
      return { is: 'stated', path, claim, value, quote: text.slice(first.start - lead, first.end + trail) };
    }
    return Array.from({ length: count }, (_, at) => findFact(inputs, pathText([...path.steps, at]))).flatMap((item) =>
      item ? { is: 'stated' as const, path: item, value: {}, quote, count } : [],
    );
  });
  const unknown = new Set(checked.flatMap((each) => (each.is === 'unknown' ? pathText(each.path.steps) : [])));
  return checked.map((each) => {
    if (each.is !== 'stated' || !each.claim || !unknown.has(pathText(each.path.steps))) return each;
    return { ...each, is: 'rejected', claim: each.claim, reason: 'it was also read as unknown', isInText: true };
  });
}

/** Without a model, the lines of a form can still be read. */
export const claimsInForm = (text: string, inputs: readonly Field[]): ExtractedFact[] =>
  text.split('\n').flatMap((line) => {
    const named = parseNamedFact(line, inputs, /\s*[:=\t]\s*/g);
    return named ? { quote: named.quote, fact: pathText(named.path.steps), value: named.written } : [];
  });
