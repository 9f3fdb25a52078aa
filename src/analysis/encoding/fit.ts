import type { Type } from '../../kb/model.ts';
import { fold } from '../../kb/text.ts';
import { isWhole } from '../solver/arithmetic.ts';
import { allOf, and, anyOf, eq, FALSE, ite, le, not, number, type Term, TRUE, ZERO } from '../solver/terms.ts';
import type { Spellings, TextBody } from './spellings.ts';
import { type Body, firstGap, NO_GAP, NONE, type Sym, type SymbolicGap } from './symbolic.ts';

export function numberFits(type: Type & { kind: 'number' }, term: Term): Term {
  return allOf([
    type.whole ? isWhole(term) : TRUE,
    type.min ? le(number(type.min), term) : TRUE,
    type.max ? le(term, number(type.max)) : TRUE,
    type.choices ? anyOf(type.choices.map((choice) => eq(term, number(choice)))) : TRUE,
  ]);
}

/** A text in the spelling of the choice that it is, and whether it is one. */
export function asChoice(choices: readonly string[], text: Pick<TextBody, 'term' | 'options'>, spellings: Spellings) {
  const possible = text.options && new Set([...text.options].map(fold));
  const reachable = choices.filter((choice) => possible?.has(fold(choice)) ?? true);
  const bodies = reachable.map((choice) => spellings.bodyOf(choice));
  const spelling = bodies.reduceRight(
    (later, each) => ite(eq(text.term, each.term), each.spelling, later),
    bodies.at(-1)?.spelling ?? ZERO,
  );
  const body: TextBody = { kind: 'text', term: text.term, spelling, options: new Set(reachable) };
  return {
    body,
    fits: possible?.size === reachable.length ? TRUE : anyOf(bodies.map(({ term }) => eq(text.term, term))),
  };
}

/** Holds a value to a declared type, as the engine does. */
export function fitted(type: Type, sym: Sym, fail: (when: Term) => SymbolicGap, spellings: Spellings): Sym {
  const { body } = sym;
  const fit = (inner: Type, part: Sym) => fitted(inner, part, fail, spellings);
  const unless = (fits: Term, result: Body): Sym => {
    const misfits = and(not(sym.none), not(fits));
    return { ...sym, ...firstGap([sym, misfits === FALSE ? NO_GAP : fail(misfits)]), body: result };
  };
  if (type.kind === 'number' && body.kind === 'number') return unless(numberFits(type, body.term), body);
  if (type.kind === 'text' && body.kind === 'text' && type.choices) {
    const choice = asChoice(type.choices, body, spellings);
    return unless(choice.fits, choice.body);
  }
  if (type.kind === 'record' && body.kind === 'record') {
    const fields = type.fields.map(
      ({ name, type: inner }) => [name, fit(inner, body.fields.get(name) ?? NONE)] as const,
    );
    return { ...sym, body: { kind: 'record', fields: new Map(fields) } };
  }
  if (type.kind !== 'list' || body.kind === 'nothing') return sym;
  const list =
    body.kind === 'list'
      ? body
      : { members: [{ present: TRUE, item: { ...NO_GAP, none: FALSE, body } }], unseen: ZERO };
  const members = list.members.map(({ present, item }) => ({ present, item: fit(type.item, item) }));
  return { ...sym, body: { ...list, kind: 'list', members } };
}
