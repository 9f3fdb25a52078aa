// Times the built command line from its start to its exit: npm run bench:analysis [-- WORDS]
// With words, it times only the workloads whose name holds them.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { partition, postcodes, scattered } from './tables.ts';

const RUNS = 5;

interface Workload {
  name: string;
  args: string[];
  /** The kinds of finding that it must report, or `same` for a comparison. A quick wrong answer counts for nothing. */
  expected: string;
  targetSeconds?: number;
}

const folder = mkdtempSync(join(tmpdir(), 'hornbook-bench-'));
let files = 0;

function file(text: string): string {
  const path = join(folder, `${++files}.rules`);
  writeFileSync(path, text);
  return path;
}

function project(sources: Record<string, string>): string {
  const path = join(folder, String(++files));
  mkdirSync(path);
  for (const [name, text] of Object.entries(sources)) writeFileSync(join(path, name), text);
  return path;
}

const THRESHOLD = 'output referred: boolean\ndefault referred = false\npremium > 6000 -> referred = true';
const PROMISE = 'ensure "About 1% at most" premium <= 550 + insured / 100';
const BROKEN_PROMISE = 'ensure "Only the default rate is so dear" rate = 4 or premium < 18499';

const POSTCODES: [name: string, shape: Parameters<typeof postcodes>[0], expected?: string][] = [
  ['8 zones', {}],
  ['2,000 rates', { rates: 2000 }],
  ['first match', { isFirstMatch: true }],
  ['two keys', { hasTwoKeys: true, rates: 300 }],
  ['a threshold', { rates: 2000, more: THRESHOLD }],
  ['an ensure', { rates: 2000, more: PROMISE }],
  ['one row breaks it', { rates: 2000, more: BROKEN_PROMISE }, 'loophole'],
  ['numbers, threshold', { keys: 'numbers', rates: 2000, more: THRESHOLD }],
  ['ranges, ensure', { keys: 'ranges', rates: 50, isFirstMatch: true, more: PROMISE }],
  ['sheet, 8 zones', { inSheet: true, more: PROMISE }],
  ['sheet of ranges', { inSheet: true, keys: 'ranges', rates: 2000, more: `${THRESHOLD}\n${PROMISE}` }],
];

const verifying = (name: string, path: string, expected: string, targetSeconds: number): Workload => ({
  name: `verify ${name}`,
  args: ['verify', path],
  expected,
  targetSeconds,
});

const workloads: Workload[] = [
  verifying('a 1,000-row partition', file(partition(1000)), '', 1),
  verifying('the same with a gap and an overlap', file(partition(1000, true)), 'conflict gap', 1),
  verifying('1,000 scattered rows', file(scattered(1000, false)), 'conflict gap', 1),
  verifying('1,000 scattered rows, first match', file(scattered(1000, true)), 'dead-rule gap', 1),
  verifying('a 10,000-row partition', file(partition(10_000)), '', 15),
  verifying('the same with a gap and an overlap', file(partition(10_000, true)), 'conflict gap', 15),
  ...POSTCODES.map(([name, shape, expected = '']) =>
    verifying(`2,000 postcodes: ${name}`, project(postcodes(shape)), expected, 10),
  ),
  ...['accident', 'home', 'leasing', 'passengers', 'singing'].map((sample) =>
    verifying(`the ${sample} sample`, join('samples', sample), '', 5),
  ),
  ...[1000, 10_000].map((rows) => ({
    name: `diff ${rows.toLocaleString('en')} rows, two of them changed`,
    args: ['diff', file(partition(rows)), file(partition(rows, true))],
    expected: 'false',
  })),
];

function timeOnce({ args, expected }: Workload): number {
  const began = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, ['bin/hornbook.js', ...args, '--json'], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  const seconds = (performance.now() - began) / 1000;
  if (!stdout) throw new Error(stderr);
  const { findings, same }: { findings?: { kind: string }[]; same?: boolean | null } = JSON.parse(stdout);
  const got = findings ? [...new Set(findings.map(({ kind }) => kind))].sort().join(' ') : String(same);
  if (got !== expected) throw new Error(`${args.join(' ')} gave "${got}", not "${expected}"`);
  return seconds;
}

try {
  for (const workload of workloads.filter(({ name }) => name.includes(process.argv[2] ?? ''))) {
    const { name, targetSeconds } = workload;
    const median = Array.from({ length: RUNS }, () => timeOnce(workload)).sort((a, b) => a - b)[RUNS >> 1] as number;
    const isSlow = targetSeconds !== undefined && median >= targetSeconds;
    console.log(
      `${name.padEnd(46)} ${median.toFixed(2).padStart(6)} s${targetSeconds ? `  ${isSlow ? 'MISSES' : 'under'} ${targetSeconds} s` : ''}`,
    );
    if (isSlow) process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
