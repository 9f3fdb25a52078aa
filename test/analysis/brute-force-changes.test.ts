import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diff } from '../../src/analysis/diff/diff.ts';
import { generate } from '../../src/analysis/generate/generate.ts';
import { possibleOutcomes } from '../../src/analysis/search/possible-outcomes.ts';
import { suggest } from '../../src/analysis/search/suggest.ts';
import { CaseRunner } from '../../src/cases/runner.ts';
import { Decision } from '../../src/engine/decision.ts';
import { KnowledgeBase } from '../../src/engine/knowledge-base.ts';
import { firedRules } from '../../src/engine/trace.ts';
import { compile } from '../../src/index.ts';
import { FactError } from '../../src/kb/errors.ts';
import { toJson } from '../../src/kb/values.ts';
import { unlessThrown } from '../../src/util/catching.ts';
import { PATIENCE } from '../properties/generators.ts';
import { leastAmong, sorted } from './enumeration.ts';
import { edited, factsFor, itemWorlds, SHORT, worldOf } from './item-world.ts';
import { check, combinations, LIMITS } from './small-world.ts';

const limits = { ...LIMITS, items: SHORT };

const decided = ({ kb }, facts, goal) => unlessThrown(FactError, () => kb.decide(facts, { goal }));
const isBroken = (status) => status === 'conflict' || status === 'failed';
const answerOf = ({ status, value }) => (isBroken(status) ? status : JSON.stringify(toJson(value)));

/** What a caller gets for an output. With `isOfBoth`, an item without a value still counts as an item. */
function answersIn(decision, name, isOfBoth) {
  const { program } = Decision.runOf(decision);
  const values = program.outputs.includes(name) ? Decision.runOf(decision).valuesOf(name) : [];
  const answers = values.map(({ path, settlement }) => `${path} ${answerOf(settlement)}`);
  return answers.filter((answer) => isOfBoth || !answer.endsWith(' null')).join();
}

const CONDITIONS = {
  always: [undefined, () => true],
  p: ['p', ({ p }) => p],
  one: ['count(lines) <= 1', ({ lines }) => lines.length <= 1],
  positive: ['all(each.n > 0 for each in lines)', ({ lines }) => lines.every(({ n }) => n > 0)],
  past: ['day < 2027-01-01', ({ day }) => day < '2027-01-01'],
  future: ['day >= 2027-01-01', ({ day }) => day >= '2027-01-01'],
};

/** Next year's changes, which the random edits seldom make. */
const DATED_EDITS = [
  ['from 2027-01-01: 2', 'from 2027-01-01: 0'],
  ['\n  from 2027-01-01: 2', ''],
  ['in force from 2026-01-01', 'in force from 2027-01-01'],
  [/\n *in force to 2026-12-31/, ''],
  [/(rule r\d+)\n( +)when/, '$1\n$2in force to 2026-12-31\n$2when'],
];

/** The first edit from `at` on that changes a few lines and leaves the rules sound. Much else can then be proved alike. */
function otherVersion(world, at) {
  const [from, to] = DATED_EDITS[at % DATED_EDITS.length];
  const source = world.plan.isDated && at % 2 === 0 ? world.source.replace(from, to) : world.source;
  const { kb } = source === world.source ? {} : compile(source);
  if (kb) return { source, kb, json: kb.toJSON() };
  const other = worldOf(edited(world.plan, at));
  const lines = new Set(world.source.split('\n'));
  const isSmall = other && other.source.split('\n').filter((line) => !lines.has(line)).length <= 3;
  return isSmall && other.source !== world.source ? other : otherVersion(world, at + 1);
}

