// Checks Hornbook against outside test material, read in place: npm run conformance -- CORPORA_FOLDER
import { deepStrictEqual, ok } from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { verify } from '../src/analysis/verify/verify.ts';
import type { Case } from '../src/cases/case.ts';
import { readCaseFile } from '../src/cases/case-file.ts';
import { CaseRunner } from '../src/cases/runner.ts';
import { diskFile } from '../src/disk/data-file.ts';
import { importRules } from '../src/formats/import.ts';
import { compile, type Facts, type KnowledgeBase, load } from '../src/index.ts';
import { HornbookError } from '../src/kb/errors.ts';
import type { Json } from '../src/kb/json.ts';
import { ticked } from '../src/util/wording.ts';
import { tckCasesIn } from './lib/tck-cases.ts';

interface LeasingRow {
  hypothesis?: { id: string; value: unknown };
  facts: Facts;
  state: string;
  message: string;
  reasoned: { id: string; value: unknown }[];
  missing: string[];
}

interface Fault {
  kind: string;
  rules: string[];
  error_names?: string[];
  runs?: { facts: Facts; goal?: string; values?: object; status?: Record<string, string>; missing?: string[] }[];
}

const corpora = process.argv[2];
if (!corpora || !existsSync(corpora)) {
  console.error('Give the folder that holds brr/, dmn/, dmn-level-3/, policies/ and real/.');
  process.exit(2);
}
const read = (...path: string[]) => readFileSync(join(corpora, ...path), 'utf8');
const total = { passed: 0, failed: 0 };

function checkEach<T>(title: string, items: T[], check: (item: T) => void): void {
  let failed = 0;
  for (const [index, item] of items.entries()) {
    try {
      check(item);
    } catch (error) {
      if (++failed <= 5) console.error(`${title}, number ${index + 1}: ${(error as Error).message}`);
    }
  }
  console.log(`${title}: ${items.length - failed} of ${items.length}`);
  total.passed += items.length - failed;
  total.failed += items.length === 0 ? 1 : failed;
}

/** The knowledge base as compiled, and again after export and load: each must hold. */
function bothForms(text: string): KnowledgeBase[] {
  const { kb, diagnostics } = compile(text);
  ok(kb, diagnostics.map(({ line, message }) => `line ${line}: ${message}`).join('\n'));
  return [kb, load(kb.export())];
}

async function imported(text: string): Promise<KnowledgeBase[]> {
  const { rules, losses } = await importRules(text);
  deepStrictEqual(losses, []);
  return bothForms(rules);
}

const leasing = [
  ...bothForms(read('brr', 'leasing.rules')),
  ...(await imported(read('brr', 'leasing.kb.json'))),
  ...(await imported(read('brr', 'leasing.process.json'))),
];
checkEach<LeasingRow>('leasing outcomes', JSON.parse(read('brr', 'leasing-outcomes.json')), (row) => {
  for (const kb of leasing) {
    const goal = row.hypothesis && { variable: row.hypothesis.id, value: row.hypothesis.value };
    const { values, state, message, missing } = kb.decide(row.facts, { goal });
    const asSet = (pairs: [string, unknown][]) => new Set(pairs.map((pair) => JSON.stringify(pair)));
    deepStrictEqual(asSet(Object.entries(values)), asSet(row.reasoned.map(({ id, value }) => [id, value])));
    if (row.state === 'FINISHED') deepStrictEqual([state, message], [row.state, row.message]);
    deepStrictEqual(
      missing.filter((fact) => !row.missing.includes(fact)),
      [],
    );
  }
});

