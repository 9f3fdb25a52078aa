import { amountInWords, typeToShow } from '../../kb/amounts.ts';
import { isEnsure } from '../../kb/ensures.ts';
import type { Assertion, Block, CompiledKb, Conclusion, Field, Formula, Rule, Table, Type } from '../../kb/model.ts';
import { describeType } from '../../kb/print.ts';
import { labelOf } from '../../kb/text.ts';
import { constantOf } from '../../kb/values.ts';
import { capitalised, listed } from '../../util/wording.ts';
import { closed, Phrases, periodInWords, ruleLabel, valueInWords } from './phrases.ts';

/** Given a field, the ends of a range are shown for reading. Given a type, they are shown as they would be typed. */
export function typeInWords(of: Type | Field): string {
  const type = typeToShow(of);
  const words =
    type.kind === 'boolean'
      ? 'yes or no'
      : type.kind === 'list'
        ? `a list, each item ${typeInWords('kind' in of ? type.item : { ...of, type: type.item })}`
        : describeType(type, 'kind' in of ? undefined : amountInWords);
  return type.optional ? `${words}, or none` : words;
}

export function fieldInWords(field: Field): string {
  const { ask, assume } = field;
  const assumed = assume
    ? ` If it is not given, it is taken to be ${valueInWords(constantOf(assume) ?? null, field)}.`
    : '';
  return `${labelOf(field)}: ${typeInWords(field)}.${assumed}${ask ? ` Asked as “${ask}”` : ''}`;
}

/** Puts compiled rules into English. No model takes part, so it shows what a draft says rather than what was meant. */
export class ReadBack {
  readonly #phrases: Phrases;
  readonly #labels: Map<string, string>;
  readonly #tables: Map<string, Table>;

  constructor(kb: CompiledKb) {
    this.#phrases = new Phrases(kb);
    this.#tables = new Map(kb.tables.map((table) => [table.name, table]));
    this.#labels = new Map([
      ...kb.rules.map((rule) => [rule.id, ruleLabel(rule)] as const),
      ...kb.tables.map(({ name, title }) => [name, title ?? labelOf({ name })] as const),
    ]);
  }

  formula(formula: Formula): string {
    if (isEnsure(formula)) return `It must always be so that ${this.#phrases.condition(formula.body)}.`;
    return capitalised(this.#phrases.definition(formula).replace(/^Here /, ''));
  }

  requirement({ condition }: Assertion): string {
    return `Facts are refused unless ${this.#phrases.condition(condition)}.`;
  }

  /** What a `for each` goes through. It ends with a colon, as the sentences of its rules follow. */
  block(stored: Block): string {
    const phrases = this.#phrases;
    const block = phrases.blocks.all.find((each) => each.stored === stored);
    const over = () =>
      `${phrases.value({ kind: 'local', name: stored.item })} in ${phrases.term(stored.list)}${phrases.filterAndOrder(stored)}`;
    return `For each ${phrases.inside(block, over)}:`;
  }

  /** The rules of one statement. What `block` says of the blocks around them is left out. */
  rules(rules: readonly Rule[]): string[] {
    const [first] = rules;
    const isTable = first?.kind === 'row';
    return this.#phrases.inside(first && this.#phrases.blocks.of(first), () => [
      ...(first?.firstMatch === undefined ? [] : ['Only the first of these that applies counts.']),
      ...rules.map((rule) => [this.#rule(rule), ...(isTable ? [] : this.#notes(rule, rule))].join(' ')),
      ...(isTable ? this.#notes(first, this.#tables.get(first.table ?? '')) : []),
    ]);
  }

  #notes(rule: Rule, { because }: Pick<Rule, 'because'> = {}): string[] {
    const period = rule.kind !== 'define' && rule.inForce;
    const reason = because
      ?.map(({ text, value }) => (value ? `${text}[${this.#phrases.value(value)}]` : text))
      .join('');
    return [
      ...(period ? [`This is in force ${periodInWords(period)}.`] : []),
      ...this.#priority(rule),
      ...(reason === undefined ? [] : [`The reason given is “${reason}”`]),
    ];
  }

  #rule(rule: Rule): string {
    const { kind, conclusions, firstMatch, inForce } = rule;
    const conditions = this.#phrases.blocks.ownConditionsOf(rule);
    const among = (all: string[]) => (all.length > 1 ? all.map((words) => closed(words)) : all);
    const outcome = listed(among(conclusions.map((each) => this.#conclusion(each, rule)))) || 'nothing follows';
    if (kind === 'define')
      return inForce ? `${capitalised(periodInWords(inForce))}, ${outcome}.` : `${capitalised(outcome)}.`;
    if (kind === 'default') return `When no rule applies, ${outcome}.`;
    const sheet = this.#tables.get(rule.table ?? '')?.sheet;
    if (sheet) return `${capitalised(outcome)}.${sheet.firstMatch ? ' Only the first row that applies counts.' : ''}`;
    if (conditions.length === 0) return `${firstMatch === undefined ? 'In every case' : 'Otherwise'}, ${outcome}.`;
    const tests = among(conditions.map((test) => this.#phrases.condition(test)));
    return `If ${tests.join(' and ')}, then ${outcome}.`;
  }

  #conclusion(conclusion: Conclusion, rule: Rule): string {
    const { variable, action, value } = conclusion;
    const [name, words] = [
      this.#phrases.term(this.#phrases.blocks.targetIn(rule, variable)),
      this.#phrases.concluded(conclusion),
    ];
    if (value.kind === 'too early') return `${name} cannot be worked out`;
    if (action === 'add') return `${closed(words, / if | is |[,;]| for each /)} is added to ${name}`;
    return `${name} is ${this.#phrases.isTest(value) ? 'yes exactly when ' : ''}${words}`.replace(
      ' exactly when for ',
      ' exactly when, for ',
    );
  }

  #priority({ overrides }: Rule): string[] {
    const names = overrides.map((id) => `“${this.#labels.get(id) ?? id}”`);
    return names.length > 0 ? [`This goes before ${listed(names)}.`] : [];
  }
}
