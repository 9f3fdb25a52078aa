// Usage: PYTHON=venv/bin/python npm run check:python. Checks the BRR export and the Spark recipe against the real things.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import fc from 'fast-check';
import { exportAs } from '../src/formats/export.ts';
import { compile } from '../src/index.ts';
import { HornbookError } from '../src/kb/errors.ts';
import { comparingRules, completeFacts } from './lib/comparing-kbs.ts';
import { root } from './lib/run.js';

const PYTHON = process.env.PYTHON ?? 'python3';
const SEED = Number(process.env.PROPERTY_SEED ?? 2004);
const [KBS, CASES, ROWS] = [500, 60, 20_000];

const linesIn = (text: string) => text.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
const asLines = (items: unknown[]) => items.map((item) => `${JSON.stringify(item)}\n`).join('');
const asSet = (pairs: unknown[]) => [...new Set(pairs.map((pair) => JSON.stringify(pair)))].sort();

function checkBrr(): void {
  const jobs = fc.sample(comparingRules, { seed: SEED, numRuns: KBS }).flatMap((source, at) => {
    const { kb } = compile(source);
    assert(kb, source);
    const cases = fc.sample(completeFacts, { seed: SEED + at, numRuns: CASES });
    try {
      return { source, engine: kb, kb: exportAs('brr', kb.toJSON(), 'random').text, cases };
    } catch (error) {
      if (error instanceof HornbookError) return [];
      throw error;
    }
  });
  assert(jobs.length > KBS / 4, 'too few of the knowledge bases could be exported');
  const input = asLines(jobs.map(({ kb, cases }) => ({ kb, cases })));
  const script = join(root, 'scripts/python/run_brr.py');
  const replies = linesIn(execFileSync(PYTHON, [script], { input, encoding: 'utf8', maxBuffer: 2 ** 28 }));
  for (const [at, { source, engine, cases }] of jobs.entries()) {
    for (const [index, facts] of cases.entries()) {
      const [theirs, ours] = [replies[at][index], engine.decide(facts)];
      assert.deepEqual(
        [theirs.message, asSet(theirs.reasoned)],
        [ours.message, asSet(Object.entries(ours.values))],
        `${source}${JSON.stringify(facts)}`,
      );
    }
  }
  const refused = KBS - jobs.length;
  console.log(`BRR agrees on ${jobs.length * CASES} decisions by ${jobs.length} exports; ${refused} were refused.`);
}

/** Runs the recipe just as the manual prints it. */
function checkSpark(work: string): void {
  const [, recipe] = /```python\n(.*?)```/s.exec(readFileSync(join(root, 'docs/integration/service.md'), 'utf8')) ?? [];
  const { kb } = compile(readFileSync(join(root, 'samples/leasing/leasing.rules'), 'utf8'));
  assert(recipe && kb);
  const applicant = fc.record(
    {
      employment_type: fc.constantFrom('freelancer', 'unemployed', 'company employee'),
      monthly_net_salary: fc.integer({ min: 1900, max: 2100 }),
      unpaid_loans: fc.boolean(),
      fraud_database: fc.boolean(),
    },
    { requiredKeys: ['employment_type'] },
  );
  const rows = fc.sample(applicant, { seed: SEED, numRuns: ROWS });
  writeFileSync(join(work, 'recipe.py'), recipe);
  writeFileSync(join(work, 'leasing.json'), exportAs('hornbook', kb.toJSON(), 'leasing').text);
  writeFileSync(join(work, 'applications.jsonl'), asLines(rows.map((facts, id) => ({ id, ...facts }))));
  writeFileSync(
    join(work, 'hornbook'),
    `#!/bin/sh\nexec "${process.execPath}" "${join(root, 'bin/hornbook.js')}" "$@"\n`,
    { mode: 0o755 },
  );
  const env = {
    ...process.env,
    PATH: work + delimiter + process.env.PATH,
    PYSPARK_PYTHON: PYTHON,
    PYSPARK_SUBMIT_ARGS: '--master local[2] --conf spark.ui.enabled=false pyspark-shell',
    SPARK_LOCAL_IP: '127.0.0.1',
  };
  execFileSync(PYTHON, ['recipe.py'], { cwd: work, env, stdio: ['ignore', 2, 2] });
  const parts = readdirSync(join(work, 'decisions')).filter((name) => name.startsWith('part-'));
  const decisions = parts.flatMap((part) => linesIn(readFileSync(join(work, 'decisions', part), 'utf8')));
  assert.equal(new Set(decisions.map(({ id }) => id)).size, ROWS);
  assert.equal(decisions.length, ROWS);
  for (const { id, decision } of decisions) assert.deepEqual(decision, JSON.parse(JSON.stringify(kb.decide(rows[id]))));
  console.log(`Spark decides ${ROWS} rows in ${parts.length} partitions as the engine does.`);
}

const work = mkdtempSync(join(tmpdir(), 'hornbook-spark-'));
try {
  checkBrr();
  checkSpark(work);
} finally {
  rmSync(work, { recursive: true, force: true });
}
