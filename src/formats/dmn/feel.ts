import { call, local, operation, truth } from '../../kb/build-expressions.ts';
import { MIRRORED } from '../../kb/comparisons.ts';
import { isOperation, walk } from '../../kb/expressions.ts';
import { entry } from '../../kb/json.ts';
import type { Expression, Operator } from '../../kb/model.ts';
import { numberText, parseNumber } from '../../kb/numbers.ts';
import { fieldsOf } from '../../kb/types.ts';
import { freeName } from '../../language/editing/write-declarations.ts';
import { ticked } from '../../util/wording.ts';
import { asName, NotCarried } from '../importing/imported.ts';
import {
  asDuration,
  calendarPart,
  difference,
  durationIn,
  isMoment,
  type MomentHost,
  momentIn,
  shifted,
  wholeUnits,
} from './feel-dates.ts';
import { FUNCTIONS } from './feel-functions.ts';
import { excerpt, type FeelNode, partsOf, stringIn, unsupported } from './feel-syntax.ts';
import {
  andOr,
  booleanValue,
  compared,
  constant,
  type FeelValue,
  fieldOf,
  ifThenElse,
  itemType,
  listType,
  listValue,
  NULL,
  NUMBER,
  orNone,
  quantified,
  recordValue,
} from './feel-values.ts';
import { UnaryTests } from './unary-tests.ts';

/** The local names in scope: parameters, entries of a context, loop items, and `?`. */
export type FeelScope = ReadonlyMap<string, FeelValue>;

export type Arguments = FeelValue[] | Map<string, FeelValue>;

export interface DmnModel extends MomentHost {
  parse(top: 'Expression' | 'UnaryTests', source: string): FeelNode[];
  read(name: string): FeelValue;
  /** Undefined unless the model has a knowledge model of that name. */
  invoke(name: string, args: () => Arguments): FeelValue | undefined;

  /** Whether an item component of this name could not be carried over. */
  isLostField(name: string): boolean;
}

const namesIn = (node: FeelNode): string[] =>
  node.name === 'VariableName' ? [asName(node.text)] : node.children.flatMap(namesIn);
const withName = (scope: FeelScope, name: string, value: FeelValue): FeelScope => new Map(scope).set(name, value);

/** The names of a record's fields, at any depth. */
const fieldNames = (type: FeelValue['type']): string[] =>
  type?.kind === 'list'
    ? fieldNames(type.item)
    : type?.kind === 'record'
      ? type.fields.flatMap(({ name, type: inner }) => [name, ...fieldNames(inner).map((each) => `${name}.${each}`)])
      : [];

/** Whether two records have different fields. Rules treat a missing field as none, while FEEL tells the two apart. */
function haveOtherFields(sides: readonly FeelValue[]): boolean {
  const [first, second] = sides.map(({ type }) => fieldNames(type).sort().join('\n'));
  return !!first && !!second && first !== second;
}

/** Turns FEEL into the rule language. */
export class Feel {
  readonly #model: DmnModel;
  /** Names that a loop's item must not hide: those of the model, and the items of enclosing loops. */
  readonly #taken: Set<string>;

  constructor(model: DmnModel, names: Iterable<string>) {
    this.#model = model;
    this.#taken = new Set(names);
  }

