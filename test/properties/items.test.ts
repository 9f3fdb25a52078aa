import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FactError, load } from '../../src/runtime.ts';
import { kbOf } from '../engine/support.ts';
import { PATIENCE, search } from './generators.ts';
import { itemScenarios } from './item-generators.ts';
import { referenceItemDecision, withAssumed } from './item-reference.ts';
import { spellItems } from './item-sketch.ts';

const at = (holder, path: string) =>
  path.match(/\w+/g).reduce((inner, step) => inner?.[/^\d/.test(step) ? Number(step) - 1 : step], holder);

const verdicts = ({ outcomes, values, items }) =>
  Object.fromEntries(
    Object.entries(outcomes).map(([path, { status }]) => [
      path,
      status === 'decided' ? { status, value: path.includes('[') ? at(items, path) : values[path] } : { status },
    ]),
  );

/** Undefined if a `require` refuses the facts. */
function decided(kb, facts, options?) {
  try {
    return kb.decide(facts, options);
  } catch (error) {
    if (error instanceof FactError && error.message.includes('Sound')) return undefined;
    throw error;
  }
}

const isSettled = ({ status }) => status === 'decided' || status === 'none';
const isList = (path: string) => /(bags|parts)$/.test(path);
const STATUSES = ['decided', 'undetermined', 'none', 'conflict', 'failed'];

/** Every law, with what it must come across so that it does not hold only for want of being put to use. */
const LAWS = {
  'the engine agrees with the reference': [
    [...STATUSES.flatMap((status) => [`line ${status}`, `part ${status}`]), 'true', 'false', 'open'],
    ({ sketch, kb, some, all, note }) => {
      for (const facts of [some, all]) {
        const [expected, decision] = [referenceItemDecision(sketch, facts), decided(kb, facts)];
        note(String(expected.requirement));
        expect(decision ? (decision.unchecked?.length ? 'open' : true) : false).toBe(expected.requirement);
        if (!decision) continue;
        expect(verdicts(decision), JSON.stringify(facts)).toEqual(expected.verdicts);
        for (const [path, { status }] of Object.entries(expected.verdicts))
          if (path.includes('].')) note(`${path.includes('parts[') ? 'part' : 'line'} ${status}`);
      }
    },
  ],
  'where nothing assumed is relied on, more facts never overturn a value': [
    ['assumed but not relied on'],
    ({ sketch, kb, some, all, note }) => {
      const later = decided(kb, all);
      for (const goal of later && decided(kb, some) ? Object.keys(later.outcomes) : []) {
        const early = kb.decide(some, { goal });
        if (early.assumed?.length || !isSettled(early.outcomes[goal])) continue;
        if (sketch.assumes && some.y === undefined) note('assumed but not relied on');
        expect(verdicts(later)[goal], goal).toEqual(verdicts(early)[goal]);
      }
    },
  ],
  'the assumptions that are listed are enough for a value, and were not given': [
    ['listed', 'left out'],
    ({ sketch, kb, some, note }) => {
      const [whole, filled] = [sketch.assumes && decided(kb, some), withAssumed(sketch, some)];
      const strict = whole && kbOf(spellItems({ ...sketch, assumes: false, requirement: undefined }));
      for (const goal of whole
        ? Object.keys(whole.outcomes).filter((path) => isSettled(whole.outcomes[path]) && !isList(path))
        : []) {
        const { assumed } = kb.decide(some, { goal });
        expect(whole.assumed).toEqual(expect.arrayContaining(assumed));
        expect(assumed.filter((path) => at(some, path) !== undefined)).toEqual([]);
        note(assumed.length > 0 ? 'listed' : 'left out');
        const facts = { ...some, ...Object.fromEntries(assumed.map((path) => [path, at(filled, path)])) };
        expect(verdicts(strict.decide(facts, { goal }))[goal], goal).toEqual(verdicts(whole)[goal]);
      }
    },
  ],
  'a goal gives what the whole decision gives, and waits only for facts that are unknown': [
    STATUSES,
    ({ kb, some, note }) => {
      const whole = decided(kb, some);
      for (const [goal, verdict] of Object.entries(whole ? verdicts(whole) : {})) {
        note(verdict.status);
        for (const fact of whole.outcomes[goal].missing ?? []) expect(at(some, fact), fact).toBeUndefined();
        if (!isList(goal)) expect(verdicts(kb.decide(some, { goal }))).toEqual({ [goal]: verdict });
      }
    },
  ],
  'an export gives the same result, and its explanation agrees with it': [
    STATUSES,
    ({ kb, loaded, some, note }) => {
      const [before, after] = [decided(kb, some), decided(loaded, some)];
      expect(after?.toExactJSON()).toBe(before?.toExactJSON());
      if (!after) return;
      const { variables, text } = after.explain();
      expect(text).not.toMatch(/undefined|NaN|\[object|\$\d|¬| [.,]|\(\)/);
      for (const [path, outcome] of Object.entries(after.outcomes)) {
        const { status, rules } = variables.find(({ name }) => name === path);
        const applied = new Set(rules.filter(({ result }) => result === 'applied').map(({ id }) => id));
        note(status);
        expect(status).toBe(outcome.status);
        if (status === 'decided') expect(applied, path).toEqual(new Set(outcome.rules));
      }
    },
  ],
};

test.each(Object.keys(LAWS))(
  'with blocks, %s',
  (name) => {
    const [mustMeet, check] = LAWS[name];
    const met = new Set();
    const holds = ({ sketch, cases }) => {
      const source = spellItems(sketch);
      const kb = kbOf(source);
      const loaded = load(kb.export());
      for (const { some, all } of cases) {
        try {
          check({ sketch, kb, loaded, some, all, note: (what) => met.add(what) });
        } catch (cause) {
          throw new Error(`${source}${JSON.stringify(some)}\n${JSON.stringify(all)}`, { cause });
        }
      }
    };
    // These sketches are large, and shrinking one takes minutes.
    fc.assert(fc.property(itemScenarios, holds), {
      ...search(name.includes('reference') ? 100 : 25),
      endOnFailure: true,
    });
    expect([...met]).toEqual(expect.arrayContaining(mustMeet));
  },
  PATIENCE,
);
