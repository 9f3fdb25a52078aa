// Decisions per CPU second, beside three other engines: npm run bench [-- WORDS], for the workloads whose name holds the words.
import { answerIn, type Contestant, hornbook, jsonLogicByRule, jsonLogicMerged, jsonRules, zen } from './engines.ts';
import { chain, type Facts, leasing, table, type Workload } from './workloads.ts';

const ROUNDS = 15;
const ROUND_SECONDS = 0.2;
const FACT_SETS = 2000;

/** Each workload, with the multiple of the fastest peer's speed that it must reach. */
const TARGETS: [Workload, number][] = [
  [leasing(), 0.5],
  [table(1000), 25],
  [table(10_000), 60],
  [chain(10), 3],
];

/** Measures the whole process, so that the garbage collector and an engine's own threads count. */
function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Works through the facts for one round, in batches that grow until looking at the clock costs nothing. */
async function rateOf(
  { decideAll }: Contestant,
  facts: Facts[],
  seconds: number,
  check?: (values: Record<string, unknown>, at: number) => void,
) {
  const began = cpuSeconds();
  let done = 0;
  for (let size = 1; cpuSeconds() - began < seconds; size = Math.min(2 * size, 500)) {
    const from = done % facts.length;
    const answers = await decideAll(facts.slice(from, from + size));
    if (check && done < facts.length) for (const [at, values] of answers.entries()) check(values, from + at);
    done += answers.length;
  }
  return done / (cpuSeconds() - began);
}

const median = (figures: number[]): number => figures.toSorted((a, b) => a - b)[figures.length >> 1] as number;
const rounded = (figure: number): string => figure.toLocaleString('en', { maximumSignificantDigits: 3 });

for (const [workload, target] of TARGETS.filter(([{ name }]) => name.includes(process.argv[2] ?? ''))) {
  const facts = workload.facts(FACT_SETS);
  const ours = await hornbook(workload);
  const all = [ours, jsonLogicByRule(workload), jsonLogicMerged(workload), zen(workload), jsonRules(workload)];
  const expected = (await ours.decideAll(facts)).map((values) => answerIn(workload, values));
  if (new Set(expected).size < 4) throw new Error(`${workload.name} gives too few different answers to mean anything`);
  const checked = all.map(() => 0);
  // The warm-up is also the cross-check.
  for (const [index, each] of all.entries())
    await rateOf(each, facts, 8 * ROUND_SECONDS, (values, at) => {
      if (answerIn(workload, values) !== expected[at])
        throw new Error(`${each.name} disagrees on ${JSON.stringify(facts[at])}`);
      checked[index] = at + 1;
    });
  const rates = all.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++)
    for (const [index, each] of all.entries()) rates[index]?.push(await rateOf(each, facts, ROUND_SECONDS));

  const [own = 0, ...peers] = rates.map(median);
  const lead = own / Math.max(...peers);
  console.log(
    `${workload.name}: ${rounded(lead)}× the fastest peer, which ${lead >= target ? 'reaches' : 'MISSES'} ${target}×`,
  );
  for (const [index, { name }] of all.entries())
    console.log(
      `  ${name.padEnd(26)} ${rounded(median(rates[index] ?? [])).padStart(10)} a second${index > 0 ? `, agrees on ${checked[index]}` : ''}`,
    );
  if (lead < target) process.exitCode = 1;
}