const probes: { left: Json; operator: string; right: Json; result: boolean }[] = JSON.parse(
  read('brr', 'operators.json'),
);
const probed = [];
for (const probe of probes) {
  const predicates = [{ leftTerm: { id: 'x' }, rightTerm: { id: 'x', value: probe.right }, operator: probe.operator }];
  probed.push({
    ...probe,
    kbs: await imported(JSON.stringify([{ predicates, conclusion: { id: 'hit', value: true } }])),
  });
}
checkEach('BRR operators', probed, ({ left, result, kbs }) => {
  for (const kb of kbs) deepStrictEqual(kb.decide({ x: left }).message, result ? 'PASSED' : 'FAILED');
});

checkEach('BRR passengers', await imported(read('brr', 'passenger.kb.json')), (kb) => {
  deepStrictEqual(
    [4, 5, 18].map((age) => kb.decide({ age }).values.passenger),
    ['toddler', 'child', 'adult'],
  );
});

/** A null in DMN also stands for an error, so any way of having no value meets it, which in a case it would not. */
function checkDmnCase(kb: KnowledgeBase, { name, facts, expect }: Pick<Case, 'name' | 'facts' | 'expect'>): void {
  const options = { today: '2025-06-01', tolerance: 1e-8 };
  const { outcomes } = kb.decide(facts, { today: options.today });
  const expected = Object.entries(expect);
  ok(expected.length > 0, `${name} expects nothing`);
  for (const [variable] of expected.filter(([, value]) => value === null))
    ok(outcomes[variable] && outcomes[variable].status !== 'decided', `${name}: ${variable} should have no value`);
  const valued = Object.fromEntries(expected.filter(([, value]) => value !== null));
  const result = new CaseRunner(kb.toJSON(), options).run(
    { name, line: 1, facts, expect: valued, status: {}, problems: [] },
    name,
  );
  ok(result.ok, `${name}: ${result.error ?? result.differences[0]?.message}`);
}

const models = readdirSync(join(corpora, 'dmn')).filter((name) => existsSync(join(corpora, 'dmn', name, 'model.dmn')));
for (const [title, isTck] of [
  ['DMN TCK level 2', true],
  ['DMN from other editors', false],
] as const) {
  const trials = [];
  for (const model of models.filter((name) => name.startsWith('tck-') === isTck)) {
    const kb = (await imported(read('dmn', model, 'model.dmn')))[1] as KnowledgeBase;
    const { cases } = await readCaseFile(diskFile(join(corpora, 'dmn', model, 'cases.json')), kb.toJSON());
    trials.push(...cases.map((each) => ({ ...each, kb, name: `${model} ${each.name}` })));
  }
  checkEach(title, trials, (trial) => {
    deepStrictEqual(trial.problems, []);
    checkDmnCase(trial.kb, trial);
  });
}

// Level 3 has much that rules cannot say. Each of its decisions must be listed as a loss, or else be right.
const carried = [];
let leftOut = 0;
for (const model of readdirSync(join(corpora, 'dmn-level-3'))) {
  const { rules, lost } = await importRules(read('dmn-level-3', model, `${model}.dmn`)).then(
    ({ rules, losses }) => ({ rules, lost: losses.map(({ element }) => `${element}: `).join('\n') }),
    (error) => {
      if (error instanceof HornbookError) return { rules: undefined, lost: error.message };
      throw error;
    },
  );
  const kb = rules === undefined ? undefined : bothForms(rules)[1];
  for (const { name, facts, expect } of tckCasesIn(read('dmn-level-3', model, `${model}-test-01.xml`))) {
    for (const [decision, value] of Object.entries(expect)) {
      if (lost.includes(`decision ${ticked(decision)}: `)) leftOut++;
      else carried.push({ kb, name: `${model} ${name}`, facts, expect: { [decision]: value } });
    }
  }
}
checkEach('DMN TCK level 3, results of decisions that import', carried, ({ kb, ...trial }) => {
  ok(kb, `${trial.name}: the model was refused, and its decision was not named`);
  checkDmnCase(kb, trial);
});
console.log(`DMN TCK level 3, results of decisions that are listed as losses: ${leftOut}`);

