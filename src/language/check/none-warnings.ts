import { isOperation, operands, partsOf } from '../../kb/expressions.ts';
import type { Expression, Rule } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { constantOf } from '../../kb/values.ts';
import type { Report } from '../source-file.ts';
import { coverEverything } from './exhaustive.ts';
import { shown } from './expectations.ts';
import type { Project } from './inputs.ts';
import type { Types } from './type-check.ts';

/** A test that is known to have come out one way wherever an expression matters. */
type Known = { test: Expression; truth: boolean };

const NEEDS_VALUES = ['<', '<=', '>', '>=', 'between', 'subset', '+', '-', '*', '/', '^', 'negate'] as const;
const knowing = (tests: readonly Expression[], truth: boolean): Known[] => tests.map((test) => ({ test, truth }));
const isNoneTest = (test: Expression): boolean => isOperation(test, '=') && operands(test)[1].kind === 'none';

/** For `max(x.a for x in xs)`, the list `xs`: the result is none only if that is empty. */
function listBehind(expression: Expression): Expression | undefined {
  const [list, second] = expression.kind === 'call' && /^(min|max|first)$/.test(expression.name) ? expression.args : [];
  if (!list || second) return undefined;
  return list.kind === 'each' && !list.where ? list.list : list;
}

/** Warns of ordering and arithmetic on what may be none, unless a test beside it rules that out. */
export function warnOfNone({ syntax, assembly, dependencies }: Project, types: Types, report: Report): void {
  const sometimesNone = new Map<string, boolean>();

  const rulesOut = ({ test, truth }: Known, subject: Expression, depth = 0): boolean => {
    const text = printExpression(subject);
    const covers = (side: Expression) => `${printExpression(side)}.`.startsWith(`${text}.`);
    if (test.kind !== 'operation') {
      const [rule] = test.kind === 'variable' ? (dependencies.rulesFor.get(test.name) ?? []) : [];
      const meaning = rule?.kind === 'define' && depth < 3 && rule.conclusions[0]?.value;
      return (truth && covers(test)) || (!!meaning && rulesOut({ test: meaning, truth }, subject, depth + 1));
    }
    const [left, right] = operands(test);
    const each = (part: Expression) =>
      rulesOut({ test: part, truth: test.op === 'not' ? !truth : truth }, subject, depth);
    if (isOperation(test, 'and', 'or', 'not'))
      return (test.op === 'and') === truth ? test.args.some(each) : test.args.every(each);
    const list = listBehind(subject);
    const size = list && `count(${printExpression(list)})`;
    const filled = truth ? [`${size} > 0`, `${size} >= 1`, `${size} != 0`] : [`${size} = 0`];
    if (list && filled.includes(printExpression(test))) return true;
    const value = right && constantOf(right);
    if (value === undefined || !covers(left)) return false;
    if (isOperation(test, '=', '!=')) return ((test.op === '=') === truth) === (value !== null);
    return isOperation(test, 'in') && truth && Array.isArray(value) && !value.includes(null);
  };

  const mayBeNone = (expression: Expression, known: Known[]): boolean => {
    let may = types.expressions.get(expression)?.optional === true;
    if (expression.kind === 'if') {
      const given = (truth: boolean) => [...known, { test: expression.condition, truth }];
      return mayBeNone(expression.yes, given(true)) || mayBeNone(expression.no, given(false));
    }
    if (expression.kind === 'variable') may = variableMayBeNone(expression.name) ?? may;
    else if (expression.kind === 'field') {
      const record = types.expressions.get(expression.of);
      const field = record?.kind === 'record' ? record.fields.find(({ name }) => name === expression.name) : undefined;
      may = field?.type.optional || mayBeNone(expression.of, known);
    } else if (expression.kind === 'call') {
      const body = dependencies.functions.get(expression.name)?.body;
      const list = listBehind(expression);
      may &&= body ? mayBeNone(body, []) : !(list?.kind === 'list' && list.items.length > 0);
    }
    return may && !known.some((fact) => rulesOut(fact, expression));
  };

  // An earlier rule of a first match that tests `x is none` guards the later ones that share its other conditions.
  const noneTesters = new Map(
    [...dependencies.firstMatches].map(([group, rules]) => [
      group,
      rules.filter((rule) => rule.conditions.some(isNoneTest)),
    ]),
  );
  const knownIn = (rule: Rule): Known[] => {
    const earlier =
      noneTesters
        .get(rule.firstMatch ?? 0)
        ?.filter(({ place }) => place.line < rule.place.line)
        .slice(0, 50) ?? [];
    const own = earlier.length > 0 ? rule.conditions.map(printExpression) : [];
    const passed = earlier.map((other) => other.conditions.filter((test) => !own.includes(printExpression(test))));
    return [...knowing(rule.conditions, true), ...knowing(passed.filter((tests) => tests.length === 1).flat(), false)];
  };

  const concludesNone = new Map<string, boolean>();
  const variableMayBeNone = (name: string): boolean | undefined => {
    const rules = dependencies.rulesFor.get(name);
    if (!rules || sometimesNone.has(name)) return sometimesNone.get(name);
    const concluding = new Set(rules);
    // In a first match, a rule that concludes something else may take the place of all after it.
    const blockers = new Map(
      [...dependencies.firstMatches].map(([group, members]) => [
        group,
        members.find((member) => !concluding.has(member))?.place.line,
      ]),
    );
    const reliable = rules.filter((rule) => rule.place.line < (blockers.get(rule.firstMatch ?? 0) ?? Infinity));
    const adds = rules.some((rule) =>
      rule.conclusions.some(({ variable, action }) => variable === name && action === 'add'),
    );
    const may =
      !adds &&
      (concludesNone.get(name) ||
        !coverEverything(
          reliable.map((rule) => rule.conditions),
          types.expressions,
        ));
    sometimesNone.set(name, may);
    return may;
  };
  // In order, so that following a long chain of variables never recurses.
  for (const name of dependencies.stages(dependencies.rulesFor.keys()).flatMap(({ variables }) => variables)) {
    const givesNone = (rule: Rule) =>
      rule.conclusions.some(({ variable, value }) => variable === name && mayBeNone(value, knownIn(rule)));
    concludesNone.set(name, dependencies.rulesFor.get(name)?.some(givesNone) ?? false);
  }

  const needValue = (expression: Expression, known: Known[]): void => {
    if (!mayBeNone(expression, known)) return;
    const orDefault =
      expression.kind === 'variable' && dependencies.rulesFor.has(expression.name) ? ', or give it a `default`' : '';
    const message = `${shown(expression)} may be none, and then this fails`;
    report.warn({
      code: 'may-be-none',
      message,
      help: `test \`${printExpression(expression)} is not none\` beside it${orDefault}`,
      span: syntax.spanOf(expression),
    });
  };
  const neededBy = (expression: Expression): Expression[] => {
    if (expression.kind === 'call') {
      const parameters = dependencies.functions.get(expression.name)?.parameters;
      return expression.args.filter(
        (_, at) => !parameters || !(parameters[at]?.type.optional || parameters[at]?.type.kind === 'boolean'),
      );
    }
    if (expression.kind === 'each') return [expression.list];
    if (isOperation(expression, 'in')) return expression.args.slice(1);
    return expression.kind === 'shift' || isOperation(expression, ...NEEDS_VALUES) ? partsOf(expression) : [];
  };
  const visit = (expression: Expression, known: Known[]): void => {
    for (const part of neededBy(expression)) needValue(part, known);
    if (expression.kind === 'if') {
      visit(expression.condition, known);
      visit(expression.yes, [...known, { test: expression.condition, truth: true }]);
      visit(expression.no, [...known, { test: expression.condition, truth: false }]);
      return;
    }
    // The order of operands does not matter, so a guard may stand on either side.
    const beside = isOperation(expression, 'and', 'or') ? knowing(expression.args, expression.op === 'and') : [];
    const filter = expression.kind === 'each' && expression.where ? knowing([expression.where], true) : [];
    const inside = beside.length + filter.length > 0 ? [...known, ...beside, ...filter] : known;
    for (const part of partsOf(expression)) visit(part, inside);
  };

  for (const { body } of assembly.functions) visit(body, []);
  for (const rule of assembly.rules) {
    const known = knownIn(rule);
    for (const test of rule.conditions) visit(test, known);
    for (const { action, value } of rule.conclusions) {
      if (action === 'add') needValue(value, known);
      visit(value, known);
    }
  }
}
