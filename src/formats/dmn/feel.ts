import { walk } from '../../kb/expressions.ts';
import type { Expression, Operator } from '../../kb/model.ts';
import { numberText, parseNumber } from '../../kb/numbers.ts';
import { ticked } from '../../kb/text.ts';
import { freeName } from '../../language/editing/write-declarations.ts';
import { call, either, joined, NONE, numeral, operation, truth } from '../building.ts';
import { asName, NotCarried } from '../imported.ts';
import { FUNCTIONS, momentIn, unitsIn } from './feel-functions.ts';
import { type Node, quoted, stringIn } from './feel-syntax.ts';
import {
  chosen,
  compared,
  fieldOf,
  itemOf,
  junction,
  listOf,
  listWith,
  NULL,
  orNone,
  recordOf,
  type Shaped,
  test,
  whenTrue,
} from './shapes.ts';

/** What names stand for, beside the model's own: parameters, entries of a context, items, and `?`. */
export type Scope = ReadonlyMap<string, Shaped>;

export type Arguments = Shaped[] | Map<string, Shaped>;

export interface Model {
  parse(top: 'Expression' | 'UnaryTests', source: string): Node[];
  read(name: string): Shaped;
  /** Undefined unless the model has a knowledge model of that name. */
  invoke(name: string, args: () => Arguments): Shaped | undefined;
  /** Whether an item component of this name could not be carried over. */
  isLostField(name: string): boolean;
  note(remark: string): void;
}

const unsupported = (node: Node): never => {
  throw new NotCarried(`rules have nothing like ${quoted(node.text)}`);
};

const partsOf = ({ children }: Node): Node[] => children.filter(({ name }) => /^([A-Z]|null$|\?$)/.test(name));

const signsIn = ({ text }: Node): string => text.replace(/"(?:[^"\\]|\\.)*"/g, '');

/** A test such as `< 5` or `[1..9]`. */
const isOrdering = (test: Node): boolean =>
  test.children[0]?.name === 'SimplePositiveUnaryTest' && /[<>]|\.\./.test(signsIn(test));
const namesIn = (node: Node): string[] =>
  node.name === 'VariableName' ? [asName(node.text)] : node.children.flatMap(namesIn);
const isMoment = ({ type }: Shaped): boolean => type?.kind === 'date' || type?.kind === 'datetime';
const withName = (scope: Scope, name: string, value: Shaped): Scope => new Map(scope).set(name, value);

function durationIn(node: Node): ReturnType<typeof unitsIn> {
  const [, text] = node.name === 'DateTimeLiteral' ? (/"(-?P.*)"/.exec(node.text) ?? []) : [];
  return text === undefined ? undefined : (unitsIn(text) ?? unsupported(node));
}

/** Turns FEEL into the rule language. */
export class Feel {
  readonly #model: Model;
  /** The items of the loops that are open. A name of the model must not be hidden by one. */
  readonly #taken: Set<string>;

  constructor(model: Model, names: Iterable<string>) {
    this.#model = model;
    this.#taken = new Set(names);
  }

  expression(source: string, scope: Scope): Shaped {
    const [node] = source.trim() === '' ? [] : this.#model.parse('Expression', source);
    return node ? this.#value(node, scope) : NULL;
  }

  /** The conditions in a cell of a decision table. */
  tests(source: string, subject: Shaped, scope: Scope): Expression[] {
    const nodes = source.trim() === '' ? [] : this.#model.parse('UnaryTests', source);
    const list = nodes.find(({ name }) => name === 'PositiveUnaryTests');
    if (!list) return [];
    const isNegated = nodes[0]?.name === 'not';
    const passes = this.#passes(subject, partsOf(list), withName(scope, '?', subject), isNegated);
    const isEquality = passes.kind === 'operation' && passes.op === '=';
    const whole = !isNegated ? passes : isEquality ? operation('!=', ...passes.args) : operation('not', passes);
    // In DMN a null is in no order and so passes no such test, where in the rules it would be a failure.
    // A cell that is a whole test sees to that itself.
    const guard =
      subject.type?.optional && partsOf(list).some(isOrdering) ? [operation('!=', subject.expression, NONE)] : [];
    if (guard.length > 0 && !isNegated && partsOf(list).some((each) => /^null$|\?\s*=\s*null/.test(signsIn(each)))) {
      return [operation('or', operation('=', subject.expression, NONE), whole)];
    }
    return [...guard, ...(whole.kind === 'operation' && whole.op === 'and' ? whole.args : [whole])];
  }