for (const project of ['airline', 'tax']) {
  const kb = (bothForms(read('real', project, `${project}.rules`))[1] as KnowledgeBase).toJSON();
  const runner = new CaseRunner(kb, { today: '2025-06-01' });
  const { cases } = await readCaseFile(diskFile(join(corpora, 'real', project, `${project}.cases.json`)), kb);
  checkEach(`${project} cases`, cases, (each) => {
    const { ok: passed, skipped, error, differences } = runner.run(each, project);
    ok(passed && !skipped, `${each.name}: ${error ?? differences[0]?.message}`);
  });
}

const POLICIES = [
  { name: 'loan', today: '2025-06-01', tolerance: 1e-9, differing: [] },
  { name: 'time-off', today: '2025-06-01', tolerance: 0.01, differing: [] },
  // These two labels were rounded in binary; the lines are data rows 36 and 275.
  { name: 'time-off', today: '2025-06-01', tolerance: 0, differing: [37, 276] },
];
for (const { name, differing, ...options } of POLICIES) {
  const [, loaded] = bothForms(read('policies', `${name}.rules`));
  const kb = (loaded as KnowledgeBase).toJSON();
  const runner = new CaseRunner(kb, options);
  const { cases } = await readCaseFile(diskFile(join(corpora, 'policies', `${name}.csv`)), kb);
  checkEach(`${name} rows, with a tolerance of ${options.tolerance}`, cases, (row) => {
    const { ok: passed, skipped, error, differences } = runner.run(row, name);
    const wanted = !differing.includes(row.line);
    ok(!skipped && !error && passed === wanted, error ?? differences[0]?.message ?? 'it should have differed');
  });
}

// The three bands of time-off.txt, each read by itself as it is written.
const LITERAL_BANDS = `input hired: date
output weeks: number
define service = years_between(hired, today)
service < 10 -> weeks = 3
service >= 10 -> weeks = 4
hired < 2004-01-01 and service >= 20 -> weeks = 5
`;

const FLAWS = [
  { rules: LITERAL_BANDS, kind: 'conflict', status: 'conflict', words: /gives 4 and .* gives 5/ },
  { rules: read('policies', 'loan.rules'), kind: 'failure', status: 'failed', words: /division by zero/ },
];
const verified = [];
for (const flaw of FLAWS) {
  for (const kb of bothForms(flaw.rules))
    verified.push({ ...flaw, kb, ...(await verify(kb.toJSON(), { today: '2025-06-01' })) });
}
checkEach('known flaws that verify finds', verified, ({ kb, findings, kind, status, words }) => {
  const found = findings.find((finding) => finding.kind === kind && words.test(finding.message));
  ok(found?.variable, `no ${kind} was found`);
  deepStrictEqual(kb.decide(found.facts).outcomes[found.variable]?.status, status);
});

if (!existsSync(join(corpora, '../faults/engine.json')))
  console.log('engine faults: not checked, as no faults folder is beside this one');
else {
  checkEach<Fault>('engine faults avoided', JSON.parse(read('../faults/engine.json')), (fault) => {
    const text = fault.rules.join('\n');
    if (fault.error_names) {
      const { kb, diagnostics } = compile(text);
      const said = diagnostics.map(({ message }) => message).join('\n');
      ok(!kb && fault.error_names.every((name) => said.includes(`\`${name}\``)), `${fault.kind}: ${said}`);
    }
    for (const { facts, goal, values = {}, status = {}, missing } of fault.runs ?? []) {
      for (const decision of bothForms(text).map((kb) => kb.decide(facts, { goal }))) {
        for (const [name, value] of Object.entries(values)) deepStrictEqual(decision.values[name], value);
        for (const [name, wanted] of Object.entries(status)) deepStrictEqual(decision.outcomes[name]?.status, wanted);
        if (missing) deepStrictEqual(decision.missing, missing);
      }
    }
  });
}

console.log(`conformance: ${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed > 0 ? 1 : 0;
