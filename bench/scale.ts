// Time and memory of whole processes, and how they grow with ten times the work: npm run bench:scale
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { SHEETS, type SheetWorkload } from './sheets.ts';
import { chain, leasing, sourceOf, table, type Workload } from './workloads.ts';

const folder = mkdtempSync(join(tmpdir(), 'hornbook-bench-'));
const HORNBOOK = 'bin/hornbook.js';
const TELL_PEAK = 'process.on("exit", () => require("node:fs").writeSync(3, String(process.resourceUsage().maxRSS)));';

function file(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const peakTeller = file('peak.cjs', TELL_PEAK);

// With this set, Node reads certificates as it starts. That makes a bare start three times as long, and flatters any ratio to it.
delete process.env.NODE_EXTRA_CA_CERTS;

/** The median time from start to exit, and the highest resident memory. */
function measure(args: string[], runs = 5): { seconds: number; megabytes: number } {
  const all = Array.from({ length: runs }, () => {
    const began = performance.now();
    const { status, output } = spawnSync(process.execPath, ['-r', peakTeller, ...args], {
      stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
      maxBuffer: 2 ** 28,
    });
    if (status !== 0) throw new Error(`${args.join(' ')}: ${output[2]}`);
    return { seconds: (performance.now() - began) / 1000, megabytes: (Number(output[3]) * 1024) / 1e6 };
  });
  const seconds = all.map((run) => run.seconds).sort((a, b) => a - b)[runs >> 1] as number;
  return { seconds, megabytes: Math.max(...all.map((run) => run.megabytes)) };
}

function report(what: string, figure: number, unit: string, limit?: number): void {
  const verdict = limit === undefined ? '' : `  ${figure < limit ? 'under' : 'MISSES'} ${limit}`;
  console.log(`${what.padEnd(58)} ${figure.toPrecision(3).padStart(6)} ${unit}${verdict}`);
  if (limit !== undefined && figure >= limit) process.exitCode = 1;
}

function rowsFor(workload: Workload, count: number): string {
  const lines = workload.facts(count).map((facts) => Object.values(facts).join());
  return file(`${count}.csv`, `${Object.keys(workload.inputs)}\n${lines.join('\n')}\n`);
}

function stagesOf(workload: Workload) {
  const [rules, exported] = [file('stage.rules', sourceOf(workload)), join(folder, 'stage.json')];
  const compiling = measure([HORNBOOK, 'export', rules, '--out', exported], 3);
  const loaded = `import { readFileSync } from 'node:fs';
    import { load } from ${JSON.stringify(new URL('../dist/runtime.js', import.meta.url))};
    const kb = load(readFileSync(${JSON.stringify(exported)}, 'utf8'));`;
  const facts = JSON.stringify(workload.facts(100));
  const deciding = (times: number) => `${loaded} const all = ${facts};
    for (let at = 0; at < ${times}; at++) if (kb.decide(all[at % 100]).state !== 'FINISHED') throw new Error('left open');`;
  return {
    compiling,
    loading: measure([file('load.mjs', loaded)]),
    'loading and deciding once': measure([file('once.mjs', deciding(1))]),
    'loading and deciding 10,000 times': measure([file('often.mjs', deciding(10_000))], 1),
  };
}

/** Compiling a sheet, and the microseconds that one decision takes once the first has built its index. */
async function sheetStages({ rules, csv, factsFor }: SheetWorkload, rows: number) {
  file('fees.csv', csv(rows));
  const exported = join(folder, 'sheet.json');
  const compiling = measure([HORNBOOK, 'export', file('sheet.rules', rules), '--out', exported], 3);
  const { load } = await import(new URL('../dist/runtime.js', import.meta.url).href);
  const kb = load(readFileSync(exported, 'utf8'));
  const rounds = Array.from({ length: 5 }, () => {
    const began = performance.now();
    for (let at = 0; at < 20_000; at++) {
      const row = (at * 31) % rows;
      if (kb.decide(factsFor(row)).values.fee !== row + 0.25) throw new Error(`row ${row} was not found`);
    }
    return (performance.now() - began) / 20;
  });
  return { compiling, lookup: Math.min(...rounds) };
}

async function reportSheets(): Promise<void> {
  for (const sheet of SHEETS) {
    const [short, long] = [await sheetStages(sheet, 1000), await sheetStages(sheet, 100_000)];
    report(`a sheet of 100,000 ${sheet.name}, compiling`, long.compiling.seconds, 's', 5);
    report('', long.compiling.megabytes, 'MB', 500);
    report('  one lookup', long.lookup, 'µs');
    report('  against one in 1,000 rows', long.lookup / short.lookup, '×', sheet.name === 'exact keys' ? 2 : undefined);
  }
}

try {
  report('hornbook/runtime, gzipped', gzipSync(readFileSync('dist/runtime.js')).length / 1000, 'kB', 90);
  const small = [HORNBOOK, 'run', 'samples/singing', '--facts', file('facts.json', '{"walks": true, "eats": true}')];
  const ratios = Array.from({ length: 21 }, () => measure(small, 1).seconds / measure(['-e', '0'], 1).seconds);
  report('hornbook run on a sample, against node -e 0', ratios.sort((a, b) => a - b)[10] as number, '×');

  const [fewerRows, millionRows] = [rowsFor(leasing(), 100_000), rowsFor(leasing(), 1_000_000)];
  for (const format of ['csv', 'jsonl']) {
    const out = join(folder, `out.${format}`);
    const each = (rows: string) => measure([HORNBOOK, 'run', 'samples/leasing', '--each', rows, '--out', out], 3);
    const [fewer, million] = [each(fewerRows), each(millionRows)];
    if (statSync(out).size < 50e6) throw new Error('the million rows were not all written');
    report(`run --each, a million CSV rows to .${format}`, million.seconds, 's', 15);
    report('', million.megabytes, 'MB', 200);
    report('  against 100,000 rows', million.seconds / fewer.seconds, '×', 12);
  }

  for (const [smaller, larger] of [
    [table(1000), table(10_000)],
    [chain(10), chain(100)],
  ] as const) {
    const before = Object.values(stagesOf(smaller));
    for (const [at, [stage, { seconds, megabytes }]] of Object.entries(stagesOf(larger)).entries()) {
      const hasTarget = larger.isTable && stage === 'loading';
      report(`${larger.name}, ${stage}`, seconds, 's', hasTarget ? 1 : undefined);
      report('', megabytes, 'MB', hasTarget ? 150 : undefined);
      report(`  against ${smaller.name}`, seconds / (before[at]?.seconds ?? Number.NaN), '×', 12);
    }
  }

  await reportSheets();
} finally {
  rmSync(folder, { recursive: true, force: true });
}
