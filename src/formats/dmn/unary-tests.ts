import { either, joined, NONE, operation, truth } from '../../kb/build-expressions.ts';
import { isOperation } from '../../kb/expressions.ts';
import type { Expression, Operator, Type } from '../../kb/model.ts';
import { constantOf } from '../../kb/values.ts';
import { asName } from '../importing/imported.ts';
import { type FeelNode, partsOf } from './feel-syntax.ts';
import { BOOLEAN, booleanValue, type FeelValue, isNotNull, orNone, whenTrue } from './feel-values.ts';

const unwrapped = (node: FeelNode): FeelNode =>
  /^(PositiveUnaryTest|ParenthesizedExpression)$/.test(node.name) ? unwrapped(partsOf(node)[0] as FeelNode) : node;

/** A test such as `< 5` or `[1..9]`. */
function isOrdering(written: FeelNode): boolean {
  const { name, text } = unwrapped(written);
  return name === 'SimplePositiveUnaryTest' && !/^!?=/.test(text);
}

const depthOf = (type: Type | undefined): number => (type?.kind === 'list' ? 1 + depthOf(type.item) : 0);

/** A table's column is headed by the left side of a test. For `"hold" in flags` the whole test must be the heading. */
function asColumnTest(condition: Expression): Expression {
  const [inner = condition] = isOperation(condition, 'not') ? condition.args : [];
  return isOperation(inner, 'in') && inner.args[0]?.kind === 'text'
    ? operation('=', condition, truth(true))
    : condition;
}

const conjuncts = (whole: Expression): Expression[] =>
  (isOperation(whole, 'and') ? whole.args : [whole]).map(asColumnTest);

/** Turns the tests in a table's cell, or after `in`, into conditions on one subject. */
export class UnaryTests {
  readonly #subject: FeelValue;
  readonly #alias: string;
  readonly #value: (node: FeelNode) => FeelValue;

  constructor(subject: FeelValue, alias: string, value: (node: FeelNode) => FeelValue) {
    this.#subject = subject;
    this.#alias = alias;
    this.#value = value;
  }

  cell(nodes: readonly FeelNode[]): Expression[] {
    const list = nodes.find(({ name }) => name === 'PositiveUnaryTests');
    if (!list) return [];
    const [tests, isNegated] = [partsOf(list), nodes[0]?.name === 'not'];
    const parts = tests.map((each) => this.#condition(each, isNegated ? 'negated cell' : 'cell'));
    const passes = this.#anyOf(parts);
    const isEquality = isOperation(passes, '=');
    const whole = !isNegated ? passes : isEquality ? operation('!=', ...passes.args) : operation('not', passes);
    // In DMN a null fails every ordering test, while in the rules it is an error, so the subject is guarded. A cell
    // that is a whole condition has its own guard.
    if (!this.#subject.type?.optional || !tests.some(isOrdering)) return conjuncts(whole);
    const guarded = [isNotNull(this.#subject), ...conjuncts(whole)];
    const openToNull = parts.filter((part, at) => !isOrdering(tests[at] as FeelNode) && !this.#isValue(part));
    return isNegated || openToNull.length === 0 ? guarded : [joined('or', [...openToNull, joined('and', guarded)])];
  }

  /** The `in` of an expression. */
  membership(tests: readonly FeelNode[]): FeelValue {
    const parts = tests.map((each) => this.#condition(each, 'expression'));
    if (!this.#subject.type?.optional || !tests.some(isOrdering)) return booleanValue(this.#anyOf(parts));
    const others = parts.filter((_, at) => !isOrdering(tests[at] as FeelNode));
    const ifNull = others.length === 0 ? NONE : either(this.#anyOf(others), truth(true), NONE);
    return { expression: either(isNotNull(this.#subject), this.#anyOf(parts), ifNull), type: orNone(BOOLEAN) };
  }

  /** If the test is `subject = x`, the `x`. */
  #wantedBy(part: Expression): Expression | undefined {
    return isOperation(part, '=') && part.args[0] === this.#subject.expression ? part.args[1] : undefined;
  }

  #isValue(part: Expression): boolean {
    return (constantOf(this.#wantedBy(part) ?? NONE) ?? null) !== null;
  }

  #anyOf(parts: readonly Expression[]): Expression {
    const items = parts.map((part) => this.#wantedBy(part) ?? NONE);
    return items.length > 1 && items.every(({ kind }) => kind !== 'none')
      ? operation('in', this.#subject.expression, { kind: 'list', items })
      : joined('or', parts);
  }

  #mentionsSubject({ name, text, children }: FeelNode): boolean {
    const isAlias = name === 'VariableName' && asName(text) === this.#alias;
    return name === '?' || isAlias || children.some((part) => this.#mentionsSubject(part));
  }

  #condition(written: FeelNode, place: 'cell' | 'negated cell' | 'expression'): Expression {
    const node = unwrapped(written);
    const { expression: subject, type: tested } = this.#subject;
    const [first, second] = node.name === 'SimplePositiveUnaryTest' ? node.children : [];
    if (first && second) return operation(first.text as Operator, subject, this.#value(second).expression);
    if (first) {
      const [low, high] = partsOf(first).map((end) => this.#value(end).expression) as [Expression, Expression];
      const [hasLow, hasHigh] = [first.text.startsWith('['), first.text.endsWith(']')];
      return hasLow && hasHigh
        ? operation('between', subject, low, high)
        : joined('and', [operation(hasLow ? '>=' : '>', subject, low), operation(hasHigh ? '<=' : '<', subject, high)]);
    }
    const { expression, type } = this.#value(node);
    // Editors let a cell hold any condition. Only in a column of true and false could it be meant as a value.
    const isCondition = place !== 'expression' && tested?.kind !== 'boolean' && node.name !== 'BooleanLiteral';
    if (type?.kind === 'boolean' && (isCondition || this.#mentionsSubject(node))) {
      // Under a `not`, a test that gives null counts as passed, so that the cell as a whole does not.
      return place === 'negated cell' && type.optional
        ? operation('!=', expression, truth(false))
        : whenTrue(expression);
    }
    return operation(depthOf(type) > depthOf(tested) ? 'in' : '=', subject, expression);
  }
}
