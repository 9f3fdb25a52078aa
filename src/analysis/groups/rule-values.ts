import type { Program } from '../../engine/evaluation/program.ts';
import { itemVariable } from '../../kb/blocks.ts';
import { local } from '../../kb/build-expressions.ts';
import { isArithmetic } from '../../kb/calculations.ts';
import type { Expression, Field, Rule, Type } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { fieldNamed } from '../../kb/types.ts';
import { constantOf } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { uniqueBy } from '../../util/collections.ts';
import type { Loops } from './loops.ts';
import { inlined, substituted } from './rewriting.ts';

/** Of a variable with more rules than this, only the suspects are read. */
const MAX_RULES = 300;
const MAX_FORMS = 8;
const MAX_DEPTH = 4;
const MAX_FOLLOWED = 400;
const WHOLE_CALLS = /^(count|length|year|month|day|weekday|hour|minute|floor|ceiling|\w+_between)$/;

/** What the names in one version of the rules may come to: which calculations, and of which type. */
export class RuleValues {
  readonly program: Program;
  readonly #loops: Loops;
  readonly #fields: ReadonlyMap<string, Field>;
  readonly #isSuspect: (rule: Rule) => boolean;
  readonly #wholes = new Map<string, boolean>();

  constructor(program: Program, loops: Loops, fields: ReadonlyMap<string, Field>, isSuspect: (rule: Rule) => boolean) {
    this.program = program;
    this.#loops = loops;
    this.#fields = fields;
    this.#isSuspect = isSuspect;
  }

