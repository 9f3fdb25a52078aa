import { distance } from 'fastest-levenshtein';
import { expressionsOf, isOperation, operands, walk } from '../../kb/expressions.ts';
import { equal } from '../../kb/logic.ts';
import type { Expression } from '../../kb/model.ts';
import { compareNumbers, isNum } from '../../kb/numbers.ts';
import { printExpression, printName, printText } from '../../kb/print.ts';
import { fold, nearest, ticked } from '../../kb/text.ts';
import { constantOf } from '../../kb/values.ts';
import { type Report, textOf } from '../source-file.ts';
import type { Project } from './inputs.ts';
import type { Types } from './type-check.ts';

type Warn = (expression: Expression, code: string, message: string, help: string) => void;

/** The texts or truth values that a variable can have, when its rules only ever conclude written-out ones. */
function fixedValues({ dependencies }: Project): Map<string, Map<string | boolean, string | boolean>> {
  const fixed = new Map<string, Map<string | boolean, string | boolean>>();
  for (const [name, rules] of dependencies.rulesFor) {
    const conclusions = rules.flatMap((rule) => rule.conclusions.filter(({ variable }) => variable === name));
    const values = conclusions.map(({ action, value }) => (action === 'set' ? constantOf(value) : undefined));
    if (
      values.every((value) => typeof value === 'string' || typeof value === 'boolean') &&
      rules[0]?.kind !== 'define'
    ) {
      fixed.set(name, new Map(values.map((value) => [typeof value === 'string' ? fold(value) : value, value])));
    }
  }
  return fixed;
}

function warnOfNeverConcluded(test: Expression, fixed: ReturnType<typeof fixedValues>, warn: Warn): void {
  if (!isOperation(test, '=', '!=', 'in')) return;
  const [left, right] = operands(test);
  const [subject, other] = left.kind === 'variable' ? [left, right] : [right, left];
  const values = subject.kind === 'variable' && fixed.get(subject.name);
  if (!values) return;
  const name = printName(subject.name);
  for (const tested of other.kind === 'list' ? other.items : [other]) {
    if (tested.kind === 'boolean' && !values.has(tested.value)) {
      const instead = tested.value ? '' : `write \`${test.op === '!=' ? '' : 'not '}${name}\`, or `;
      const message = `no rule ever concludes \`${name} = ${tested.value}\`; when none applies it has no value`;
      warn(test, 'never-concluded', message, `${instead}add \`default ${name} = ${tested.value}\``);
    } else if (tested.kind === 'text' && !values.has(fold(tested.value))) {
      const closest = printText(nearest(tested.value, [...values.values()].map(String)) ?? '');
      warn(
        tested,
        'never-concluded',
        `no rule ever concludes \`${name} = ${printExpression(tested)}\``,
        `the closest that a rule concludes is ${closest}`,
      );
    }
  }
}

function warnOfExpression(part: Expression, { syntax, dependencies }: Project, types: Types, warn: Warn): void {
  const builtIn = part.kind === 'call' && !dependencies.functions.has(part.name) ? part.name : undefined;
  const [first, second, third] = part.kind === 'call' || part.kind === 'operation' ? part.args : [];
  if (second && (isOperation(part, '/') || builtIn === 'mod') && equal(constantOf(second) ?? null, 0) === true) {
    warn(part, 'division-by-zero', 'this divides by zero, and fails if it is needed', 'divide by another number');
  }
  if (isOperation(part, '/') && /^\d\d?\/\d\d?\/(19|20)\d\d$/.test(textOf(syntax.spanOf(part)))) {
    warn(
      part,
      'date-as-division',
      'this is read as a division, not as a date',
      'write a date as year-month-day, like 2025-06-30',
    );
  }
  const [low, high] = isOperation(part, 'between') && second && third ? [second, third].map(constantOf) : [];
  if (isNum(low) && isNum(high) && compareNumbers(low, high) > 0) {
    warn(part, 'empty-range', 'no number is in this range', 'put the lower end first');
  }
  if (
    builtIn === 'count' &&
    first?.kind === 'each' &&
    !first.where &&
    types.expressions.get(first.value)?.kind === 'boolean'
  ) {
    const [item, list, test] = [printName(first.item), printExpression(first.list), printExpression(first.value)];
    warn(
      part,
      'counts-everything',
      'this counts every item, whether the test holds or not',
      `write \`count(${item} for ${item} in ${list} where ${test})\``,
    );
  }
}

/** Warns of what is valid, but almost surely not what was meant. */
export function warnOfSlips(project: Project, types: Types, report: Report): void {
  const { syntax, assembly, dependencies } = project;
  const warn: Warn = (expression, code, message, help) =>
    report.warn({ code, message, help, span: syntax.spanOf(expression) });
  const fixed = fixedValues(project);
  for (const root of [...assembly.rules.flatMap(expressionsOf), ...assembly.functions.map(({ body }) => body)]) {
    walk(root, (part) => {
      warnOfNeverConcluded(part, fixed, warn);
      warnOfExpression(part, project, types, warn);
    });
  }

  const outputs = new Set(assembly.outputs.map(({ name }) => name));
  const others = [...dependencies.rulesFor.keys()].filter((name) => !outputs.has(name));
  for (const { name } of syntax.outputs.filter((output) => !dependencies.rulesFor.has(output.name.text))) {
    const closest = nearest(name.text, others, true);
    const help = closest
      ? `a rule concludes ${ticked(closest)}; check the spelling`
      : 'add a rule or a `default` for it';
    report.warn({
      code: 'never-concluded',
      message: `no rule concludes the output ${ticked(name.text)}`,
      help,
      span: name.span,
    });
  }

  // A misspelt conclusion makes a new variable, and the rule silently stops counting for the real one.
  const read = outputs.size > 0 ? dependencies.readBy(assembly.rules.flatMap(expressionsOf)) : undefined;
  const unused = new Set(read ? others.filter((name) => !read.has(name)) : []);
  const used = [...new Set([...outputs, ...others])].filter(
    (name) => !unused.has(name) && dependencies.rulesFor.has(name),
  );
  for (const { name } of syntax.rules.flatMap((rule) => rule.conclusions)) {
    const closest = unused.delete(name.text) && used.length <= 2000 && nearest(name.text, used, true);
    if (!closest || !isMisspelling(name.text, closest)) continue;
    const message = `${ticked(name.text)} is not an output, and nothing reads it`;
    report.warn({
      code: 'unused-conclusion',
      message,
      help: `the closest name is ${ticked(closest)}`,
      span: name.span,
    });
  }

  for (const members of dependencies.firstMatches.values()) {
    const unreachable = members[members.findIndex((rule) => rule.conditions.length === 0) + 1];
    const span = unreachable && unreachable !== members[0] && assembly.written.get(unreachable)?.span;
    const message = 'this can never apply, because the one before it always does';
    if (span) report.warn({ code: 'unreachable', message, help: 'put the case without conditions last', span });
  }
}

/** Close in spelling, and not merely numbered differently. */
function isMisspelling(name: string, other: string): boolean {
  const unnumbered = (text: string) => text.replace(/\d/g, '');
  return (
    unnumbered(name) !== unnumbered(other) &&
    distance(fold(name), fold(other)) <= Math.min(2, Math.floor(other.length / 3))
  );
}