/** Compares a world with an edit of it, and works out the same by trying these facts. */
async function bothAnswers(before, at, roll, allFacts, items) {
  const after = otherVersion(before, at);
  const names = before.plan.isDated
    ? ['past', 'past', 'future', 'always']
    : ['always', 'always', 'p', 'one', 'positive'];
  const [where, isMet] = CONDITIONS[names[roll % names.length]];
  const pairs = allFacts.filter(isMet).map((facts) => [decided(before, facts), decided(after, facts)]);
  const accepted = pairs.filter(([a, b]) => a && b);
  fc.pre(accepted.length > 0);
  const outputs = [before, after].map(({ json }) => json.variables.flatMap(({ name, output }) => (output ? name : [])));
  const differsIn = (name, decisions) => {
    const [a, b] = decisions.map((each) =>
      answersIn(
        each,
        name,
        outputs.every((own) => own.includes(name)),
      ),
    );
    return a !== b;
  };
  const comparison = await diff({ before: before.json, after: after.json }, { ...LIMITS, items, where });
  const message = `${before.source}\n${after.source}\nwhere ${where}, ${items} items`;
  for (const { variable, facts } of comparison.differences)
    expect(isMet(facts) && differsIn(variable, [decided(before, facts), decided(after, facts)]), message).toBe(true);
  return {
    comparison,
    message,
    changing: sorted(outputs.flat().filter((name) => accepted.some((decisions) => differsIn(name, decisions)))),
    refusesOthers: pairs.some(([a, b]) => !a !== !b),
  };
}

test(
  'where only short lists are accepted, diff names just the outputs and refusals that some facts change',
  async () => {
    const verdicts = new Set();
    await check(6, itemWorlds(true), fc.nat(60), fc.nat(), async (world, at, roll) => {
      const { comparison, message, changing, refusesOthers } = await bothAnswers(
        world,
        at,
        roll,
        world.allFacts,
        SHORT,
      );
      const open = comparison.inconclusive.filter(({ variable }) => !changing.includes(variable));
      expect(open, message).toEqual([]);
      expect(sorted(comparison.differences.map(({ variable }) => variable)), message).toEqual(changing);
      expect(
        comparison.inputs.some(({ kind }) => kind === 'requirement'),
        message,
      ).toBe(refusesOthers);
      verdicts.add(comparison.same);
    });
    expect(verdicts).toEqual(new Set([true, false]));
  },
  PATIENCE,
);

test(
  'what diff proves from one or two items holds for longer lists',
  async () => {
    const verdicts = new Set();
    await check(
      6,
      itemWorlds(false),
      fc.nat(60),
      fc.nat(),
      fc.constantFrom(1, SHORT),
      async (world, at, roll, items) => {
        const allFacts = [...world.allFacts, ...fc.sample(factsFor(world, 7), { seed: roll, numRuns: 150 })];
        const { comparison, message, changing, refusesOthers } = await bothAnswers(world, at, roll, allFacts, items);
        const doubted = [...comparison.differences, ...comparison.inconclusive].map(({ variable }) => variable);
        expect(doubted, message).toEqual(expect.arrayContaining(changing));
        if (refusesOthers) expect(comparison.same, message).not.toBe(true);
        verdicts.add(comparison.same);
      },
    );
    expect([...verdicts]).toEqual(expect.arrayContaining([true, false]));
  },
  PATIENCE,
);

const flatWorlds = itemWorlds(true).filter(({ plan }) => !plan.isNested);
const GOALS = ['total', 'lines[1].b', 'lines[2].b', 'lines[2].a'];
const VALUES = { p: [false, true], n1: [0, 1, 2], k1: [false, true], n2: [0, 1, 2], k2: [false, true] };
const PATHS = { p: 'p', n1: 'lines[1].n', k1: 'lines[1].k', n2: 'lines[2].n', k2: 'lines[2].k' };
const EVERY_WAY = combinations(VALUES);

const factsOf = ({ plan }, { p, n1, k1, n2, k2 }, roll) => ({
  p,
  lines: [
    { n: n1, k: k1 },
    { n: n2, k: k2 },
  ],
  ...(plan.isDated && { day: ['2026-06-01', '2027-06-01'][roll % 2] }),
});

