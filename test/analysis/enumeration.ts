/** What the analyses should find, worked out by running the engine on every set of facts. */
import { Program } from '../../src/engine/evaluation/program.ts';
import { Run } from '../../src/engine/evaluation/run.ts';
import { toJson } from '../../src/kb/values.ts';

const sorted = (items) => [...new Set(items)].sort();
const isBroken = ({ status }) => status === 'conflict' || status === 'failed';
const answerOf = (settlement) => (isBroken(settlement) ? 'broken' : JSON.stringify(toJson(settlement.value)));

/** Runs that settle every variable, whether or not it is an output. */
function runner(kb) {
  const program = new Program({ ...kb, variables: kb.variables.map((variable) => ({ ...variable, output: true })) });
  return (facts, without) => new Run(program, program.facts.read(facts).values, undefined, without);
}

const firing = (run) =>
  [...run.settlements.values()].flatMap(({ claims, cited }) =>
    claims
      .filter(
        (claim) =>
          claim.applies === true && (claim.rule.kind !== 'default' || cited.includes(claim) || claims.length === 1),
      )
      .map(({ rule }) => rule),
  );

export function truthAbout(kb, allFacts) {
  const run = runner(kb);
  const runs = allFacts.map((facts) => run(facts));
  const outputs = kb.variables.filter(({ output }) => output);
  const ever = (name, status) => runs.some((each) => each.settlementOf(name).status === status);
  const isFlag = (name) =>
    kb.rules
      .flatMap(({ conclusions }) => conclusions)
      .every(({ variable, value }) => variable !== name || value.value === true);

  const fired = new Set(runs.flatMap(firing));
  const applies = (rule) =>
    fired.has(rule) ||
    (rule.kind !== 'default' &&
      runs[0].program.overrides.involves(rule) &&
      runs.some((each) => each.applies(each.program.rules.get(rule)) === true));
  const needed = new Set(
    new Program(kb)
      .plan()
      .flatMap((step) => step.members ?? step)
      .map(({ variable }) => variable.name),
  );
  const quarrels = (rule) =>
    rule.conclusions.some(
      ({ variable }) =>
        needed.has(variable) &&
        runs.some(
          (each) =>
            each.settlementOf(variable).status === 'conflict' &&
            each.settlementOf(variable).cited.some((claim) => claim.rule === rule),
        ),
    );
  const changesAnOutput = (rule) =>
    allFacts.some((facts, at) => {
      const without = run(facts, rule);
      return outputs.some(({ name }) => answerOf(without.settlementOf(name)) !== answerOf(runs[at].settlementOf(name)));
    });
  const isNeeded = (rule) => rule.conclusions.some(({ variable }) => needed.has(variable));
  const matters = (rule) => changesAnOutput(rule) || (isNeeded(rule) && (rule.kind === 'define' || quarrels(rule)));
  const causes = runs.flatMap((each) => outputs.flatMap(({ name }) => each.settlementOf(name).gap?.cause ?? []));

  return {
    conflicts: sorted(kb.variables.map(({ name }) => name).filter((name) => ever(name, 'conflict'))),
    gaps: sorted(
      outputs.filter(({ name, type }) => !type.optional && !isFlag(name) && ever(name, 'none')).map(({ name }) => name),
    ),
    dead: sorted(kb.rules.filter((rule) => !applies(rule)).map(({ id }) => id)),
    redundant: sorted(kb.rules.filter((rule) => applies(rule) && !matters(rule)).map(({ id }) => id)),
    failing: sorted(causes.filter(({ message }) => !/disagree/.test(message)).map(({ rule }) => rule)),
  };
}

/** The rules that fire on those of these facts that leave nothing which a case would expect in error. */
export function firedIn(kb, allFacts) {
  const needed = new Set(
    new Program(kb)
      .plan()
      .flatMap((step) => step.members ?? step)
      .map(({ variable }) => variable.name),
  );
  const expected = kb.variables.filter(({ name, output }) => output || !needed.has(name));
  const run = runner(kb);
  const sound = allFacts
    .map((facts) => run(facts))
    .filter((each) => !expected.some(({ name }) => isBroken(each.settlementOf(name))));
  return sorted(sound.flatMap(firing).map(({ id }) => id));
}

/** The paths that `more` adds to `given`; undefined unless it keeps all of `given`. */
export function factsAdded(given, more, prefix = '') {
  const added = [];
  for (const name of new Set([...Object.keys(given), ...Object.keys(more)])) {
    const [old, now] = [given[name], more[name]];
    if (now && typeof now === 'object' && old !== null) {
      const inner = factsAdded(old ?? {}, now, `${name}.`);
      if (!inner) return undefined;
      added.push(...(inner.length === 0 && !old ? [name] : inner));
    } else if (old === undefined) added.push(prefix + name);
    else if (old !== now) return undefined;
  }
  return added.sort();
}

/** A number is changed to none only when no number will do. */
export function changesBetween(given, facts) {
  const names = Object.keys(given).filter((name) => JSON.stringify(given[name]) !== JSON.stringify(facts[name]));
  const sizes = names.map((name) =>
    typeof given[name] !== 'number' ? 1 : facts[name] === null ? 100 : Math.abs(facts[name] - given[name]),
  );
  return { facts, names: names.sort(), size: sizes.reduce((sum, size) => sum + size, 0) };
}

/** The sets that hold no other, the smallest first. */
export function leastAmong(sets) {
  const distinct = [...new Map(sets.map((names) => [names.join(), names])).values()];
  const holds = (whole, part) => whole !== part && part.every((name) => whole.includes(name));
  return distinct.filter((names) => !distinct.some((other) => holds(names, other))).sort((a, b) => a.length - b.length);
}
