import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { withBudget } from '../../src/analysis/limits.ts';
import { analyse } from '../../src/analysis/thread/analyse.ts';
import { verdictOn } from '../../src/analysis/verify/summary.ts';
import { scratch } from '../disk/scratch.ts';
import { kbOf } from '../engine/support.ts';
import { PATIENCE } from '../properties/generators.ts';
import { HARD_RULES, kindsIn, NO_ANSWERS, TODAY, verified } from './support.ts';

vi.setConfig({ testTimeout: PATIENCE });

const TAX = '../shared/corpora/real/tax/tax.rules';

const verifying = (source) => ({ kind: 'verify', kb: kbOf(source).toJSON(), declaresOutputs: true });
const threadOf = (script) => ({
  script: join(
    scratch({ 'a.mjs': `import { parentPort, workerData } from 'node:worker_threads';\n${script}` }),
    'a.mjs',
  ),
  graceSeconds: 0,
});

test.each([
  [{}, { budget: 60, seconds: 10 }],
  [{ budget: 5 }, { budget: 5, seconds: 10 }],
  [{ budget: 600 }, { budget: 600, seconds: 100 }],
  [{ seconds: 120 }, { budget: 240, seconds: 120 }],
  [
    { budget: 20, seconds: 120 },
    { budget: 20, seconds: 120 },
  ],
])('the limits %j mean %j', (given, meant) => expect(withBudget(given)).toEqual(meant));

test('with no time, nothing is proved, and the open questions of a check are one finding', async () => {
  const rows = Array.from({ length: 30 }, (_, at) => `age = ${at} -> fee = ${at}`).join('\n');
  const result = await verified(`input age: number\noutput fee: number\n${rows}\nensure "Paid" fee >= 0`, {
    budget: 0,
  });
  expect(result).toMatchObject({ proved: false, unfinished: true, ensures: [{ standing: 'inconclusive' }] });
  expect(new Set(Object.values(result.checks))).toEqual(new Set(['inconclusive']));
  expect(result.findings.map(({ questions }) => questions)).toEqual([undefined, undefined, undefined, undefined, 30]);
  expect(result.findings[4]).toMatchObject({ variable: 'fee', rules: { length: 30 } });
  expect(verdictOn(result)).toBe('Nothing found; 34 questions could not be settled.');
});

test('a fault is sought among lists of one item where the question about longer ones gets no answer', async () => {
  const rules = `record Child
  born: date
  income: number
input day: date
input children: list of Child
for each child in children
  output child.credit: number
  define child.is_odd = years_between(child.born, day) = 31 and child.income * 2 = 8643
  child.is_odd -> child.credit = 1
  child.income > 0 -> child.credit = 2
  default child.credit = 0`;
  let isFirst = false;
  const { findings } = await verified(rules, {
    onProgress() {
      isFirst = true;
    },
    mayAsk(number) {
      const may = !isFirst;
      isFirst &&= number === 0;
      return may;
    },
  });
  expect(findings[0]).toMatchObject({ kind: 'conflict', facts: { children: [{ income: 4321.5 }] } });
});

test('a hard question is put off until the others have been asked', async () => {
  const events = [];
  await verified(`${HARD_RULES}output idle: boolean\na < 0 -> idle = true`, {
    onFinding: ({ kind }) => events.push(kind),
    mayAsk(question, seconds) {
      if (question > 0) events.push(seconds);
      // The first to be asked is about the cubes.
      return events.length > 1 && seconds < 10;
    },
  });
  expect(events.indexOf('dead-rule')).toBeGreaterThan(0);
  expect(events.slice(0, events.indexOf('dead-rule'))).not.toContain(10);
  expect(events.at(-1)).toBe(10);
});

test.skipIf(!existsSync(TAX)).each([
  ['conflict', '  overrides ordinary_tax\n', ''],
  ['failure', /^.*"head of household" +\| 1 .*\n/m, ''],
  ['loophole', /$/, '\nensure "The credit is never negative" child_tax_credit >= 0'],
])('a %s that is planted in a real statute is found before the solver is asked', async (kind, right, wrong) => {
  const result = await verified(readFileSync(TAX, 'utf8').replace(right, wrong), NO_ANSWERS);
  expect(kindsIn(result)).toContain(kind);
});

test('the budget ends a thread that never stops, even before it has said anything', async () => {
  const result = await analyse(verifying(HARD_RULES), { today: TODAY, budget: 0.2 }, {}, threadOf('for (;;);'));
  expect(result).toMatchObject({
    proved: false,
    unfinished: true,
    findings: [{ kind: 'inconclusive' }],
    ensures: [{ standing: 'inconclusive' }],
  });
});

test('what a stuck thread had found is kept when the next one does not find it again', async () => {
  const [faulty, clean] = await Promise.all(
    ['p -> x = 1', 'default x = 1'].map((rule) => verified(`input p: boolean\noutput x: number\n${rule}`)),
  );
  const script = `const { question, givenUp } = workerData;
    const soFar = givenUp.length === 0 ? ${JSON.stringify(faulty)} : ${JSON.stringify(clean)};
    parentPort.postMessage({ progress: { soFar } });
    if (givenUp.length === 0) for (Atomics.store(question, 0, 7); ; );
    parentPort.postMessage({ result: soFar });`;
  const result = await analyse(verifying(HARD_RULES), { today: TODAY }, {}, threadOf(script));
  expect(result).toMatchObject({ proved: false, findings: [{ kind: 'gap' }], checks: { gaps: 'found' } });
});
