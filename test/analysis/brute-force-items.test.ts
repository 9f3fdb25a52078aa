import fc from 'fast-check';
import { expect, test } from 'vitest';
import { differs } from '../../src/analysis/encoding/equality.ts';
import { symOf } from '../../src/analysis/encoding/symbolic.ts';
import { withAnalysisContext } from '../../src/analysis/examples/context.ts';
import { KbAnalysis } from '../../src/analysis/examples/kb-analysis.ts';
import { isBroken, replay, valueKey } from '../../src/analysis/examples/replay.ts';
import { not } from '../../src/analysis/solver/terms.ts';
import { verify } from '../../src/analysis/verify/verify.ts';
import { uniqueBy } from '../../src/util/collections.ts';
import { PATIENCE } from '../properties/generators.ts';
import { sorted, truthAbout } from './enumeration.ts';
import { factsFor, itemWorlds, SHORT } from './item-world.ts';
import { check, LIMITS } from './small-world.ts';

function foundIn({ findings }) {
  const of = (kind, part) => sorted(findings.filter((finding) => finding.kind === kind).flatMap((each) => each[part]));
  return {
    conflicts: of('conflict', 'variable'),
    gaps: of('gap', 'variable'),
    dead: of('dead-rule', 'rules'),
    redundant: of('redundant-rule', 'rules'),
    failing: of('failure', 'rules'),
    loopholes: of('loophole', 'ensure'),
  };
}

/** Each example is accepted, and shows its finding at the item that it names. */
function expectTrueExamples({ kb, source }, { findings }) {
  for (const { kind, variable, path = variable, facts } of findings.filter((finding) => finding.facts)) {
    const status = { conflict: 'conflict', gap: 'none', failure: 'failed' }[kind];
    const { outcomes } = kb.decide(facts, status && { goal: { variable: path } });
    if (status) expect((outcomes[path] ?? Object.values(outcomes)[0]).status, source).toBe(status);
  }
}

test(
  'where only short lists are accepted, verify finds just what trying all facts finds',
  async () => {
    const kinds = new Set();
    await check(8, itemWorlds(true), async (world) => {
      const verification = await verify(world.json, { ...LIMITS, items: SHORT });
      const open = verification.findings.filter(({ kind, facts }) => kind === 'inconclusive' && !facts);
      expect([...open, ...verification.bounded], world.source).toEqual([]);
      expect(foundIn(verification), world.source).toEqual(truthAbout(world.json, world.allFacts));
      expectTrueExamples(world, verification);
      for (const { kind } of verification.findings) kinds.add(kind);
    });
    expect([...kinds]).toEqual(expect.arrayContaining(['conflict', 'dead-rule', 'failure', 'gap', 'redundant-rule']));
  },
  PATIENCE,
);

test(
  'what verify proves from one or two items holds for longer lists',
  async () => {
    const standings = new Set();
    await check(6, itemWorlds(false), fc.constantFrom(1, SHORT), fc.nat(), async (world, items, seed) => {
      const verification = await verify(world.json, { ...LIMITS, items });
      const longer = fc.sample(factsFor(world, 7), { seed, numRuns: 150 });
      const truth = truthAbout(world.json, [...world.allFacts, ...longer]);
      const found = foundIn(verification);
      const doubted = [...verification.bounded, ...verification.findings.filter(({ kind }) => kind === 'inconclusive')];
      const doubts = (words) => doubted.filter(({ message }) => words.test(message)).map(({ variable }) => variable);
      const within = (some, all) => expect(all, `${world.source}${items}`).toEqual(expect.arrayContaining(some));
      within(truth.conflicts, [...found.conflicts, ...doubts(/disagree/)]);
      within(truth.gaps, [...found.gaps, ...doubts(/gets a value/)]);
      within(found.dead, truth.dead);
      within(found.redundant, [...truth.redundant, ...truth.dead]);
      if (verification.checks.failures === 'proved') expect(truth.failing, world.source).toEqual([]);
      if (verification.ensures[0]?.standing === 'proved') expect(truth.loopholes, world.source).toEqual([]);
      expectTrueExamples(world, verification);
      for (const standing of Object.values(verification.checks)) standings.add(standing);
    });
    expect([...standings]).toEqual(expect.arrayContaining(['proved', 'bounded', 'found']));
  },
  PATIENCE,
);

test(
  'no value that an item has in a long list is ruled out from the items that are followed',
  async () => {
    let asked = 0;
    await check(12, itemWorlds(false), fc.constantFrom(1, SHORT), fc.nat(), (world, items, seed) =>
      withAnalysisContext({ ...LIMITS, items }, async (context) => {
        const { program, encoding, search } = new KbAnalysis(world.json, context);
        const valuesIn = (allFacts) =>
          new Map(
            allFacts
              .flatMap((facts) => replay(program, facts)?.allValues() ?? [])
              .map(({ target, settlement }) => [
                `${target.variable.name} ${valueKey(settlement)}`,
                { target, settlement },
              ]),
          );
        const usual = valuesIn(world.allFacts.filter(({ lines }) => lines.length <= items));
        const late = [...valuesIn(fc.sample(factsFor(world, 7), { seed, numRuns: 40 }))].filter(
          ([key]) => !usual.has(key),
        );
        for (const [key, { target, settlement }] of uniqueBy(late, ([, { target }]) => target)) {
          const { name } = target.variable;
          const claim = () =>
            isBroken(settlement)
              ? encoding.gapAmongValues(name).gap
              : encoding.someValue(name, ({ value }) =>
                  not(differs(value, symOf(settlement.value, context.spellings))),
                );
          const result = await search.find(claim, { confirms: () => true });
          expect(result.is, `${world.source}${items} ${key}`).not.toBe('impossible');
          asked++;
        }
      }),
    );
    expect(asked).toBeGreaterThan(12);
  },
  PATIENCE,
);
