import { formsOf, isBuiltIn, itemOrNone } from '../../kb/built-ins.ts';
import { type ConstantComparison, conditionKey, readComparison } from '../../kb/comparisons.ts';
import { conjunctsOf, isOperation, isTooEarly, operands, partsOf, pathOf } from '../../kb/expressions.ts';
import type { Expression, Rule } from '../../kb/model.ts';
import { isNum } from '../../kb/numbers.ts';
import { printExpression } from '../../kb/print.ts';
import { fieldNamed } from '../../kb/types.ts';
import { constantOf, type Value } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import type { Report } from '../syntax/source-file.ts';
import type { ParsedProject } from './assemble.ts';
import { isExhaustive, passes } from './exhaustive.ts';
import { shown } from './expectations.ts';
import { ItemRules } from './item-rules.ts';
import { rulesBehind, variablesBehind } from './scopes.ts';
import type { Types } from './type-check.ts';

/** A test whose result is known wherever the value of some expression matters. */
type Known = { test: Expression; truth: boolean };

const NEEDS_VALUES = ['<', '<=', '>', '>=', 'between', 'subset', '+', '-', '*', '/', '^', 'negate'] as const;
const knowing = (tests: readonly Expression[], truth: boolean): Known[] => tests.map((test) => ({ test, truth }));

function isNoneTest(test: Expression): boolean {
  if (isOperation(test, 'or')) return test.args.some(isNoneTest);
  const { op, values, isNegated } = readComparison(test);
  return op === 'in' && !isNegated && values.includes(null);
}

// Guards are looked for among this many rules; past that, a needless warning is better than a slow check.
const MAX_RULES = 50;

const isWrittenOut = ({ kind }: Expression): boolean => kind === 'number' || kind === 'text' || kind === 'boolean';

const isEmptyList = (value: Value): boolean => Array.isArray(value) && value.length === 0;

/** Whether the comparison holds when `list` is empty. Undefined if it tests neither that list nor its size. */
function holdsWhenEmpty({ subject, op, values }: ConstantComparison, list: Expression): boolean | undefined {
  const [text, tested] = [printExpression(list), printExpression(subject)];
  if (tested === text && op === 'in') return values.some(isEmptyList);
  const isSize = [`count(${text})`, `length(${text})`].includes(tested) && values.every(isNum);
  return isSize ? passes(0, op, values.map(Number)) : undefined;
}

const listFormOf = ({ name }: { name: string }) => (isBuiltIn(name) ? formsOf(name).list : undefined);

/** For `max(x.a for x in xs)`, the list `xs`: the result is none only if that is empty. */
function listBehind(expression: Expression): Expression | undefined {
  const [list, second] =
    expression.kind === 'call' && listFormOf(expression)?.gives === itemOrNone ? expression.args : [];
  if (!list || second) return undefined;
  return list.kind === 'each' && !list.where ? list.list : list;
}

