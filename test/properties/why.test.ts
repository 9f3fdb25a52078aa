import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FactError } from '../../src/runtime.ts';
import { kbOf } from '../engine/support.ts';
import { expectSoundWhy } from '../engine/why-laws.ts';
import { PATIENCE, scenarios, search } from './generators.ts';
import { itemScenarios } from './item-generators.ts';
import { spellItems } from './item-sketch.ts';
import { spell } from './sketch.ts';

function checkAll(source: string, cases, met: Set<string>, kb = kbOf(source)) {
  for (const facts of cases) {
    let outcomes = {};
    try {
      ({ outcomes } = kb.decide(facts));
    } catch (error) {
      if (error instanceof FactError) continue;
      throw error;
    }
    const paths = Object.keys(outcomes).filter((path) => !/(bags|parts)$/.test(path));
    for (const goal of [undefined, ...paths.slice(0, 3), ...paths.slice(-3), `${paths[0] ?? ''}=none`].filter(
      (each) => each !== '=none',
    )) {
      try {
        const why = expectSoundWhy(kb, facts, goal);
        for (const at of why.results) met.add(why.steps[at].status);
        if (JSON.stringify(why.facts).length < JSON.stringify(facts).length / 2) met.add('most facts left out');
      } catch (cause) {
        throw new Error(`${source}\n${JSON.stringify(facts)}\n${goal}`, { cause });
      }
    }
  }
}

const EVERY_KIND = ['conflict', 'decided', 'failed', 'most facts left out', 'none', 'undetermined'];

test.each([
  ['rules', scenarios, spell],
  ['rules for each item', itemScenarios, spellItems],
])(
  'the facts of a why are enough, for random %s',
  (_, arbitrary, spelling) => {
    const met = new Set<string>();
    const holds = ({ sketch, cases }) =>
      checkAll(
        spelling(sketch),
        cases.slice(0, 3).flatMap(({ some, all }) => [some, all]),
        met,
      );
    fc.assert(fc.property(arbitrary, holds), { ...search(40), endOnFailure: true });
    expect([...met].sort()).toEqual(EVERY_KIND);
  },
  PATIENCE,
);

const FUNCTIONS = `
record Owner
  age: number
    assume 2
  tags: list of text
record Thing
  size: number
  kind: optional one of "a", "b"
  owner: optional Owner
  marks: list of number
input things: list of Thing
input main: Thing
input limit: number
  assume 1
input flag: boolean
require "Small" limit < 3 or flag
define is_big(thing: Thing) = thing.size > limit or thing.kind = "a"
define price(thing: Thing, base: number) = if is_big(thing) then base * thing.size else if thing.owner is none then 0 else max(base, thing.owner.age)
define spread(values: list of number) = if count(values) = 0 then 0 else max(values) - min(values)
define big = [thing for thing in things where is_big(thing) order by thing.size descending]
define chosen = if flag then main else first(things)
define total = sum(price(thing, 2) for thing in things where thing.kind != "b") - price(main, limit + 1)
define top = max(price(thing, 1) for thing in big where any(mark > thing.size for mark in thing.marks))
define owned = all(thing.owner is not none and "x" in thing.owner.tags for thing in things where thing.size between 1 and limit)
define first_size = first(thing.size for thing in things where spread(thing.marks) > 0)
define kinds = count(distinct(thing.kind for thing in things))
define same = main in things
define chosen_size = chosen.size / limit
define pairs = sum(count(other for other in things where other.size < thing.size) for thing in things)
define boxes = [{volume: thing.size * 2, marks: thing.marks} for thing in big]
for each box in boxes where box.volume > 0 order by count(box.marks)
  define box.rank = position(box) + count(before(box)) + spread(box.marks)
define ranks = sum(box.rank for box in boxes where box.volume > 0)
`;

test(
  'and for functions, loops inside loops, and records that are passed on',
  () => {
    const small = fc.integer({ min: 0, max: 3 });
    const mostly = (model) =>
      fc.oneof(
        { arbitrary: fc.record(model), weight: 6 },
        { arbitrary: fc.record(model, { requiredKeys: [] }), weight: 1 },
      );
    const owner = mostly({ age: fc.oneof(small, fc.constant({ $unknown: true })), tags: fc.subarray(['x', 'y']) });
    const thing = mostly({
      size: small,
      kind: fc.constantFrom('a', 'b', null),
      owner: fc.option(owner, { freq: 3 }),
      marks: fc.array(small, { maxLength: 2 }),
    });
    const facts = mostly({ things: fc.array(thing, { maxLength: 3 }), main: thing, limit: small, flag: fc.boolean() });
    const [kb, met] = [kbOf(FUNCTIONS), new Set<string>()];
    const goals = [
      'total',
      'top',
      'owned',
      'first_size',
      'kinds',
      'same',
      'chosen_size',
      'pairs',
      'ranks',
      'boxes[].rank',
    ];
    const holds = (given) => {
      fc.pre(given.limit !== 3 || given.flag !== false);
      for (const goal of goals)
        for (const step of expectSoundWhy(kb, given, goal).steps) met.add(`${step.kind} ${step.status}`);
    };
    fc.assert(fc.property(facts, holds), search(60));
    expect([...met]).toEqual(
      expect.arrayContaining(['function decided', 'function undetermined', 'value none', 'value failed']),
    );
  },
  PATIENCE,
);
