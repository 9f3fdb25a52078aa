import { comparableText, isExact } from '../../kb/exact-text.ts';
import { isOperation, operands } from '../../kb/expressions.ts';
import { equal } from '../../kb/logic.ts';
import type { Expression, SortKey, Type } from '../../kb/model.ts';
import { compareNumbers, isNum } from '../../kb/numbers.ts';
import { printExpression, printName, printText } from '../../kb/print.ts';
import { nearest } from '../../kb/text.ts';
import { constantOf } from '../../kb/values.ts';
import { ticked } from '../../util/wording.ts';
import { BRACKETED_FOR } from '../parse/list-errors.ts';
import type { Report } from '../syntax/source-file.ts';
import { warnOfAmounts } from './amount-warnings.ts';
import type { ParsedProject } from './assemble.ts';
import { warnOfBlocks } from './block-warnings.ts';
import { warnOfClauses } from './clause-warnings.ts';
import { mismatchesIn } from './constants.ts';
import { warnOfMisspellings } from './misspellings.ts';
import { type Warn, warnOfConcludedRanges, warnOfNotation } from './notation-warnings.ts';
import { rulesBehind, variablesBehind } from './scopes.ts';
import type { Types } from './type-check.ts';

/** For a variable or a concluded field whose rules conclude only constants: its name, and the texts or truth values it can have. */
type Fixed = (
  subject: Expression,
) => { variable: string; values: Map<string | boolean, string | boolean>; exact: boolean } | undefined;

function fixedValues(project: ParsedProject, types: Types): Fixed {
  const { dependencies } = project;
  const fixed = new Map<string, Map<string | boolean, string | boolean>>();
  for (const [name, rules] of dependencies.rulesFor) {
    const conclusions = rules.flatMap((rule) => rule.conclusions.filter(({ variable }) => variable === name));
    const values = conclusions
      .map(({ action, value }) => (action === 'set' ? constantOf(value) : undefined))
      .filter((value) => value !== null);
    if (
      values.length > 0 &&
      values.every((value) => typeof value === 'string' || typeof value === 'boolean') &&
      rules[0]?.kind !== 'define'
    ) {
      const exact = isExact(types.variables.get(name));
      fixed.set(
        name,
        new Map(values.map((value) => [typeof value === 'string' ? comparableText(value, exact) : value, value])),
      );
    }
  }
  return (subject) => {
    if (subject.kind !== 'variable' && subject.kind !== 'field') return undefined;
    const [variable = '', another] = variablesBehind(subject, project);
    const values = another === undefined ? fixed.get(variable) : undefined;
    return (
      values && {
        variable: subject.kind === 'variable' ? printName(variable) : variable,
        values,
        exact: isExact(types.variables.get(variable)),
      }
    );
  };
}

function warnOfNeverConcluded(test: Expression, fixed: Fixed, warn: Warn): void {
  if (!isOperation(test, '=', '!=', 'in')) return;
  const [left, right] = operands(test);
  const [subject, other] = constantOf(left) === undefined ? [left, right] : [right, left];
  const { variable, values, exact } = fixed(subject) ?? {};
  if (!values) return;
  const name = printExpression(subject);
  for (const tested of other.kind === 'list' ? other.items : [other]) {
    if (tested.kind === 'boolean' && !values.has(tested.value)) {
      const instead = tested.value ? '' : `write \`${test.op === '!=' ? '' : 'not '}${name}\`, or `;
      const message = `no rule ever concludes \`${name} = ${tested.value}\`; when none applies it has no value`;
      warn(test, 'never-concluded', message, `${instead}add \`default ${variable} = ${tested.value}\``);
    } else if (tested.kind === 'text' && !values.has(comparableText(tested.value, exact))) {
      const closest = printText(nearest(tested.value, [...values.values()].map(String)) ?? '');
      const message = `no rule ever concludes \`${name} = ${printExpression(tested)}\``;
      warn(tested, 'never-concluded', message, `the closest that a rule concludes is ${closest}`, [closest]);
    }
  }
}

/** The parts of an expression that are read as true or false. */
function testsIn(part: Expression): Expression[] {
  if (part.kind === 'if') return [part.condition];
  if (part.kind === 'each') return part.where ? [part.where] : [];
  return isOperation(part, 'and', 'or', 'not') ? part.args : [];
}

/** Warns of the condition `eligible` when the rules only ever conclude `eligible = false`. */
function warnOfNeverTrue(test: Expression, fixed: Fixed, warn: Warn): void {
  const { variable: name, values } = fixed(test) ?? {};
  if (values?.has(true) !== false) return;
  const help = `add a rule that does, or \`default ${name} = true\``;
  warn(test, 'never-concluded', `no rule ever concludes \`${name} = true\``, help);
}

/**
 * Checks `define gold = "gld"` against the choices of what `gold` is compared with. It is only a warning, since one
 * list may be compared with several types.
 */
