/** Warns of the likely slips with money and percentages. */
import { allParts, isOperation, operands } from '../../kb/expressions.ts';
import { type Factor, factorsOf, markOf, powerOf, ROUNDINGS } from '../../kb/marks.ts';
import type { Expression, ExpressionOf, Type } from '../../kb/model.ts';
import { printExpression, printPercent } from '../../kb/print.ts';
import { fieldNamed, itemOrSelf } from '../../kb/types.ts';
import { ticked } from '../../util/wording.ts';
import type { ParsedProject } from './assemble.ts';
import { shown } from './expectations.ts';
import { isInPoints } from './money.ts';
import type { Warn } from './notation-warnings.ts';
import type { Types } from './type-check.ts';

class AmountWarner {
  readonly #project: ParsedProject;
  readonly #types: Types;
  readonly #warn: Warn;
  /** The parts of longer products, which are judged with the whole. */
  readonly #innerProducts = new Set<Expression>();

  constructor(project: ParsedProject, types: Types, warn: Warn) {
    this.#project = project;
    this.#types = types;
    this.#warn = warn;
  }

  #typeOf = (part: Expression): Type | undefined => this.#types.expressions.get(part);

  #unitOf(part: Expression) {
    const type = this.#typeOf(part);
    return type && markOf(itemOrSelf(type)).unit;
  }

  /** A value that is compared with, or given to, something of this type. */
  checkValue(value: Expression, type: Type | undefined, subject: () => string): void {
    const wanted = type && itemOrSelf(type);
    if (value.kind === 'if' || value.kind === 'list') {
      for (const part of value.kind === 'if' ? [value.yes, value.no] : value.items)
        this.checkValue(part, wanted, subject);
    } else if (value.kind === 'record') {
      for (const field of value.fields)
        this.checkValue(field.value, fieldNamed(wanted, field.name)?.type, () => ticked(field.name));
    }
    const { unit } = markOf(wanted);
    if (!unit || value.kind === 'if' || value.kind === 'list') return;
    const own = this.#unitOf(value);
    if (unit === 'percent' && isInPoints(value)) {
      const message = `${subject()} is a percentage, so ${value.value} here means ${printPercent(value.value)}`;
      this.#warn(value, 'bare-percentage', message, `write \`${value.value}%\``, [`${value.value}%`]);
    } else if (own && own !== unit) {
      const [is, other] = own === 'money' ? ['an amount', 'a percentage'] : ['a percentage', 'an amount'];
      const help = 'take a share of an amount like `price * 20%`, or divide one amount by another to get a share';
      this.#warn(value, 'amount-or-percentage', `${shown(value)} is ${is}, but ${subject()} is ${other}`, help);
    }
  }

  /** Values that are compared, or that one is picked from. */
  #checkAlike(values: Expression[]): void {
    if (!values.some((value) => this.#unitOf(value))) return;
    const marked = (unit: string) => values.find((value) => this.#unitOf(value) === unit);
    const subject = marked('money') ?? marked('percent');
    if (!subject) return;
    for (const value of values)
      if (value !== subject) this.checkValue(value, this.#typeOf(subject), () => shown(subject));
  }

  /** Whether a plain number looks like a fraction of something. A variable is judged by its own rules alone. */
  #mayBeShare(part: Expression, isDirect = true): boolean {
    const type = this.#typeOf(part);
    if (part.kind === 'number') return isDirect || !isInPoints(part);
    if (type?.kind !== 'number' || Number(type.max) <= 1 || isOperation(part, '/', '^')) return true;
    if (part.kind !== 'variable')
      return allParts([part]).some((each) => this.#unitOf(each) === 'percent' || isOperation(each, '/'));
    const rules = (isDirect && this.#project.dependencies.rulesFor.get(part.name)) || [];
    const conclusions = rules.flatMap((rule) => rule.conclusions.filter(({ variable }) => variable === part.name));
    return conclusions.some(({ value }) => this.#mayBeShare(value, false));
  }

  #checkSum(sum: ExpressionOf<'operation'>): void {
    const [left, right] = operands(sum);
    const [share, other] = this.#unitOf(right) === 'percent' ? [right, left] : [left, right];
    if (this.#unitOf(share) !== 'percent') return;
    const unit = this.#unitOf(other);
    if (unit === 'percent' || (!unit && this.#mayBeShare(other))) {
      this.checkValue(other, this.#typeOf(share), () => shown(share));
      return;
    }
    const [whole, part] = [other, share].map((each) =>
      each.kind === 'operation' ? `(${printExpression(each)})` : printExpression(each),
    );
    const message = `${shown(share)} is taken here as a bare fraction, not as a share of ${shown(other)}`;
    const orDeclare = unit ? '' : `; if ${shown(other)} is a percentage too, declare it as \`percent\``;
    const help = `write \`${whole} * (100% ${sum.op} ${part})\`${orDeclare}`;
    this.#warn(sum, 'percentage-added', message, help);
  }

  #checkProduct(product: ExpressionOf<'operation'>): void {
    for (const part of product.args) this.#innerProducts.add(part);
    if (this.#innerProducts.has(product)) return;
    const factors = factorsOf(product, this.#typeOf);
    const amounts = factors.filter(({ unit }) => unit === 'money');
    const share = factors.find(({ unit, power }) => unit === 'percent' && power > 0);
    const isHundredth = ({ expression, power }: Factor) => power < 0 && printExpression(expression) === '100';
    const [from, to] = [amounts[0]?.currency, markOf(this.#typeOf(product)).currency];
    if (powerOf(amounts) > 1) {
      const help = 'declare a rate or a count as `number`, and a share as `percent`';
      this.#warn(product, 'money-by-money', 'this multiplies an amount by an amount, which gives no amount', help);
    } else if (share && factors.some(isHundredth)) {
      const message = `${shown(share.expression)} is a percentage, so it is in hundredths already`;
      this.#warn(product, 'percentage-divided', message, 'remove `/ 100`');
    } else if (amounts.length === 1 && from && to && from !== to && factors.every(({ unit }) => unit)) {
      const message = `this turns an amount in ${from} into one in ${to} with no exchange rate`;
      this.#warn(product, 'no-exchange-rate', message, 'multiply or divide by the rate as well');
    }
  }

  #checkCall(call: ExpressionOf<'call'>): void {
    const own = this.#project.dependencies.functions.get(call.name);
    const [first, second] = call.args;
    if (own) {
      for (const [at, { name, type }] of own.parameters.entries())
        this.checkValue(call.args[at] as Expression, type, () => ticked(name));
    } else if (call.name === 'min' || call.name === 'max') this.#checkAlike(call.args);
    else if (ROUNDINGS.has(call.name) && first && !second && this.#unitOf(first) === 'percent') {
      const help = 'a percentage is held as its fraction, so round to 2 places for a whole percentage';
      this.#warn(call, 'percentage-rounded', 'this rounds a percentage to 0%, 100% and so on', help);
    }
  }

  /** Wholes must come before their parts. */
  checkPart(part: Expression): void {
    if (part.kind === 'call') this.#checkCall(part);
    else if (part.kind === 'if') this.#checkAlike([part.yes, part.no]);
    else if (part.kind === 'list') this.#checkAlike(part.items);
    else if (part.kind !== 'operation') return;
    else if (part.op === '+' || part.op === '-') this.#checkSum(part);
    else if (part.op === '*' || part.op === '/') this.#checkProduct(part);
    else if (!isOperation(part, '^', 'and', 'or')) this.#checkAlike(part.args);
  }
}

export function warnOfAmounts(project: ParsedProject, types: Types, warn: Warn): void {
  const { assembly } = project;
  // One slip can show both where a value stands and where it is concluded.
  const warned = new Set<Expression>();
  const warner = new AmountWarner(project, types, (part, ...rest) => {
    if (!warned.has(part)) warn(part, ...rest);
    warned.add(part);
  });
  for (const { conclusions } of assembly.rules)
    for (const { variable, value } of conclusions)
      warner.checkValue(value, types.variables.get(variable), () => ticked(variable.replace(/^.*\[\]\./, '')));
  for (const { name, type, assume } of assembly.types.assuming)
    if (assume) warner.checkValue(assume, type, () => ticked(name));
  for (const part of project.parts) warner.checkPart(part);
}