  /** Under a `not`, a test that gives null counts as passed, so that the cell as a whole does not. */
  #passes(subject: Shaped, tests: readonly Node[], scope: Scope, isNegated = false): Expression {
    const parts = tests.map((each) => this.#pass(subject, each.children[0] as Node, scope, isNegated));
    const values = parts.map((part) =>
      part.kind === 'operation' && part.op === '=' && part.args[0] === subject.expression ? part.args[1] : undefined,
    );
    const areValues = values.length > 1 && values.every((value) => value && value.kind !== 'none');
    return areValues
      ? operation('in', subject.expression, { kind: 'list', items: values as Expression[] })
      : joined('or', parts);
  }

  #pass(subject: Shaped, node: Node, scope: Scope, isNegated: boolean): Expression {
    const against = (op: string, other: Node) =>
      operation(op as Operator, subject.expression, this.#value(other, scope).expression);
    const [first, second] = node.name === 'SimplePositiveUnaryTest' ? node.children : [];
    if (first && second) return against(first.text, second);
    if (first) {
      const [low, high] = partsOf(first).map((end) => this.#value(end, scope).expression) as [Expression, Expression];
      const [hasLow, hasHigh] = [first.text.startsWith('['), first.text.endsWith(']')];
      return hasLow && hasHigh
        ? operation('between', subject.expression, low, high)
        : joined('and', [
            operation(hasLow ? '>=' : '>', subject.expression, low),
            operation(hasHigh ? '<=' : '<', subject.expression, high),
          ]);
    }
    const { expression, type } = this.#value(node, scope);
    const mentions = (part: Node): boolean => {
      const isAlias = part.name === 'VariableName' && scope.has('?') && scope.get(asName(part.text)) === scope.get('?');
      return part.name === '?' || isAlias || part.children.some(mentions);
    };
    if (mentions(node) && type?.kind === 'boolean')
      return isNegated && type.optional ? operation('!=', expression, truth(false)) : whenTrue(expression);
    return operation(
      type?.kind === 'list' && subject.type?.kind !== 'list' ? 'in' : '=',
      subject.expression,
      expression,
    );
  }

  #loop(wanted: string, list: Shaped, scope: Scope, body: (item: Shaped) => { value: Shaped; where?: Shaped }): Shaped {
    // What the scope stands for is written out inside the loop, where the item would hide a name that it reads.
    const taken = new Set(this.#taken);
    for (const { expression } of scope.values())
      walk(expression, (part) => (part.kind === 'variable' || part.kind === 'local') && taken.add(part.name));
    const name = freeName(wanted, taken);
    this.#taken.add(name);
    try {
      const { value, where } = body({ expression: { kind: 'local', name }, type: itemOf(list) });
      return {
        expression: {
          kind: 'each',
          item: name,
          list: list.expression,
          value: value.expression,
          where: where?.expression,
        },
        type: listOf(value.type),
      };
    } finally {
      this.#taken.delete(name);
    }
  }

  /** `for`, `some` and `every`. */
  #iteration(node: Node, scope: Scope, bindings: readonly Node[]): Shaped {
    const [binding, ...others] = bindings;
    const body = partsOf(node).at(-1) as Node;
    if (!binding) return this.#value(body, scope);
    const [name, range] = partsOf(binding) as [Node, Node];
    const [list, end] = partsOf(range) as [Node, Node?];
    const word = node.children[0]?.name;
    if (end || (word === 'for' && others.length > 0)) unsupported(node);
    const each = this.#loop(asName(name.text), this.#value(list, scope), scope, (item) => ({
      value: this.#iteration(node, withName(scope, asName(name.text), item), others),
    }));
    return word === 'for' ? each : test(call(word === 'some' ? 'any' : 'all', each.expression));
  }

  #filter(node: Node, scope: Scope): Shaped {
    const [source, filter] = partsOf(node) as [Node, Node];
    const list = this.#value(source, scope);
    if (filter.text === '1') return { expression: call('first', list.expression), type: orNone(itemOf(list)) };
    if (list.type?.kind !== 'list') unsupported(node);
    return this.#loop('item', list, scope, (item) => {
      const fields =
        item.type?.kind === 'record' ? item.type.fields.map(({ name }) => [name, fieldOf(item, name)] as const) : [];
      // It would be taken for an input of the same name.
      const lost = namesIn(filter).find(
        (name) => this.#model.isLostField(name) && !fields.some(([field]) => field === name),
      );
      if (lost) throw new NotCarried(`it needs the item component ${ticked(lost)}, which was left out`);
      const where = this.#value(filter, new Map([...scope, ['item', item], ...fields]));
      return where.type?.kind === 'boolean' ? { value: item, where } : unsupported(node);
    });
  }

  #path(node: Node, scope: Scope): Shaped {
    const [owner, field] = partsOf(node) as [Node, Node];
    const name = asName(field.text);
    const between = (unit: string, ends: readonly Node[]): Shaped => ({
      expression: call(`${unit}_between`, ...ends.map((end) => this.#value(end, scope).expression)),
      type: { kind: 'number' },
    });
    const [inner, given] = partsOf(owner);
    if (name === 'years' && given && asName(inner?.text ?? '') === 'years and months duration')
      return between('years', partsOf(given));
    const [later, sign, earlier] = owner.name === 'ParenthesizedExpression' && inner ? inner.children : [];
    if (name === 'days' && later && earlier && sign?.text === '-') return between('days', [earlier, later]);
    const whole = this.#value(owner, scope);
    if (whole.type?.kind === 'datetime') this.#model.note('the year, month and day of a time are those of UTC');
    if (isMoment(whole))
      return /^(year|month|day)$/.test(name)
        ? { expression: call(name, whole.expression), type: { kind: 'number' } }
        : unsupported(node);
    return whole.type?.kind === 'list'
      ? this.#loop('item', whole, scope, (item) => ({ value: fieldOf(item, name) }))
      : fieldOf(whole, name);
  }

  #arithmetic(node: Node, scope: Scope): Shaped {
    const [first, second, third] = node.children as [Node, Node, Node?];
    if (!third)
      return { expression: operation('negate', this.#value(second, scope).expression), type: { kind: 'number' } };
    const op = second.text;
    const isTurned = op === '+' && durationIn(first);
    const duration = durationIn(isTurned ? first : third);
    const left = this.#value(isTurned ? third : first, scope);
    if (duration && (op === '+' || op === '-')) {
      return {
        expression: {
          kind: 'shift',
          op,
          moment: left.expression,
          amount: numeral(duration.amount),
          unit: duration.unit,
        },
        type: left.type && ({ kind: left.type.kind } as Shaped['type']),
      };
    }
    const right = this.#value(third, scope);
    if (isMoment(left)) unsupported(node);
    const kind = [left, right].some(({ type }) => type?.kind === 'text') ? 'text' : 'number';
    return {
      expression: operation(op === '**' ? '^' : (op as Operator), left.expression, right.expression),
      type: { kind },
    };
  }

  #comparison(node: Node, scope: Scope): Shaped {
    const [first, ...rest] = partsOf(node) as [Node, Node, Node];
    const subject = this.#value(first, scope);
    const word = node.children[1]?.name;
    if (word !== 'in') {
      const [op, others] = word === 'between' ? ['between', rest] : [rest[0].text, [rest[1]]];
      const sides = [subject, ...(others as Node[]).map((each) => this.#value(each, scope))];
      return compared(op as Operator, sides);
    }
    const tests = rest[0].name === 'PositiveUnaryTests' ? partsOf(rest[0]) : [rest[0]];
    const passes = (some: Node[]) => this.#passes(subject, some, withName(scope, '?', subject));
    if (!subject.type?.optional || !tests.some(isOrdering)) return test(passes(tests));
    const others = tests.filter((each) => !isOrdering(each));
    const ifNull = others.length === 0 ? NONE : either(passes(others), truth(true), NONE);
    return {
      expression: either(operation('!=', subject.expression, NONE), passes(tests), ifNull),
      type: { kind: 'boolean', optional: true },
    };
  }

  #call(node: Node, scope: Scope): Shaped {
    const [callee, given] = partsOf(node) as [Node, Node?];
    const name = asName(callee.text);
    const nodes = given ? partsOf(given) : [];
    const literal =
      callee.name === 'AtLiteral'
        ? callee.children[0]
        : node.name === 'DateTimeLiteral' && nodes.length === 1 && nodes[0];
    if (literal && literal.name === 'StringLiteral') {
      const isDayAsTime = name === 'date and time' && !literal.text.includes('T');
      return momentIn(`${stringIn(literal)}${isDayAsTime ? 'T00:00:00' : ''}`, () =>
        this.#model.note('times without a zone are taken as UTC'),
      );
    }
    const isNamed = given?.name === 'NamedParameters';
    const values = () => nodes.map((each) => this.#value(isNamed ? (partsOf(each)[1] as Node) : each, scope));
    const args = () =>
      isNamed ? new Map(values().map((value, at) => [asName(nodes[at]?.children[0]?.text ?? ''), value])) : values();
    const own = this.#model.invoke(name, args);
    if (own) return own;
    const translate = FUNCTIONS.get(name);
    if (!translate) throw new NotCarried(`rules have no function like ${ticked(name)}`);
    return (isNamed ? undefined : translate(values())) ?? unsupported(node);
  }

  #context(node: Node, outer: Scope): Shaped {
    let scope = outer;
    return recordOf(
      partsOf(node).map((entry) => {
        const [key, written] = partsOf(entry) as [Node, Node];
        const [name, value] = [
          asName(key.text.startsWith('"') ? stringIn(key) : key.text),
          this.#value(written, scope),
        ];
        scope = withName(scope, name, value);
        return [name, value];
      }),
    );
  }

  #value(node: Node, scope: Scope): Shaped {
    const parts = () => partsOf(node).map((part) => this.#value(part, scope));
    switch (node.name) {
      case 'NumericLiteral': {
        const value = parseNumber(node.text.replace(/\s/g, '').replace(/^(-?)\./, (_, sign) => `${sign}0.`));
        return value === undefined
          ? unsupported(node)
          : { expression: numeral(numberText(value)), type: { kind: 'number' } };
      }
      case 'StringLiteral':
        return { expression: { kind: 'text', value: stringIn(node) }, type: { kind: 'text' } };
      case 'BooleanLiteral':
        return test(truth(node.text === 'true'));
      case 'null':
        return NULL;
      case '?':
        return scope.get('?') ?? unsupported(node);
      case 'VariableName':
        return scope.get(asName(node.text)) ?? this.#model.read(asName(node.text));
      case 'ParenthesizedExpression':
        return parts()[0] ?? unsupported(node);
      case 'List':
        return listWith(parts());
      case 'Context':
        return this.#context(node, scope);
      case 'IfExpression':
        return partsOf(node).length === 3 ? chosen(...(parts() as [Shaped, Shaped, Shaped])) : unsupported(node);
      case 'Conjunction':
      case 'Disjunction': {
        const op = node.name === 'Conjunction' ? 'and' : 'or';
        return junction(op, parts(), (args) => joined(op, args));
      }
      case 'Comparison':
        return this.#comparison(node, scope);
      case 'ArithmeticExpression':
        return this.#arithmetic(node, scope);
      case 'PathExpression':
        return this.#path(node, scope);
      case 'FilterExpression':
        return this.#filter(node, scope);
      case 'ForExpression':
      case 'QuantifiedExpression':
        return this.#iteration(node, scope, partsOf(partsOf(node)[0] as Node));
      case 'FunctionInvocation':
      case 'DateTimeLiteral':
        return this.#call(node, scope);
      default:
        return unsupported(node);
    }
  }
}
