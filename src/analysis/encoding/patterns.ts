/** The formula for `matches`, as a regular expression over the text without its letter case. */
import { BUILT_INS } from '../../kb/built-ins.ts';
import { NoValue } from '../../kb/errors.ts';
import { type PatternPart, parsePattern } from '../../kb/patterns.ts';
import { fold } from '../../kb/text.ts';
import { unlessThrown } from '../../util/catching.ts';
import { and, apply, eq, FALSE, foldedText, implies, isConstant, not, type Term, TRUE } from '../solver/terms.ts';
import { forEachOption } from './calculations.ts';
import type { CallEncoder } from './encoded-call.ts';
import { failsInEngine, scalarFromEngine } from './from-engine.ts';
import { valued } from './symbolic.ts';
import { LIGATURES, withSameCase } from './texts.ts';

const regex = (op: string, ...parts: Term[]): Term => apply('RegLan', op, parts);
const just = (text: string): Term => regex('str.to_re', foldedText(text));
const range = (low: string, high: string): Term => regex('re.range', foldedText(low), foldedText(high));
const sequence = (...parts: Term[]): Term => regex('re.++', just(''), just(''), ...parts);
const isIn = (text: Term, language: Term): Term => apply('Bool', 'str.in_re', [text, language]);

/**
 * `matched` follows from the folded text alone unless the pattern counts characters with `@` or `?`, since one character
 * may be several once it is folded. Then the text is sure to match if it is plain and fits, and can match only if it fits loosely.
 */
function foldedMatch(text: Term, pattern: readonly PatternPart[], standIn: () => Term): Term {
  const [letter, ascii, any] = [range('A', 'Z'), range('\0', '\x7f'), regex('as re.allchar RegLan')];
  const anything = regex('re.*', any);
  const fits = (widened: (one: Term) => Term) => {
    const signs: Record<string, Term> = {
      '#': range('0', '9'),
      '@': widened(letter),
      '?': widened(ascii),
      '*': anything,
    };
    const parts = pattern.map((part) => ('sign' in part ? (signs[part.sign] as Term) : just(fold(part.literal))));
    return isIn(text, sequence(...parts));
  };
  const strictly = fits((one) => one);
  if (!pattern.some((part) => 'sign' in part && '@?'.includes(part.sign))) return strictly;
  const matched = standIn();
  if (isConstant(matched) || matched.laws) return matched;
  const ligature = regex('re.union', ...LIGATURES.map(just));
  const accented = sequence(
    regex('re.opt', letter),
    regex('(_ re.loop 1 4)', regex('re.diff', any, ascii)),
    regex('re.opt', letter),
  );
  const loosely = fits((one) => regex('re.union', one, ligature, accented));
  const isPlain = and(isIn(text, regex('re.*', ascii)), not(isIn(text, sequence(anything, ligature, anything))));
  matched.laws = [implies(matched, loosely), implies(and(strictly, isPlain), matched)];
  matched.preferences = [eq(matched, strictly)];
  return matched;
}

export const matches: CallEncoder = (call) => {
  const { texts, args, spellings, exact } = call;
  return forEachOption(texts[1], spellings, (pattern) => {
    const own = { ...call, args: args.with(1, valued(pattern)) as typeof args };
    const [written] = pattern.options?.size === 1 ? pattern.options : [];
    const standIn = () => scalarFromEngine('Bool', exact ? 'matches_exactly' : 'matches', own);
    if (written === undefined)
      return { body: { kind: 'boolean', term: standIn() }, fails: failsInEngine('matches', own) };
    const parts = unlessThrown(NoValue, () => parsePattern(written));
    if (!parts) return { body: { kind: 'boolean', term: FALSE }, fails: TRUE };
    const inAnyCase = () => scalarFromEngine('Bool', 'matches', { ...own, calculation: BUILT_INS.matches.values });
    const words = parts
      .map((part) => ('literal' in part ? part.literal : '\n'))
      .join('')
      .split('\n');
    const term = withSameCase(foldedMatch(texts[0].term, parts, inAnyCase), 'matches', own, words);
    return { body: { kind: 'boolean', term } };
  });
};
