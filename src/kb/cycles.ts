/** Which cycles among variables are allowed. Messages call an allowed one a ring. */
import type { Dependencies } from './dependencies.ts';
import { isOperation, operands } from './expressions.ts';
import type { Expression, Rule, Type } from './model.ts';
import type { Overrides } from './overrides.ts';
import { constantOf, type RuntimeValue } from './values.ts';

/** Reads `a`, `a = "x"` and `a in ["x", "y"]` as the member that is tested and the values that pass. */
export function memberTest(
  test: Expression,
  members: ReadonlySet<string>,
): { member: string; passing: RuntimeValue[]; exact: Type | undefined } | undefined {
  const tested = (subject: Expression, values: RuntimeValue | undefined) =>
    subject.kind === 'variable' && members.has(subject.name) && Array.isArray(values) && !values.includes(null)
      ? { member: subject.name, passing: values, exact: test.kind === 'operation' ? test.exact : undefined }
      : undefined;
  if (!isOperation(test, '=', 'in')) return tested(test, [true]);
  const [left, right] = operands(test);
  if (test.op === 'in') return tested(left, constantOf(right));
  return tested(left, [constantOf(right) ?? null]) ?? tested(right, [constantOf(left) ?? null]);
}

/**
 * Why these variables, which need each other, cannot be settled together, or undefined if they can. Each conclusion
 * must only ever make more rules apply, so that the answer is the same in any order.
 */
export function cycleObstacle(
  variables: readonly string[],
  dependencies: Dependencies,
  overrides: Overrides,
): { rule: Rule; reason: string } | undefined {
  const members = new Set(variables);
  const onlySupports = (test: Expression): boolean =>
    isOperation(test, 'and', 'or')
      ? test.args.every(onlySupports)
      : memberTest(test, members) !== undefined || ![...dependencies.readBy([test])].some((name) => members.has(name));
  const obstacleIn = (rule: Rule): string | undefined => {
    const conclusions = rule.conclusions.filter(({ variable }) => members.has(variable));
    if (conclusions.some(({ action }) => action === 'add')) return 'uses `add`';
    if (conclusions.some(({ value }) => constantOf(value) === undefined)) return 'works out its value';
    if (rule.kind === 'default') return 'is a `default`';
    if (rule.firstMatch !== undefined) return 'is in a `first match`';
    if (overrides.involves(rule)) return 'overrides or is overridden';
    return rule.conditions.every(onlySupports) ? undefined : 'tests one of them other than for a fixed value';
  };
  for (const rule of variables.flatMap((variable) => dependencies.rulesFor.get(variable) ?? [])) {
    const reason = obstacleIn(rule);
    if (reason) return { rule, reason };
  }
  return undefined;
}