test(
  'a plan changes the fewest facts of the items, and breaks no require',
  async () => {
    const counts = new Set();
    await check(14, flatWorlds, fc.nat(), fc.nat(), async (world, roll, other) => {
      const accepted = EVERY_WAY.filter((way) => decided(world, factsOf(world, way, roll)));
      fc.pre(accepted.length > 0);
      const [given, variable] = [accepted[roll % accepted.length], GOALS[other % GOALS.length]];
      const value =
        decided(world, factsOf(world, accepted[other % accepted.length], roll), variable).values[variable] ?? null;
      const goal = { variable, value };
      const confirms = (facts) => decided(world, facts, goal)?.message === 'PASSED';
      const ways = accepted
        .filter((way) => confirms(factsOf(world, way, roll)))
        .map((way) => sorted(Object.keys(VALUES).flatMap((key) => (way[key] === given[key] ? [] : PATHS[key]))));
      const facts = factsOf(world, given, roll);
      // An assumed fact stands for its value.
      if (given.k2 && world.source.includes('assume true')) delete facts.lines[1].k;
      const found = await suggest(world.json, { goal, facts, change: ['p', 'lines[].n', 'lines[].k'] }, limits);
      const message = `${world.source}${JSON.stringify([goal, facts])}`;
      expect(found.inconclusive, message).toEqual([]);
      expect(sorted(found.options.map(({ steps }) => sorted(steps.map(({ fact }) => fact)).join())), message).toEqual(
        sorted(leastAmong(ways).map((names) => names.join())),
      );
      for (const option of found.options) expect(confirms({ ...facts, ...option.facts }), message).toBe(true);
      counts.add(Math.max(...found.options.map(({ steps }) => steps.length)) > 0);
    });
    expect(counts).toContain(true);
  },
  PATIENCE,
);

test(
  'the best and worst case of an item are those among all facts that are accepted',
  async () => {
    await check(6, itemWorlds(true), fc.nat(), async (world, roll) => {
      const variable = GOALS[roll % GOALS.length];
      const p = roll % 3 === 0;
      const position = Number(/\d/.exec(variable)?.[0] ?? 0);
      const decisions = world.allFacts
        .filter((facts) => facts.p === p && facts.lines.length >= position)
        .flatMap((facts) => decided(world, facts, variable) ?? []);
      fc.pre(decisions.length > 0);
      const values = decisions.flatMap((each) => each.values[variable] ?? []);
      const { lowest, highest, options } = await possibleOutcomes(
        world.json,
        { goal: { variable }, facts: { p } },
        limits,
      );
      const ends = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [undefined, undefined];
      expect([lowest?.value, highest?.value], world.source + variable).toEqual(ends);
      const statuses = decisions.map(({ outcomes }) => outcomes[variable].status);
      expect(options.length, world.source + variable).toBe(
        Number(statuses.includes('none')) + Number(statuses.some(isBroken)),
      );
    });
  },
  PATIENCE,
);

test(
  'generated cases pass, and fire each rule that some sound facts fire',
  async () => {
    await check(3, itemWorlds(true), async (world) => {
      const { cases } = await generate(world.json, [], limits);
      const runner = new CaseRunner(world.json, { ...LIMITS, coverage: true });
      for (const each of cases)
        expect(runner.run({ ...each, line: 1, problems: [] }, ''), world.source).toMatchObject({ ok: true });
      const everything = new KnowledgeBase({
        ...world.json,
        variables: world.json.variables.map((each) => ({ ...each, output: true })),
      });
      const sound = world.allFacts
        .flatMap((facts) => decided({ kb: everything }, facts) ?? [])
        .filter(({ outcomes }) => !Object.values(outcomes).some(({ status }) => isBroken(status)));
      const fired = runner.coverage().rules.flatMap(({ id, fired }) => (fired > 0 ? id : []));
      expect(fired, world.source).toEqual(expect.arrayContaining(sorted(sound.flatMap(firedRules))));
    });
  },
  PATIENCE,
);