  rulesFor(name: string): Rule[] {
    const { dependencies } = this.program;
    const own = dependencies.rulesFor.get(name) ?? [];
    // An earlier rule of a `first match` has a say even if it concludes something else.
    const groups = [...new Set(own.map(({ firstMatch }) => firstMatch ?? 0))];
    const all = [...new Set([...own, ...groups.flatMap((group) => dependencies.firstMatches.get(group) ?? [])])];
    return all.length > MAX_RULES ? all.filter(this.#isSuspect).slice(0, MAX_RULES) : all;
  }

  /** An expression of a rule, with the items of its blocks called as in the loops. */
  inCase(rule: Rule, expression: Expression): Expression {
    const locals = new Map<string, Expression>();
    for (const { item, list } of this.program.dependencies.blocks.of(rule)?.chain ?? [])
      locals.set(item, local(this.#loops.over(substituted(list, locals), item)?.item ?? item));
    return locals.size > 0 ? substituted(expression, locals) : expression;
  }

  #givenBy(rule: Rule, name: string): Expression[] {
    return rule.conclusions
      .filter(({ variable, value }) => variable === name && value.kind !== 'too early')
      .map(({ value }) => inlined(this.inCase(rule, value), this.program.dependencies.functions));
  }

  /** Some of the values that rules give a variable, with those of the suspects first. */
  valuesOf(name: string): Expression[] {
    const rules = this.rulesFor(name).sort((a, b) => Number(this.#isSuspect(b)) - Number(this.#isSuspect(a)));
    const values = rules.slice(0, 2 * MAX_FORMS).flatMap((rule) => this.#givenBy(rule, name));
    return uniqueBy(
      values.filter(({ kind }) => kind !== 'lookup'),
      printExpression,
    ).slice(0, MAX_FORMS);
  }

  /** Whether the variable is only a name for a value that is written out. */
  isFixed(variable: string): boolean {
    const [only, second] = this.program.dependencies.rulesFor.get(variable) ?? [];
    return !second && only?.kind === 'define' && only.conclusions.every(({ value }) => constantOf(value) !== undefined);
  }

  /** The variable that this is the name of, for the case or for the item of a loop. */
  variableAt(name: Expression): string | undefined {
    const [list = ''] = name.kind === 'field' && name.of.kind === 'local' ? this.#loops.withItem(name.of.name) : [];
    const variable = name.kind === 'field' ? itemVariable(list, name.name) : name.kind === 'variable' && name.name;
    return variable && this.program.variables.has(variable) ? variable : undefined;
  }

  /** What an expression may come to, with the value of one of its rules for each variable that `isOpened`. */
  forms(value: Expression, isOpened: (variable: string) => boolean, depth = 0): Expression[] {
    const formsOf = (parts: readonly Expression[], at = depth) =>
      parts.flatMap((part) => this.forms(part, isOpened, at)).slice(0, MAX_FORMS);
    const variable = this.variableAt(value);
    if (variable && isOpened(variable) && depth < MAX_DEPTH) return formsOf(this.valuesOf(variable), depth + 1);
    if (value.kind === 'if') return formsOf([value.yes, value.no]);
    if (value.kind === 'shift') return formsOf([value.amount]).map((amount) => ({ ...value, amount }));
    if (value.kind !== 'call' && value.kind !== 'operation') return [value];
    const choices = value.kind === 'call' && value.args[1] && /^(min|max)$/.test(value.name) ? formsOf(value.args) : [];
    const argLists = value.args.reduce<Expression[][]>(
      (soFar, arg) =>
        formsOf([arg])
          .flatMap((form) => soFar.map((args) => [...args, form]))
          .slice(0, MAX_FORMS),
      [[]],
    );
    return [...choices, ...argLists.map((args) => ({ ...value, args }))];
  }

  /** The declared type of a name or a field. It is optional too if no rule need apply. */
  typeOf(name: Expression): Type | undefined {
    let type: Type | undefined;
    if (name.kind === 'variable') type = this.#fields.get(name.name)?.type;
    else if (name.kind === 'local') {
      const [, loop] = this.#loops.withItem(name.name);
      const listed = loop && this.typeOf(loop.list);
      return listed?.kind === 'list' ? listed.item : undefined;
    } else if (name.kind === 'field') {
      const holder = this.typeOf(name.of);
      type = fieldNamed(holder, name.name)?.type;
      if (type && holder?.optional) return { ...type, optional: true };
    }
    const variable = this.variableAt(name);
    const rules = (variable && this.program.dependencies.rulesFor.get(variable)) || undefined;
    const isSure = rules?.some(({ conditions, conclusions }) => !conditions[0] || conclusions[0]?.action === 'add');
    if (variable && type?.kind === 'number' && this.#hasWholeValues(variable)) type = { ...type, whole: true };
    return type && isSure === false ? { ...type, optional: true } : type;
  }

  /** Every rule counts, since "from 3 to 4" is taken to hold no value between the two. */
  #hasWholeValues(variable: string): boolean {
    return cached(this.#wholes, variable, () => {
      // It may need itself, for earlier items.
      this.#wholes.set(variable, false);
      const rules = this.program.dependencies.rulesFor.get(variable) ?? [];
      const givesWhole = (rule: Rule) => this.#givenBy(rule, variable).every((value) => this.isWhole(value));
      return this.#wholes.size < MAX_FOLLOWED && rules.length > 0 && rules.every(givesWhole);
    });
  }

  isWhole(value: Expression): boolean {
    if (value.kind === 'if') return this.isWhole(value.yes) && this.isWhole(value.no);
    if (value.kind === 'number') return !value.value.includes('.');
    if (value.kind === 'call')
      return (
        WHOLE_CALLS.test(value.name) ||
        (/^(min|max|abs)$/.test(value.name) && value.args.every((arg) => this.isWhole(arg)))
      );
    if (value.kind === 'operation')
      return isArithmetic(value.op) && !/[/^]/.test(value.op) && value.args.every((arg) => this.isWhole(arg));
    const type = this.typeOf(value);
    return type?.kind === 'number' && !!type.whole;
  }

  /** That of a calculation which is compared with this number or date. */
  typeOfFigure(value: Expression, constant: Expression): Type {
    if (constant.kind !== 'number') return { kind: 'date' };
    const isCount = value.kind === 'call' && (value.name === 'count' || value.name === 'length');
    return {
      kind: 'number',
      ...(this.isWhole(value) && { whole: true }),
      ...(isCount && { min: '0' }),
      ...(constant.percent && { unit: 'percent' }),
    };
  }
}