function namedChoiceWarner(project: ParsedProject, types: Types, warn: Warn): (test: Expression) => void {
  const seen = new Set<string>();
  return (test) => {
    if (!isOperation(test, '=', '!=', 'in', 'subset')) return;
    const [left, right] = operands(test);
    if (right.kind !== 'variable' && right.kind !== 'field') return;
    const rules = rulesBehind(right, project);
    const type = types.expressions.get(left);
    if (rules[0]?.kind !== 'define' || !type || seen.has(printExpression(test))) return;
    seen.add(printExpression(test));
    const wanted: Type =
      test.op === 'in' || (test.op === 'subset' && type.kind !== 'list') ? { kind: 'list', item: type } : type;
    for (const { value } of rules.flatMap(({ conclusions }) => conclusions))
      for (const { constant, message, help, replacements } of mismatchesIn(value, wanted, printExpression(left), false))
        warn(constant, 'not-a-choice', message, help, replacements);
  };
}

function warnOfExpression(part: Expression, { dependencies }: ParsedProject, types: Types, warn: Warn): void {
  if (part.kind !== 'call' && !isOperation(part, '/', 'between')) return;
  const builtIn = part.kind === 'call' && !dependencies.functions.has(part.name) ? part.name : undefined;
  const [first, second, third] = part.args;
  if (second && (isOperation(part, '/') || builtIn === 'mod') && equal(constantOf(second) ?? null, 0) === true) {
    warn(part, 'division-by-zero', 'this divides by zero, and fails if it is needed', 'divide by another number');
  }
  const [low, high] = isOperation(part, 'between') && second && third ? [second, third].map(constantOf) : [];
  if (isNum(low) && isNum(high) && compareNumbers(low, high) > 0) {
    warn(part, 'empty-range', 'no number is in this range', 'put the lower end first');
  }
  const counted = builtIn === 'count' && first?.kind === 'each' && !first.where ? first : undefined;
  if (counted && types.expressions.get(counted.value)?.kind === 'boolean') {
    const [item, list, test] = [printName(counted.item), printExpression(counted.list), printExpression(counted.value)];
    const help = `write \`count(${item} for ${item} in ${list} where ${test})\``;
    warn(part, 'counts-everything', 'this counts every item, whether the test holds or not', help);
  }
}

/** In `max(x for x in xs order by x, 5)` the last value becomes a second key. */
function warnOfFixedKeys(order: readonly SortKey[] | undefined, warn: Warn): void {
  for (const [at, { key }] of order?.entries() ?? []) {
    const help = at === 0 ? 'name what to sort by without quotes, like `order by bag.weight`' : BRACKETED_FOR;
    if (constantOf(key) !== undefined)
      warn(key, 'fixed-key', 'this is sorted by, but is the same for every item', help);
  }
}

/** Warns of what is valid, but almost surely not what was meant. */
export function warnOfLikelyMistakes(project: ParsedProject, types: Types, report: Report): void {
  const { syntax, assembly, dependencies } = project;
  const warn: Warn = (expression, code, message, help, replacements) =>
    report.warn({ code, message, help, replacements, span: syntax.spanOf(expression) });
  const fixed = fixedValues(project, types);
  const warnOfNamedChoices = namedChoiceWarner(project, types, warn);
  for (const rule of assembly.rules) for (const test of rule.conditions) warnOfNeverTrue(test, fixed, warn);
  for (const part of project.parts) {
    // Half of all parts are names and constants, which are judged where they are used.
    if (part.kind !== 'list' && part.kind !== 'each' && part.kind !== 'if' && !('args' in part)) continue;
    warnOfNeverConcluded(part, fixed, warn);
    warnOfExpression(part, project, types, warn);
    warnOfNotation(part, syntax, warn);
    warnOfNamedChoices(part);
    if (part.kind === 'each') warnOfFixedKeys(part.order, warn);
    for (const test of testsIn(part)) warnOfNeverTrue(test, fixed, warn);
  }

  for (const { order } of assembly.blocks) warnOfFixedKeys(order, warn);
  warnOfAmounts(project, types, warn);
  warnOfConcludedRanges(syntax, warn);
  warnOfMisspellings(project, report);
  warnOfBlocks(project, types, report);
  warnOfClauses(project, types, report);

  for (const { conclusions } of syntax.rules.filter((rule) => rule.conclusions.length > 1)) {
    const given = new Map<string, string>();
    for (const { name, value } of conclusions.filter(({ action }) => action === 'set')) {
      const earlier = given.get(name.text);
      given.set(name.text, printExpression(value));
      if (earlier === undefined || earlier === given.get(name.text)) continue;
      const message = `this rule gives ${ticked(name.text)} two values, which is a conflict`;
      report.warn({ code: 'concluded-twice', message, help: 'keep one, or correct the name', span: name.span });
    }
  }

  for (const members of dependencies.firstMatches.values()) {
    const unreachable = members[members.findIndex((rule) => rule.conditions.length === 0) + 1];
    const span = unreachable && unreachable !== members[0] && assembly.written.get(unreachable)?.span;
    const message = 'this can never apply, because the one before it always does';
    if (span) report.warn({ code: 'unreachable', message, help: 'put the case without conditions last', span });
  }
}
