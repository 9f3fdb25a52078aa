// How long the home claims sample takes to decide one claim of very many lines: npm run bench:items
import { spawnSync } from 'node:child_process';

const RUNTIME = new URL('../dist/runtime.js', import.meta.url).href;
const exported = spawnSync(process.execPath, ['bin/hornbook.js', 'export', 'samples/home'], { encoding: 'utf8' });
if (exported.status !== 0) throw new Error(exported.stderr);

/** No line has a serial number, so one is assumed for each. */
const script = (count: number) => `
  import { readFileSync } from 'node:fs';
  import { load } from ${JSON.stringify(RUNTIME)};
  const kb = load(readFileSync(0, 'utf8'));
  const categories = ['furniture', 'electronics', 'jewellery', 'cash'];
  const lines = Array.from({ length: ${count} }, (_, at) => ({
    category: categories[at % 4],
    amount: (1099 + 100 * ((at * 7) % 1500)) / 100,
    receipt: at % 3 > 0,
  }));
  const began = performance.now();
  const { message, items } = kb.decide({ loss_date: '2026-12-10', received: '2026-12-18', postcode: '1011', lines });
  const seconds = (performance.now() - began) / 1000;
  if (message !== 'PASSED' || items.lines.some(({ paid }) => paid === undefined)) throw new Error('left open');
  console.log(seconds, (process.resourceUsage().maxRSS * 1024) / 1e6);`;

/** The median of five runs. Each is the first decision of a new process, so nothing is warm. */
function secondsFor(count: number): number {
  const runs = Array.from({ length: 5 }, () => {
    const args = ['--input-type=module', '-e', script(count)];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { input: exported.stdout, encoding: 'utf8' });
    if (status !== 0) throw new Error(stderr);
    return stdout.split(' ').map(Number) as [seconds: number, megabytes: number];
  });
  const [seconds, megabytes] = runs.sort(([a], [b]) => a - b)[2] as (typeof runs)[0];
  console.log(`${count} lines: ${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`);
  return seconds;
}

const [fewer, more] = [secondsFor(10_000), secondsFor(100_000)];
const meetsTargets = fewer < 1 && more / fewer <= 12;
console.log(`Ten times the lines take ${(more / fewer).toFixed(1)} times as long.`);
console.log(`This ${meetsTargets ? 'meets' : 'MISSES'} the targets of 1 s and 12 times.`);
if (!meetsTargets) process.exitCode = 1;