/** Warns of ordering and arithmetic on what may be none, unless a test beside it rules that out. */
export function warnOfNone(project: ParsedProject, types: Types, report: Report): void {
  const { syntax, assembly, dependencies } = project;
  const itemRules = new ItemRules(project, types.expressions);
  const sometimesNone = new Map<string, boolean>();
  const inputs = new Set(assembly.inputs.map(({ name }) => name));

  const warn = (expression: Expression, what: string, help: string): void => {
    const message = `${what} may be none, and then this fails`;
    report.warn({ code: 'may-be-none', message, help, span: syntax.spanOf(expression) });
  };

  /** Whether a known test shows that `subject` is not none. */
  const rulesOut = ({ test, truth }: Known, subject: Expression, depth = 0): boolean => {
    const text = printExpression(subject);
    const covers = (side: Expression) => `${printExpression(side)}.`.startsWith(`${text}.`);
    const comparison = readComparison(test);
    const { positive, op, values } = comparison;
    const holds = truth !== comparison.isNegated;
    if (isOperation(positive, 'and', 'or')) {
      const each = (part: Expression) => rulesOut({ test: part, truth: holds }, subject, depth);
      return (positive.op === 'and') === holds ? positive.args.some(each) : positive.args.every(each);
    }
    const list = listBehind(subject);
    if (list && holdsWhenEmpty(comparison, list) === !holds) return true;
    if (op === 'in') return covers(comparison.subject) && values.includes(null) !== holds;
    if (positive.kind === 'operation') return false;
    if (holds && covers(positive)) return true;
    const rules = depth < 3 ? rulesBehind(positive, project) : [];
    const follows = (rule: Rule, parts: readonly Expression[], is = true) =>
      itemRules.readAs(positive, rule, parts).some((part) => rulesOut({ test: part, truth: is }, subject, depth + 1));
    const [rule] = rules;
    // Under a `where`, a `define` may also be untrue because the item was not picked.
    const isDefinedSo = (each: Rule) =>
      isTooEarly(each) ||
      (holds && follows(each, each.conditions)) ||
      ((holds || dependencies.blocks.filtersOn(each).length === 0) &&
        follows(
          each,
          each.conclusions.map(({ value }) => value),
          holds,
        ));
    if (rule && rules.length <= MAX_RULES && rules.every(({ kind }) => kind === 'define'))
      return rules.every(isDefinedSo);
    // A variable that is true was concluded by one of its rules, so whatever they all test is known.
    const couldMakeTrue = ({ conclusions }: Rule) => conclusions.some(({ value }) => constantOf(value) !== false);
    if (!holds || !rule || rules.length > MAX_RULES || depth > 0) return false;
    return rules.filter(couldMakeTrue).every((each) => follows(each, each.conditions));
  };

  // Cached, because the parts of a long `or` share what is known and mostly ask about the same subject.
  const guarded = new WeakMap<Known[], Map<string, boolean>>();
  const isGuarded = (subject: Expression, known: Known[]): boolean => {
    const answers = cached(guarded, known, () => new Map<string, boolean>());
    return cached(answers, printExpression(subject), () => known.some((fact) => rulesOut(fact, subject)));
  };

  const mayBeNone = (expression: Expression, known: Known[]): boolean => {
    let may = types.expressions.get(expression)?.optional === true;
    if (expression.kind === 'if') {
      const given = (truth: boolean) => [...known, { test: expression.condition, truth }];
      return mayBeNone(expression.yes, given(true)) || mayBeNone(expression.no, given(false));
    }
    if (expression.kind === 'variable')
      may = (variableMayBeNone(expression.name) ?? may) && !isConcluded(expression.name, known);
    else if (expression.kind === 'field') {
      const field = fieldNamed(types.expressions.get(expression.of), expression.name);
      const concluded = field ? [] : variablesBehind(expression, project);
      const isOptional = field
        ? field.type.optional
        : concluded.some((name) => fieldMayBeNone(expression, name, known));
      may = isOptional || mayBeNone(expression.of, known);
    } else if (expression.kind === 'call') {
      const body = dependencies.functions.get(expression.name)?.body;
      const list = listBehind(expression);
      may &&= body ? mayBeNone(body, []) : !(list?.kind === 'list' && list.items.length > 0);
    }
    return may && !isGuarded(expression, known);
  };

  /** Whether a rule that gives the variable a value asks for nothing but what is known to hold. */
  const isConcluded = (name: string, known: Known[]): boolean => {
    const rules = dependencies.rulesFor.get(name) ?? [];
    if (concludesNone.get(name) !== false || rules.length > MAX_RULES) return false;
    const holding = new Set(known.filter(({ truth }) => truth).map(({ test }) => conditionKey(test)));
    return rules.some((rule) => !rule.firstMatch && rule.conditions.every((test) => holding.has(conditionKey(test))));
  };

  // Only what a field's rules test can matter, so the rows of a long table that read the field share one answer.
  const testedFor = new Map<string, Set<string>>();
  /** Whether the rules for a field leave out any item that passes what is known to hold. */
  const fieldMayBeNone = (field: Expression, name: string, known: Known[]): boolean => {
    const rules = dependencies.rulesFor.get(name);
    if (!rules || concludesNone.get(name)) return !rules || !isAdded(name);
    const reading = `${name}\n${printExpression(field)}`;
    const tested = cached(testedFor, reading, () => {
      const tests = (rule: Rule) => (rules.length > MAX_RULES ? dependencies.blocks.filtersOn(rule) : rule.conditions);
      return new Set(rules.flatMap((rule) => itemRules.readAs(field, rule, tests(rule)).map(conditionKey)));
    });
    const keys = known.flatMap(({ test, truth }) =>
      truth && tested.size > 0 ? conjunctsOf(test).map(conditionKey) : [],
    );
    const holding = new Set(keys.filter((key) => tested.has(key)));
    return cached(sometimesNone, [reading, ...holding].join('\n'), () => {
      const open = (rule: Rule) =>
        itemRules.readAs(field, rule, conditionsOf(rule)).filter((test) => !holding.has(conditionKey(test)));
      return !isAdded(name) && !isExhaustive(reliableRules(name).map(open), itemRules.types);
    });
  };

  // An earlier rule of a first match that tests `x is none` guards the later ones that share its other conditions.
  const noneTesters = new Map(
    [...dependencies.firstMatches].map(([group, rules]) => [
      group,
      rules.filter((rule) => rule.conditions.some(isNoneTest)).slice(0, MAX_RULES),
    ]),
  );
  const knownIn = (rule: Rule): Known[] => {
    const earlier = noneTesters.get(rule.firstMatch ?? 0)?.filter(({ place }) => place.line < rule.place.line) ?? [];
    const own = earlier.length > 0 ? rule.conditions.map(conditionKey) : [];
    const passed = earlier.map((other) => other.conditions.filter((test) => !own.includes(conditionKey(test))));
    return [...knowing(rule.conditions, true), ...knowing(passed.filter((tests) => tests.length === 1).flat(), false)];
  };

  const concludesNone = new Map<string, boolean>();
  /** The values of a dated `define` leave out no date between them. */
  const conditionsOf = (rule: Rule) => (rule.kind === 'define' ? dependencies.blocks.filtersOn(rule) : rule.conditions);
  const isAdded = (name: string): boolean =>
    !!dependencies.rulesFor
      .get(name)?.[0]
      ?.conclusions.some(({ variable, action }) => variable === name && action === 'add');
  const reliableRules = (name: string): Rule[] => {
    const rules = dependencies.rulesFor.get(name) ?? [];
    const concluding = new Set(rules);
    // In a first match, a rule that concludes something else may take the place of all after it.
    const blockers = new Map(
      [...new Set(rules.map((rule) => rule.firstMatch ?? 0))].map((group) => [
        group,
        dependencies.firstMatches.get(group)?.find((member) => !concluding.has(member))?.place.line,
      ]),
    );
    return rules.filter((rule) => rule.place.line < (blockers.get(rule.firstMatch ?? 0) ?? Infinity));
  };
  const variableMayBeNone = (name: string): boolean | undefined => {
    if (!dependencies.rulesFor.has(name)) return undefined;
    const isComplete = () => isExhaustive(reliableRules(name).map(conditionsOf), types.expressions);
    return cached(sometimesNone, name, () => !isAdded(name) && (concludesNone.get(name) || !isComplete()));
  };
  // In order, so that following a long chain of variables never recurses.
  for (const name of dependencies.stages(dependencies.rulesFor.keys()).flatMap(({ variables }) => variables)) {
    const givesNone = (rule: Rule) =>
      rule.conclusions.some(
        ({ variable, value }) => variable === name && !isWrittenOut(value) && mayBeNone(value, knownIn(rule)),
      );
    concludesNone.set(name, dependencies.rulesFor.get(name)?.some(givesNone) ?? false);
  }

  const needValue = (expression: Expression, known: Known[]): void => {
    if (isWrittenOut(expression) || !mayBeNone(expression, known)) return;
    const [rule] = rulesBehind(expression, project);
    const isPicked = rule && dependencies.blocks.filtersOn(rule).length > 0;
    const orDefault = isPicked
      ? ', or give it a `default` in a `for each` without `where`'
      : rule
        ? ', or give it a `default`'
        : '';
    warn(expression, shown(expression), `test \`${printExpression(expression)} is not none\` beside it${orDefault}`);
  };
  const neededBy = (expression: Expression): readonly Expression[] => {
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
  /** A function such as `sum` needs every item of its list as well as the list. */
  const needItems = (list: Expression, known: Known[]): void => {
    const type = types.expressions.get(list);
    if (list.kind === 'list') for (const item of list.items) needValue(item, known);
    else if (list.kind === 'each') needValue(list.value, [...known, ...knowing(itemRules.passedIn(list), true)]);
    // The type of a list that rules build does not show whether they left out the nones.
    else if (type?.kind === 'list' && type.item.optional && inputs.has(pathOf(list)?.[0] ?? '')) {
      const help = `write \`item for item in ${printExpression(list)} where item is not none\``;
      warn(list, `an item of ${shown(list)}`, help);
    }
  };
  const visit = (expression: Expression, known: Known[]): void => {
    if (expression.kind === 'variable' || isWrittenOut(expression)) return;
    for (const part of neededBy(expression)) needValue(part, known);
    if (expression.kind === 'call' && expression.args.length === 1 && !dependencies.functions.has(expression.name)) {
      if (listFormOf(expression)?.needsEveryItem) needItems(operands(expression)[0], known);
    }
    if (expression.kind === 'if') {
      visit(expression.condition, known);
      visit(expression.yes, [...known, { test: expression.condition, truth: true }]);
      visit(expression.no, [...known, { test: expression.condition, truth: false }]);
      return;
    }
    // The order of operands does not matter, so a guard may stand on either side.
    const beside = isOperation(expression, 'and', 'or') ? knowing(expression.args, expression.op === 'and') : [];
    const filter = expression.kind === 'each' ? knowing(itemRules.passedIn(expression), true) : [];
    const inside = beside.length + filter.length > 0 ? [...known, ...beside, ...filter] : known;
    if (expression.kind === 'each') for (const { key } of expression.order ?? []) needValue(key, inside);
    for (const part of partsOf(expression)) visit(part, inside);
  };

  for (const { body } of assembly.functions) visit(body, []);
  for (const { condition } of assembly.requirements) visit(condition, []);
  for (const [at, { order = [] }] of assembly.blocks.entries()) {
    const known = knowing(dependencies.blocks.filtersOn({ block: at + 1 }), true);
    for (const { key } of order) {
      needValue(key, known);
      visit(key, known);
    }
  }
  for (const rule of assembly.rules) {
    const known = knownIn(rule);
    for (const test of rule.conditions) visit(test, known);
    for (const { action, value } of rule.conclusions) {
      if (action === 'add') needValue(value, known);
      visit(value, known);
    }
  }
}
