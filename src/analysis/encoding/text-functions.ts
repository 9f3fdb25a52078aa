/** Formulas for the built-in functions that make a text or read one. */
import { ARITHMETIC } from '../../kb/calculations.ts';
import { floorOf, isWhole, minus } from '../solver/arithmetic.ts';
import {
  and,
  apply,
  eq,
  FALSE,
  foldedText,
  implies,
  isConstant,
  le,
  not,
  number,
  ONE,
  or,
  within,
  ZERO,
} from '../solver/terms.ts';
import { ARITHMETIC_ENCODERS, asNumber, encodeCalculation } from './calculations.ts';
import type { CallEncoder, EncodedCall } from './encoded-call.ts';
import { failsInEngine, inAnyCase, scalarFromEngine, spellingFromEngine, textFromEngine } from './from-engine.ts';
import { gapsInItems } from './lists.ts';
import { either, listIn, type Sym, symOf, termsIn, valued } from './symbolic.ts';
import { freeLike, hasUnseen } from './unseen.ts';

/** Up to here, a whole number and its digits are tied together exactly. */
const MAX_DIGITS = 15;

/** A text in another case is the same text to the solver, but for its spelling. */
export const inCase =
  (name: 'upper' | 'lower'): CallEncoder =>
  (call) => ({
    body: {
      kind: 'text',
      term: call.texts[0].term,
      spelling: spellingFromEngine(name, name === 'upper' ? inAnyCase(call) : call),
    },
  });

export const trimmed: CallEncoder = (call) => {
  const [text] = call.texts;
  const [term, spelling] = [scalarFromEngine('Text', 'trim', inAnyCase(call)), spellingFromEngine('trim', call)];
  if (!isConstant(term)) term.preferences = [eq(term, text.term)];
  if (!isConstant(spelling)) spelling.laws ??= [implies(eq(term, text.term), eq(spelling, text.spelling))];
  return { body: { kind: 'text', term, spelling } };
};

export const substring: CallEncoder = (call) => {
  const [[text], [, from, count]] = [call.texts, call.numbers];
  const body = textFromEngine('substring', call);
  const plain = apply('Text', 'str.substr', [text.term, minus(floorOf(from), ONE), floorOf(count)]);
  const fails = not(and(isWhole(from), le(ONE, from), isWhole(count), le(ZERO, count)));
  if (!isConstant(body.term)) body.term.usually = or(fails, eq(body.term, plain));
  return { body, fails };
};

export const asText: CallEncoder = (call) => {
  const [[{ body }], [value]] = [call.args, call.numbers];
  if (body.kind === 'text') return { body };
  if (body.kind === 'boolean')
    return { body: either(value, symOf('true', call.spellings), symOf('false', call.spellings)).body };
  if (body.kind === 'datetime') return { body: textFromEngine('text_of_datetime', call) };
  const term = scalarFromEngine('Text', `text_of_${body.kind}`, call);
  if (body.kind === 'number' && !isConstant(term)) {
    const digits = apply('Text', 'str.from_int', [floorOf(value)]);
    term.laws ??= [implies(and(isWhole(value), within(value, 0, 10 ** MAX_DIGITS)), eq(term, digits))];
  }
  return { body: { kind: 'text', term, spelling: ZERO } };
};

export const numberWritten: CallEncoder = (given) => {
  const [call, [{ term: text }]] = [inAnyCase(given), given.texts];
  const [value, fails] = [scalarFromEngine('Real', 'number', call), failsInEngine('number', call)];
  if (isConstant(fails)) return asNumber(fails === FALSE ? value : ZERO, fails);
  const whole = apply('Int', 'str.to_int', [text]);
  const isDigits = and(le(ZERO, whole), le(apply('Int', 'str.len', [text]), number(MAX_DIGITS)));
  const laws = [implies(isDigits, and(not(fails), eq(value, whole))), implies(eq(text, foldedText('')), fails)];
  for (const term of [value, fails]) {
    term.laws ??= laws;
    term.preferences = [or(fails, isDigits)];
  }
  return asNumber(value, fails);
};

function added(a: Sym, b: Sym, { spellings, source }: EncodedCall): Sym {
  return valued(encodeCalculation(ARITHMETIC['+'], ARITHMETIC_ENCODERS['+'], [a, b], spellings, source).body);
}

export const joinedTexts: CallEncoder = (call) => {
  const [given, between] = call.args;
  const list = listIn(given);
  let [whole, hasBegun] = [symOf('', call.spellings), FALSE];
  for (const { present, item } of list.members) {
    const text = valued(item.body);
    const longer = hasBegun === FALSE ? text : either(hasBegun, added(added(whole, between, call), text, call), text);
    [whole, hasBegun] = [either(present, longer, whole), or(hasBegun, present)];
  }
  const anything = freeLike(symOf('', call.spellings), 'join', [given, between].flatMap(termsIn));
  return { body: either(hasUnseen(list), anything, whole).body, ...gapsInItems(list) };
};
