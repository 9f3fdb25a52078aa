import { expect } from 'vitest';

const figure = (words: string) => Number(words.replace(/[,€$]/g, ''));

/** Holds the `why` of one decision to what must be so of every one, and gives it. */
export function expectSoundWhy(kb, facts, goal?) {
  const decision = kb.decide(facts, { goal });
  const why = decision.why();
  // A rule that could not have changed the result may read an assumed fact in one decision and not in the other.
  const resultOf = (each) => ({ ...each.toJSON(), assumed: undefined });
  const again = kb.decide(JSON.parse(JSON.stringify(why.facts)), { goal });
  expect(resultOf(again), JSON.stringify(why.facts)).toEqual(resultOf(decision));
  expect(why.text).not.toMatch(/undefined|NaN|\[object|¬| [.,]|\(\)/);
  expect(why.text.split('\n').filter((line) => line.length > 120)).toEqual([]);
  for (const { rules, uses } of why.steps) {
    expect(uses.filter((at) => !why.steps[at])).toEqual([]);
    for (const { terms = [], value } of rules) {
      const total = terms.reduce((sum, term) => sum + (term.sign === '+' ? 1 : -1) * figure(term.value), 0);
      if (terms.length > 0 && !Number.isNaN(total + figure(value))) expect(total).toBeCloseTo(figure(value), 2);
    }
  }
  return why;
}
