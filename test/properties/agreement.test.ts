import fc from 'fast-check';
import { expect, test } from 'vitest';
import { kbOf } from '../engine/support.ts';
import { PATIENCE, referenceScenarios, search } from './generators.ts';
import { referenceDecision } from './reference.ts';
import { spell } from './sketch.ts';
import { verdicts } from './verdicts.ts';

test.each([
  ['complete', 'all', ['conflict', 'decided', 'failed', 'none']],
  ['partial', 'some', ['conflict', 'decided', 'failed', 'none', 'undetermined']],
])(
  'on %s facts the engine agrees with the reference',
  (_, which, statuses) => {
    const reached = { ring: new Set(), others: new Set() };
    fc.assert(
      fc.property(referenceScenarios, ({ sketch, cases }) => {
        const source = spell(sketch);
        const kb = kbOf(source);
        for (const { [which]: facts } of cases) {
          const expected = referenceDecision(sketch, facts);
          expect(verdicts(kb.decide(facts)), `${source}${JSON.stringify(facts)}`).toEqual(expected);
          for (const [name, { status }] of Object.entries(expected)) {
            reached[sketch.ring.includes(name) ? 'ring' : 'others'].add(status);
          }
        }
      }),
      search(300),
    );
    expect(reached).toEqual({ ring: new Set(statuses), others: new Set(statuses) });
  },
  PATIENCE,
);
