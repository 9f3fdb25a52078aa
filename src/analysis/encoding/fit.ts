import type { Type } from '../../kb/model.ts';
import { fold } from '../../kb/text.ts';
import { isWhole } from '../solver/arithmetic.ts';
import { allOf, and, anyOf, eq, ite, le, not, number, type Term, TRUE, ZERO } from '../solver/terms.ts';
import type { Spellings, TextBody } from './spellings.ts';
import { type Body, firstGap, listIn, listOf, NONE, type Sym, type SymbolicGap, valued } from './symbolic.ts';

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

/** Checks a value against a declared type, as `fitTo` in the engine does. */
export function fitted(type: Type, sym: Sym, fail: (when: Term) => SymbolicGap, spellings: Spellings): Sym {
  const { body } = sym;
  const fit = (inner: Type, part: Sym) => fitted(inner, part, fail, spellings);
  const unless = (fits: Term, result: Body): Sym => {
    const gap = fail(and(not(sym.none), not(fits)));
    return { ...sym, ...firstGap([sym, gap]), body: result };
  };
  switch (type.kind) {
    case 'number':
      return body.kind === 'number' ? unless(numberFits(type, body.term), body) : sym;
    case 'text': {
      const choice = body.kind === 'text' && type.choices && asChoice(type.choices, body, spellings);
      return choice ? unless(choice.fits, choice.body) : sym;
    }
    case 'record': {
      if (body.kind !== 'record') return sym;
      const fields = type.fields.map(({ name, type }) => [name, fit(type, body.fields.get(name) ?? NONE)] as const);
      return { ...sym, body: { ...body, fields: new Map(fields) } };
    }
    case 'list': {
      if (body.kind === 'nothing') return sym;
      const list = body.kind === 'list' ? body : listIn(listOf([valued(body)]));
      const members = list.members.map(({ present, item }) => ({ present, item: fit(type.item, item) }));
      return { ...sym, body: { ...list, members } };
    }
    case 'boolean':
    case 'date':
    case 'datetime':
    case 'open':
      return sym;
  }
}
