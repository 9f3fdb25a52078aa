import fc from 'fast-check';
import { expect, test } from 'vitest';
import { load } from '../../src/runtime.ts';
import { kbOf } from '../engine/support.ts';
import { PATIENCE, scenarios, search } from './generators.ts';
import { spell } from './sketch.ts';
import { verdicts } from './verdicts.ts';

/** `check` may note what it came across; `mustMeet` keeps a law from holding only because it was never put to use. */
function law(name: string, mustMeet: string[], check) {
  const run = () => {
    const met = new Set();
    const holds = ({ sketch, cases }, random) => {
      const source = spell(sketch);
      const kb = kbOf(source);
      for (const { some, all } of cases) {
        try {
          check({ sketch, source, kb, some, all, random, note: (what) => met.add(what) });
        } catch (cause) {
          throw new Error(`${source}${JSON.stringify(some)}\n${JSON.stringify(all)}`, { cause });
        }
      }
    };
    fc.assert(fc.property(scenarios, fc.gen(), holds), search(100));
    expect([...met]).toEqual(expect.arrayContaining(mustMeet));
  };
  test(name, run, PATIENCE);
}

const STATUSES = ['decided', 'undetermined', 'none', 'conflict', 'failed'];

const factAt = (facts, path: string) =>
  path.match(/\w+/g).reduce((holder, step) => holder?.[/^\d/.test(step) ? Number(step) - 1 : step], facts);

function hypothesesOn({ variables }) {
  const values = { boolean: [true, false], number: [0, 1], text: ['red', 'blue'], list: [[], [1]] };
  return Object.entries(variables).flatMap(([variable, type]) =>
    [null, ...values[/boolean|number|text|list/.exec(type)[0]]].map((value) => ({ variable, value })),
  );
}

law('more facts never overturn a decision, nor mend an error', STATUSES, ({ kb, some, all, note }) => {
  const later = verdicts(kb.decide(all));
  for (const [name, early] of Object.entries(verdicts(kb.decide(some)))) {
    note(early.status);
    if (early.status === 'failed') expect(['failed', 'conflict'], name).toContain(later[name].status);
    else if (early.status === 'undetermined') expect(later[name].status, name).not.toBe('undetermined');
    else expect(later[name], name).toEqual(early);
  }
});

law(
  'a confirmed hypothesis stays confirmed, and a refuted one is never confirmed',
  ['PASSED decided', 'PASSED none', 'FAILED decided', 'FAILED undetermined', 'MISSING_VALUES undetermined'],
  ({ sketch, kb, some, all, note }) => {
    for (const goal of hypothesesOn(sketch)) {
      const early = kb.decide(some, { goal });
      note(`${early.message} ${early.outcomes[goal.variable].status}`);
      if (early.state === 'STOPPED') continue;
      expect(kb.decide(all, { goal }).message === 'PASSED', JSON.stringify(goal)).toBe(early.message === 'PASSED');
    }
  },
);

law('working back from one goal gives what deduction gives', STATUSES, ({ kb, some, note }) => {
  for (const [goal, verdict] of Object.entries(verdicts(kb.decide(some)))) {
    note(verdict.status);
    expect(verdicts(kb.decide(some, { goal }))).toEqual({ [goal]: verdict });
  }
});

law('neither the order of rules nor their names change an answer', STATUSES, ({ sketch, kb, some, random, note }) => {
  // The order of added items does follow the rules, and `first` would see it.
  if (/first\([^\n]* in items/.test(spell(sketch))) return;
  const statements = random(fc.shuffledSubarray, sketch.statements, { minLength: sketch.statements.length });
  const shuffled = kbOf(spell({ ...sketch, statements }, (id) => `r${[...id].reverse().join('')}`));
  const summary = (decision) => {
    decision.values.items?.sort();
    return { verdicts: verdicts(decision), message: decision.message, missing: decision.missing };
  };
  const expected = summary(kb.decide(some));
  for (const { status } of Object.values(expected.verdicts)) note(status);
  expect(summary(shuffled.decide(some))).toEqual(expected);
});

law('export then load changes nothing, byte for byte', ['ERROR', 'MISSING_VALUES'], ({ source, kb, some, note }) => {
  const exported = kb.export();
  const loaded = load(exported);
  const [before, after] = [kb.decide(some), loaded.decide(some)];
  note(before.message);
  expect(after.toExactJSON()).toBe(before.toExactJSON());
  expect(after.explain().text).toBe(before.explain().text);
  expect(loaded.export()).toBe(exported);
  expect(kbOf(source).export()).toBe(exported);
});

law('an undetermined outcome names facts, and only unknown ones', ['input', 'field'], ({ kb, some, note }) => {
  const { outcomes, missing } = kb.decide(some);
  const open = Object.values(outcomes).filter(({ status }) => status === 'undetermined');
  for (const outcome of open) expect(outcome.missing).not.toEqual([]);
  expect(new Set(missing)).toEqual(new Set(open.flatMap((outcome) => outcome.missing)));
  for (const fact of missing) {
    note(fact.includes('.') ? 'field' : 'input');
    expect(factAt(some, fact), fact).toBeUndefined();
  }
});

law('a fact that is not asked for settles nothing', ['withheld'], ({ kb, some, all, note }) => {
  for (const [goal, { status, missing }] of Object.entries(kb.decide(some).outcomes)) {
    if (status !== 'undetermined') continue;
    const unasked = Object.entries(all).filter(([name]) => !missing.some((fact) => fact.match(/\w+/)[0] === name));
    if (unasked.some(([name]) => !(name in some))) note('withheld');
    expect(kb.decide({ ...some, ...Object.fromEntries(unasked) }, { goal }).outcomes[goal].status, goal).toBe(status);
  }
});

law(
  'answering what is asked ends a process, however often it is saved and resumed',
  ['PASSED', 'FAILED', 'ERROR'],
  ({ sketch, kb, some, all, random, note }) => {
    const goal = random(fc.constantFrom, undefined, undefined, undefined, ...hypothesesOn(sketch));
    let process = kb.start(some, { goal });
    const asked = [];
    while (process.run().state === 'STOPPED') {
      const [fact] = process.decision.missing;
      expect(asked).not.toContain(fact);
      asked.push(fact);
      process = kb.resume(JSON.stringify(process.set({ [fact]: factAt(all, fact) })));
    }
    note(process.message);
    expect(process.message === 'PASSED').toBe(kb.decide(all, { goal }).message === 'PASSED');
  },
);

law(
  'an explanation agrees with the outcome',
  [...STATUSES, 'applied', 'not-met', 'open', 'overridden', 'skipped'],
  ({ sketch, kb, some, random, note }) => {
    for (const goal of [undefined, random(fc.constantFrom, ...hypothesesOn(sketch))]) {
      const decision = kb.decide(some, { goal });
      const { variables, questions, text } = decision.explain();
      expect(text).not.toMatch(/undefined|NaN|\[object|\$\d|¬| [.,]|\(\)/);
      expect(questions.map(({ fact }) => fact)).toEqual(decision.missing);
      for (const [name, outcome] of Object.entries(decision.outcomes)) {
        const { status, rules } = variables.find((account) => account.name === name);
        note(status);
        expect(status).toBe(outcome.status);
        const applied = rules.filter(({ result }) => result === 'applied');
        if (status === 'decided') expect(applied.map(({ id }) => id)).toEqual(outcome.rules);
        for (const { result, conditions } of sketch.ring.includes(name) ? [] : rules) {
          note(result);
          const unmet = conditions.some((condition) => condition.result === 'false');
          expect(unmet).toBe(result === 'not-met');
        }
      }
    }
  },
);
