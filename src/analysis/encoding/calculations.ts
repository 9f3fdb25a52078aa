import { attempt, CALCULATIONS } from '../../kb/calculations.ts';
import type { TimeUnit } from '../../kb/model.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import { absolute, floorOf, isWhole, minus, negated, over, plus, times } from '../solver/arithmetic.ts';
import {
  allOf,
  and,
  anyOf,
  apply,
  eq,
  FALSE,
  foldedText,
  ite,
  le,
  not,
  opaque,
  or,
  type Term,
  TRUE,
  ZERO,
} from '../solver/terms.ts';
import { civilOf, dateFrom, dayIn, shifted, unitsBetween } from './calendar.ts';
import { approximately, arePlaces, modulo, rounded } from './numbers.ts';
import { noteGrowth, power } from './powers.ts';
import { mayBeOutOfRange, numberOfTerm, withRoundingError } from './precision.ts';
import type { Spellings } from './spellings.ts';
import {
  type Alternative,
  type Body,
  byValue,
  choose,
  NONE,
  type Scalar,
  type Sym,
  symOf,
  type TextBody,
  termIn,
} from './symbolic.ts';
import { joinTexts, lengthOfText } from './texts.ts';
import { lengthOf } from './unseen.ts';

export type CalculationName = keyof typeof CALCULATIONS;

/** What a calculation gives for values that are all there, and when it has no result. */
export interface EncodedResult {
  body: Body;
  fails?: Term;
}

const MOST_COMBINATIONS = 2000;

const asNumber = (term: Term, fails = FALSE): EncodedResult => ({ body: { kind: 'number', term }, fails });
const asMoment = (sym: Sym): Scalar => ({
  kind: sym.body.kind === 'datetime' ? 'datetime' : 'date',
  term: termIn(sym),
});
const asText = ({ body }: Sym): TextBody =>
  body.kind === 'text' ? body : { kind: 'text', term: foldedText(''), spelling: ZERO };

export function extreme(name: 'min' | 'max', a: Term, b: Term): Term {
  return ite(name === 'min' ? le(a, b) : le(b, a), a, b);
}

export function shift(op: '+' | '-', unit: TimeUnit, moment: Sym, amount: Sym): EncodedResult {
  const { result, exists } = shifted(asMoment(moment), op === '+' ? termIn(amount) : negated(termIn(amount)), unit);
  return { body: result, fails: not(and(isWhole(termIn(amount)), exists)) };
}

/** Every value that it can have, where those are few and known. */
function casesOf({ body }: Sym, spellings: Spellings): Alternative<RuntimeValue>[] | undefined {
  const value = body.kind === 'number' ? numberOfTerm(body.term) : undefined;
  if (value !== undefined) return [{ when: TRUE, value }];
  if (body.kind !== 'text' || !body.options) return undefined;
  return [...body.options].map((text) => {
    const { term, spelling } = spellings.bodyOf(text);
    return { when: and(eq(body.term, term), eq(body.spelling, spelling)), value: text };
  });
}

/** Has the engine work out every combination, which is exact whatever the calculation. */
function byCases(name: CalculationName, args: readonly Sym[], spellings: Spellings): EncodedResult | undefined {
  let combinations: Alternative<RuntimeValue[]>[] = [{ when: TRUE, value: [] }];
  for (const arg of args) {
    const cases = casesOf(arg, spellings);
    if (!cases || cases.length * combinations.length > MOST_COMBINATIONS) return undefined;
    combinations = combinations.flatMap((soFar) =>
      cases.map(({ when, value }) => ({ when: and(soFar.when, when), value: [...soFar.value, value] })),
    );
  }
  const results = combinations.map(({ when, value }) => ({
    when,
    value: symOf(
      attempt<RuntimeValue>(
        () => CALCULATIONS[name](...value),
        () => null,
      ),
      spellings,
    ),
  }));
  return {
    body: choose(byValue(results.filter(({ value }) => value !== NONE))).body,
    fails: anyOf(results.flatMap(({ when, value }) => (value === NONE ? when : []))),
  };
}

