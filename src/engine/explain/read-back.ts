import { formsOf, isBuiltIn } from '../../kb/built-ins.ts';
import { isArithmetic } from '../../kb/calculations.ts';
import { isEnsure } from '../../kb/ensures.ts';
import { isOperation } from '../../kb/expressions.ts';
import type { CompiledKb, Conclusion, Field, Formula, Rule, Type } from '../../kb/model.ts';
import { describeType } from '../../kb/print.ts';
import { labelOf } from '../../kb/text.ts';
import { BOOLEAN } from '../../kb/value-types.ts';
import { capitalised, listed } from '../../util/wording.ts';
import { Phrases, ruleLabel } from './phrases.ts';

export function typeInWords(type: Type): string {
  const words =
    type.kind === 'boolean'
      ? 'yes or no'
      : type.kind === 'list'
        ? `a list, each item ${typeInWords(type.item)}`
        : describeType(type);
  return type.optional ? `${words}, or none` : words;
}

export const fieldInWords = (field: Field): string =>
  `${labelOf(field)}: ${typeInWords(field.type)}.${field.ask ? ` Asked as “${field.ask}”` : ''}`;

/** Puts compiled rules into English. No model takes part, so it shows what a draft says rather than what was meant. */
export class ReadBack {
  readonly #phrases: Phrases;
  readonly #labels: Map<string, string>;

  constructor(kb: CompiledKb) {
    this.#phrases = new Phrases(kb);
    this.#labels = new Map([
      ...kb.rules.map((rule) => [rule.id, ruleLabel(rule)] as const),
      ...kb.tables.map(({ name, title }) => [name, title ?? labelOf({ name })] as const),
    ]);
  }

  formula(formula: Formula): string {
    if (isEnsure(formula)) return `It must always be so that ${this.#phrases.condition(formula.body)}.`;
    return capitalised(this.#phrases.definition(formula).replace(/^Here /, ''));
  }

  /** The rules of one statement. */
  rules(rules: readonly Rule[]): string[] {
    const [first] = rules;
    const isTable = first?.kind === 'row';
    return [
      ...(first?.firstMatch === undefined ? [] : ['Only the first of these that applies counts.']),
      ...rules.map((rule) => [this.#rule(rule), ...(isTable ? [] : this.#priority(rule))].join(' ')),
      ...(isTable ? this.#priority(first) : []),
    ];
  }

  #rule({ kind, conditions, conclusions, firstMatch }: Rule): string {
    const outcome = listed(conclusions.map((each) => this.#conclusion(each))) || 'nothing follows';
    if (kind === 'define') return `${outcome}.`;
    if (kind === 'default') return `When no rule applies, ${outcome}.`;
    if (conditions.length === 0) return `${firstMatch === undefined ? 'In every case' : 'Otherwise'}, ${outcome}.`;
    const tests = conditions.map((test) => {
      const words = this.#phrases.condition(test);
      const needsBrackets = isOperation(test, 'or') || /\b(for|where) /.test(words);
      return needsBrackets && conditions.length > 1 ? `(${words})` : words;
    });
    return `If ${tests.join(' and ')}, then ${outcome}.`;
  }

  #conclusion({ variable, action, value }: Conclusion): string {
    const [name, words] = [this.#phrases.value({ kind: 'variable', name: variable }), this.#phrases.value(value)];
    if (action === 'add') return `${words} is added to ${name}`;
    const list = value.kind === 'call' && isBuiltIn(value.name) ? formsOf(value.name).list : undefined;
    const isTest = value.kind === 'operation' ? !isArithmetic(value.op) : list?.gives === BOOLEAN;
    return isTest ? `${name} is yes exactly when ${words}` : `${name} is ${words}`;
  }

  #priority({ overrides }: Rule): string[] {
    const names = overrides.map((id) => `“${this.#labels.get(id) ?? id}”`);
    return names.length > 0 ? [`This goes before ${listed(names)}.`] : [];
  }
}