  #parse(top: 'Expression' | 'UnaryTests', source: string): FeelNode[] {
    return source.trim() === '' ? [] : this.#model.parse(top, source);
  }

  expression(source: string, scope: FeelScope): FeelValue {
    const [node] = this.#parse('Expression', source);
    return node ? this.#value(node, scope) : NULL;
  }

  /** What a column of a decision table tests, which may be a duration. */
  subject(source: string, scope: FeelScope): FeelValue {
    const [node] = this.#parse('Expression', source);
    return node ? this.#valueOrDuration(node, scope) : NULL;
  }

  /** The conditions in a cell of a decision table. `alias` is another name for `?`. */
  tests(source: string, subject: FeelValue, scope: FeelScope, alias?: string): Expression[] {
    return this.#testsOf(subject, scope, alias).cell(this.#parse('UnaryTests', source));
  }

  #testsOf(subject: FeelValue, outer: FeelScope, alias = '?'): UnaryTests {
    const scope = new Map(outer).set('?', subject).set(alias, subject);
    return new UnaryTests(subject, alias, (node) => this.#operand(subject, node, scope));
  }

  /** Translates what `subject` is compared with. If the subject is a duration, the operand is put in the same unit. */
  #operand(subject: FeelValue, node: FeelNode, scope: FeelScope): FeelValue {
    const written = durationIn(node);
    if (written) return asDuration(subject, written) ?? unsupported(node);
    const other = this.#valueOrDuration(node, scope);
    const units = [subject, other].map(({ duration }) => duration?.unit);
    // A cell may be a whole test, such as `? > duration("P1D")`.
    const isTest = subject.duration && other.type?.kind === 'boolean';
    return isTest || (units[0] === units[1] && units[0] !== 'hours') ? other : unsupported(node);
  }

  loop(
    wanted: string,
    list: FeelValue,
    scope: FeelScope,
    body: (item: FeelValue) => { value: FeelValue; where?: FeelValue },
  ): FeelValue {
    // Names in scope are inlined in the loop's body, so the item must not hide a name that their expressions read.
    const taken = new Set(this.#taken);
    for (const { expression } of scope.values())
      walk(expression, (part) => (part.kind === 'variable' || part.kind === 'local') && taken.add(part.name));
    const name = freeName(wanted, taken);
    this.#taken.add(name);
    try {
      const { value, where } = body({ expression: local(name), type: itemType(list) });
      const each = { item: name, list: list.expression, value: value.expression, where: where?.expression };
      return { expression: { kind: 'each', ...each }, type: listType(value.type) };
    } finally {
      this.#taken.delete(name);
    }
  }

  /** `for`, `some` and `every`. */
  #iteration(node: FeelNode, scope: FeelScope, bindings: readonly FeelNode[]): FeelValue {
    const [binding, ...others] = bindings;
    const body = partsOf(node).at(-1) as FeelNode;
    if (!binding) return this.#value(body, scope);
    const [name, range] = partsOf(binding) as [FeelNode, FeelNode];
    const [list, end] = partsOf(range) as [FeelNode, FeelNode?];
    const word = node.children[0]?.name;
    if (end || (word === 'for' && (others.length > 0 || namesIn(body).includes('partial')))) unsupported(node);
    const each = this.loop(asName(name.text), this.#value(list, scope), scope, (item) => ({
      value: this.#iteration(node, withName(scope, asName(name.text), item), others),
    }));
    return word === 'for' ? each : quantified(word === 'some' ? 'any' : 'all', each);
  }

  #filter(node: FeelNode, scope: FeelScope): FeelValue {
    const [source, filter] = partsOf(node) as [FeelNode, FeelNode];
    const list = this.#value(source, scope);
    if (filter.text === '1') return { expression: call('first', list.expression), type: orNone(itemType(list)) };
    if (list.type?.kind !== 'list') unsupported(node);
    return this.loop('item', list, scope, (item) => {
      const fields = fieldsOf(item.type).map(({ name }) => [name, fieldOf(item, name)] as const);
      // A component that was left out would be mistaken for an input of the same name.
      const lost = namesIn(filter).find(
        (name) => this.#model.isLostField(name) && !fields.some(([field]) => field === name),
      );
      if (lost) throw new NotCarried(`it needs the item component ${ticked(lost)}, which was left out`);
      const where = this.#value(filter, new Map([...scope, ['item', item], ...fields]));
      return where.type?.kind === 'boolean' ? { value: item, where } : unsupported(node);
    });
  }

  #path(node: FeelNode, scope: FeelScope): FeelValue {
    const [owner, field] = partsOf(node) as [FeelNode, FeelNode];
    const name = asName(field.text);
    const ends = name === 'years' ? this.#calendarEnds(owner, scope) : undefined;
    if (ends) return wholeUnits('years', ends, this.#model);
    const whole = this.#valueOrDuration(owner, scope, name === 'days');
    const { expression, duration } = whole;
    if (duration) {
      if (name !== 'days' || duration.unit === 'months') unsupported(node);
      const days = duration.unit === 'days' ? expression : call('days_between', duration.start, expression);
      return { expression: days, type: NUMBER };
    }
    if (isMoment(whole)) return /^(year|month|day)$/.test(name) ? calendarPart(name, whole) : unsupported(node);
    return whole.type?.kind === 'list'
      ? this.loop('item', whole, scope, (item) => ({ value: fieldOf(item, name) }))
      : fieldOf(whole, name);
  }

  /** The two moments, if this is a call of `years and months duration`. */
  #calendarEnds(node: FeelNode, scope: FeelScope): [FeelValue, FeelValue] | undefined {
    const [callee, given] = node.name === 'FunctionInvocation' ? partsOf(node) : [];
    if (asName(callee?.text ?? '') !== 'years and months duration') return undefined;
    const ends = given?.name === 'PositionalParameters' ? partsOf(given) : [];
    return ends.length === 2
      ? (ends.map((end) => this.#value(end, scope)) as [FeelValue, FeelValue])
      : unsupported(node);
  }

  /** Unlike `#value`, this may return a duration. With `isDuration`, untyped operands of `-` are taken as dates. */
  #valueOrDuration(node: FeelNode, scope: FeelScope, isDuration = false): FeelValue {
    const [inner] = node.name === 'ParenthesizedExpression' ? partsOf(node) : [];
    if (inner) return this.#valueOrDuration(inner, scope, isDuration);
    const ends = this.#calendarEnds(node, scope);
    if (ends) {
      const months = wholeUnits('months', ends, this.#model);
      return { ...months, duration: { unit: 'months', start: ends[0].expression } };
    }
    return node.name === 'ArithmeticExpression'
      ? this.#arithmetic(node, scope, isDuration)
      : this.#translate(node, scope);
  }

  #arithmetic(node: FeelNode, scope: FeelScope, isDuration = false): FeelValue {
    const [first, second, third] = node.children as [FeelNode, FeelNode, FeelNode?];
    if (!third) return { expression: operation('negate', this.#value(second, scope).expression), type: NUMBER };
    const op = second.text;
    const isTurned = op === '+' && durationIn(first);
    const duration = durationIn(isTurned ? first : third);
    const left = this.#value(isTurned ? third : first, scope);
    if (duration && (op === '+' || op === '-')) return shifted(left, op, duration);
    const right = this.#value(third, scope);
    if (op === '-' && (isMoment(left) || isMoment(right) || isDuration)) return difference(left, right);
    if (isMoment(left)) unsupported(node);
    const kind = [left, right].some(({ type }) => type?.kind === 'text') ? 'text' : 'number';
    const expression = operation(op === '**' ? '^' : (op as Operator), left.expression, right.expression);
    return { expression, type: { kind } };
  }

  #comparison(node: FeelNode, scope: FeelScope): FeelValue {
    const [first, ...rest] = partsOf(node) as [FeelNode, FeelNode, FeelNode];
    const word = node.children[1]?.name;
    if (word === 'in') {
      const tests = rest[0].name === 'PositiveUnaryTests' ? partsOf(rest[0]) : [rest[0]];
      return this.#testsOf(this.#valueOrDuration(first, scope), scope).membership(tests);
    }
    let [op, nodes] = word === 'between' ? ['between', [first, ...rest]] : [rest[0].text, [first, rest[1]]];
    if (op !== 'between' && durationIn(first)) [op, nodes] = [entry<string>(MIRRORED, op) ?? op, nodes.toReversed()];
    const [tested, ...others] = nodes as [FeelNode, ...FeelNode[]];
    const subject = this.#valueOrDuration(tested, scope, others.some(durationIn));
    const sides = [subject, ...others.map((other) => this.#operand(subject, other, scope))];
    if (haveOtherFields(sides)) unsupported(node);
    const { expression, type } = compared(op as Operator, sides);
    // Rules would compare two written texts without their letter case.
    const [a, b] = isOperation(expression, '=', '!=') ? expression.args : [];
    return a?.kind === 'text' && b?.kind === 'text'
      ? booleanValue(truth((a.value === b.value) === (op === '=')))
      : { expression, type };
  }

  #call(node: FeelNode, scope: FeelScope): FeelValue {
    const [callee, given] = partsOf(node) as [FeelNode, FeelNode?];
    const name = asName(callee.text);
    const nodes = given ? partsOf(given) : [];
    const moment = momentIn(node, this.#model);
    if (moment) return moment;
    const isNamed = given?.name === 'NamedParameters';
    const values = () => nodes.map((each) => this.#value(isNamed ? (partsOf(each)[1] as FeelNode) : each, scope));
    const args = () =>
      isNamed ? new Map(values().map((value, at) => [asName(nodes[at]?.children[0]?.text ?? ''), value])) : values();
    const own = this.#model.invoke(name, args);
    if (own) return own;
    const translate = FUNCTIONS.get(name);
    if (!translate) throw new NotCarried(`rules have no function like ${ticked(name)}`);
    return (isNamed ? undefined : translate(values())) ?? unsupported(node);
  }

  #context(node: FeelNode, outer: FeelScope): FeelValue {
    let scope = outer;
    const entries = partsOf(node).map((entry): [string, FeelValue] => {
      const [key, written] = partsOf(entry) as [FeelNode, FeelNode];
      const name = asName(key.text.startsWith('"') ? stringIn(key) : key.text);
      const value = this.#value(written, scope);
      scope = withName(scope, name, value);
      return [name, value];
    });
    return recordValue(entries);
  }

  #value(node: FeelNode, scope: FeelScope): FeelValue {
    const value = this.#translate(node, scope);
    if (value.duration)
      throw new NotCarried(`${excerpt(node.text)} is a duration, which rules can compare but not hold`);
    return value;
  }

  #translate(node: FeelNode, scope: FeelScope): FeelValue {
    const parts = () => partsOf(node).map((part) => this.#value(part, scope));
    switch (node.name) {
      case 'NumericLiteral': {
        const value = parseNumber(node.text.replace(/\s/g, '').replace(/^(-?)\./, (_, sign) => `${sign}0.`));
        return value === undefined ? unsupported(node) : constant('number', numberText(value));
      }
      case 'StringLiteral':
        return constant('text', stringIn(node));
      case 'BooleanLiteral':
        return booleanValue(truth(node.text === 'true'));
      case 'null':
        return NULL;
      case '?':
        return scope.get('?') ?? unsupported(node);
      case 'VariableName':
        return scope.get(asName(node.text)) ?? this.#model.read(asName(node.text));
      case 'ParenthesizedExpression':
        return parts()[0] ?? unsupported(node);
      case 'List':
        return listValue(parts());
      case 'Context':
        return this.#context(node, scope);
      case 'IfExpression':
        return partsOf(node).length === 3
          ? ifThenElse(...(parts() as [FeelValue, FeelValue, FeelValue]))
          : unsupported(node);
      case 'Conjunction':
        return andOr('and', parts());
      case 'Disjunction':
        return andOr('or', parts());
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
        return this.#iteration(node, scope, partsOf(partsOf(node)[0] as FeelNode));
      case 'FunctionInvocation':
      case 'DateTimeLiteral':
        return this.#call(node, scope);
      default:
        return unsupported(node);
    }
  }
}
