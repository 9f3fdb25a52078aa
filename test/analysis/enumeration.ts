/** What the analyses should find, worked out by running the engine on every set of facts. */

import { Program } from '../../src/engine/evaluation/program.ts';
import { Run } from '../../src/engine/evaluation/run.ts';
import { scopeOf } from '../../src/engine/evaluation/scope.ts';
import { ensuresOf } from '../../src/kb/ensures.ts';
import { FactError } from '../../src/kb/errors.ts';
import { isTooEarly } from '../../src/kb/expressions.ts';
import { printExpression } from '../../src/kb/print.ts';
import { toJson } from '../../src/kb/values.ts';
import { unlessThrown } from '../../src/util/catching.ts';

export const sorted = (items) => [...new Set(items)].sort();
const isBroken = ({ status }) => status === 'conflict' || status === 'failed';
const answerOf = (settlement) => (isBroken(settlement) ? 'broken' : JSON.stringify(toJson(settlement.value)));

/** Runs that settle every variable, whether or not it is an output. */
function runner(kb) {
  const program = new Program({ ...kb, variables: kb.variables.map((variable) => ({ ...variable, output: true })) });
  return (facts, without) => new Run(program, program.facts.read(facts).values, undefined, without);
}

const firing = (run) =>
  run
    .allValues()
    .flatMap(({ settlement: { claims, cited } }) =>
      claims
        .filter(
          (claim) =>
            claim.applies === true && (claim.rule.kind !== 'default' || cited.includes(claim) || claims.length === 1),
        )
        .map(({ rule }) => rule),
    );

/** Whether the facts meet every `require`. */
export function isAccepted(program, facts) {
  return !!unlessThrown(FactError, () => program.facts.read(facts));
}

/** Whether a test passes for the case, or for some item of the rule's block. */
function someItemOf(run, rule, test) {
  const list = run.program.dependencies.blocks.of(rule)?.itemList;
  return (list ? run.itemsOf(list) : [undefined]).some((item) => {
    run.enter(item);
    return !item?.group.gap && test(item);
  });
}

/** Whether its item passes each test that is in the `where` of every block that concludes this value. */
function isInBlock(run, { target, item }) {
  const { rulesFor, blocks } = run.program.dependencies;
  const rules = rulesFor.get(target.variable.name);
  const textOf = (rule, test) =>
    (blocks.of(rule)?.chain ?? []).reduce(
      (text, block, depth) => text.replace(new RegExp(`\\b${block.item}\\b`, 'g'), `#${depth}`),
      printExpression(test),
    );
  const has = (rule, text) => blocks.filtersOn(rule).some((test) => textOf(rule, test) === text);
  const [first] = rules;
  return (item ? blocks.filtersOn(first) : [])
    .filter((test) => rules.every((rule) => has(rule, textOf(first, test))))
    .every((test) => {
      run.enter(item);
      return run.program.evaluator.shown(test, scopeOf(first))(run.slots) === true;
    });
}

export function truthAbout(kb, everyFact) {
  const run = runner(kb);
  const program = new Program(kb);
  const allFacts = everyFact.filter((facts) => isAccepted(program, facts));
  const runs = allFacts.map((facts) => run(facts));
  const outputs = kb.variables.filter(({ output }) => output);
  const ever = (name, test) => runs.some((each) => each.valuesOf(name).some((value) => test(value, each)));
  const isConflict = ({ settlement }) => settlement.status === 'conflict';
  const isGap = (value, each) => value.settlement.status === 'none' && isInBlock(each, value);
  const isFlag = (name) =>
    kb.rules
      .flatMap(({ conclusions }) => conclusions)
      .every(({ variable, value }) => variable !== name || value.value === true);

  const fired = new Set(runs.flatMap(firing));
  const applies = (rule) =>
    fired.has(rule) ||
    (rule.kind !== 'default' &&
      program.overrides.involves(rule) &&
      runs.some((each) => someItemOf(each, rule, () => each.applies(each.program.rules.get(rule)) === true)));
  const ensures = ensuresOf(kb);
  const ensured = program.dependencies.readBy(ensures.map(({ body }) => body));
  const results = kb.variables.filter(({ name, output }) => output || ensured.has(name)).map(({ name }) => name);
  const needed = new Set(program.dependencies.stages(results).flatMap(({ variables }) => variables));
  const quarrels = (rule) =>
    rule.conclusions.some(
      ({ variable }) =>
        needed.has(variable) &&
        ever(variable, (value) => isConflict(value) && value.settlement.cited.some((claim) => claim.rule === rule)),
    );
  const answersIn = (each) =>
    results.map((name) => each.valuesOf(name).map(({ path, settlement }) => path + answerOf(settlement))).join('|');
  const answers = runs.map(answersIn);
  const changesAnOutput = (rule) => allFacts.some((facts, at) => answersIn(run(facts, rule)) !== answers[at]);
  const isNeeded = (rule) => rule.conclusions.some(({ variable }) => needed.has(variable));
  const matters = (rule) => (isNeeded(rule) && (rule.kind === 'define' || quarrels(rule))) || changesAnOutput(rule);
  const causes = runs.flatMap((each) =>
    outputs.flatMap(({ name }) => each.valuesOf(name).flatMap(({ settlement }) => settlement.gap?.cause ?? [])),
  );
  const written = kb.rules.filter((rule) => !isTooEarly(rule));
  const isBrokenIn = (each, { name, body, place }) =>
    each.program.evaluator.shown(body, { owner: name, place })(each.slots) === false;

  return {
    conflicts: sorted(kb.variables.map(({ name }) => name).filter((name) => ever(name, isConflict))),
    gaps: sorted(
      outputs.filter(({ name, type }) => !type.optional && !isFlag(name) && ever(name, isGap)).map(({ name }) => name),
    ),
    dead: sorted(written.filter((rule) => !applies(rule)).map(({ id }) => id)),
    redundant: sorted(written.filter((rule) => applies(rule) && !matters(rule)).map(({ id }) => id)),
    failing: sorted(causes.filter(({ message }) => !/disagree/.test(message)).map(({ rule }) => rule)),
    loopholes: ensures.filter((ensure) => runs.some((each) => isBrokenIn(each, ensure))).map(({ title }) => title),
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