function onTexts(name: CalculationName, args: readonly Sym[], what: string): EncodedResult {
  const [a, b] = args.map(asText) as [TextBody, TextBody];
  const test = (op: string, ...terms: Term[]): EncodedResult => ({
    body: { kind: 'boolean', term: apply('Bool', op, terms) },
  });
  if (name === 'length') return asNumber(lengthOfText(a, what));
  if (name === 'contains') return test('str.contains', a.term, b.term);
  if (name !== '+') return test(name === 'starts_with' ? 'str.prefixof' : 'str.suffixof', b.term, a.term);
  return { body: joinTexts(a, b, what) };
}

/** `what` is the calculation as it is written, to name it if it can only be approximated. */
export function calculate(
  name: CalculationName,
  args: readonly Sym[],
  spellings: Spellings,
  what: () => string,
): EncodedResult {
  if (args.some(({ body }) => body.kind === 'nothing')) return { body: { kind: 'nothing' } };
  const known = byCases(name, args, spellings);
  if (known) return known;
  const [first, second] = args as [Sym, Sym];
  const [a, b = ZERO, c = ZERO] = args.map(termIn) as [Term, Term?, Term?];
  if (first.body.kind === 'text') return onTexts(name, args, what());
  const arithmetic = (exact: Term, fails = FALSE, amounts?: Term[]) =>
    asNumber(withRoundingError(exact, what, amounts), or(fails, mayBeOutOfRange(exact, what)));
  switch (name) {
    case '+':
      return arithmetic(plus(a, b), FALSE, [a, b]);
    case '-':
      return arithmetic(minus(a, b), FALSE, [a, b]);
    case '*': {
      const product = times(a, b);
      noteGrowth(product, a, b, '*');
      noteGrowth(product, b, a, '*');
      return arithmetic(product);
    }
    case '/': {
      const quotient = over(a, b);
      noteGrowth(quotient, a, b, '/');
      return arithmetic(quotient, eq(b, ZERO));
    }
    case 'mod':
      return arithmetic(modulo(a, b), eq(b, ZERO));
    case '^': {
      const { term, fails } = power(a, b, what());
      return asNumber(term, fails);
    }
    case 'negate':
      return asNumber(negated(a));
    case 'abs':
      return asNumber(absolute(a));
    case 'floor':
      return asNumber(floorOf(a));
    case 'ceiling':
      return asNumber(negated(floorOf(negated(a))));
    case 'round':
    case 'round_even':
      return arithmetic(rounded(a, b, name, what()), not(arePlaces(b)));
    case 'min':
    case 'max':
      return {
        body: { ...(first.body as Scalar), term: args.map(termIn).reduce((best, next) => extreme(name, best, next)) },
      };
    case 'format': {
      const term = opaque('Text', 'format', [rounded(a, b, 'round', what()), b], approximately(name, what()));
      return { body: { kind: 'text', term, spelling: ZERO }, fails: not(arePlaces(b)) };
    }
    case 'year':
    case 'month':
    case 'day':
      return asNumber(civilOf(dayIn(asMoment(first)))[name]);
    case 'date': {
      const { count, exists } = dateFrom(floorOf(a), floorOf(b), floorOf(c));
      return { body: { kind: 'date', term: count }, fails: not(and(exists, allOf([a, b, c].map(isWhole)))) };
    }
    case 'hours_between':
    case 'days_between':
    case 'months_between':
    case 'years_between':
      return asNumber(unitsBetween(asMoment(first), asMoment(second), name.replace('_between', '') as 'days'));
    default:
      return first.body.kind === 'list' ? asNumber(lengthOf(first.body)) : { body: { kind: 'nothing' }, fails: TRUE };
  }
}
