import type { Program } from '../../engine/evaluation/program.ts';
import { call } from '../../kb/build-expressions.ts';
import { itemAskedAbout } from '../../kb/built-ins.ts';
import { allParts } from '../../kb/expressions.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import type { Expression, ExpressionOf, Field, Rule } from '../../kb/model.ts';
import { ownNameOf } from '../../kb/text.ts';
import { fieldsOf, itemOrSelf } from '../../kb/types.ts';
import { uniqueBy } from '../../util/collections.ts';
import { withDependencies } from '../encoding/dependents.ts';
import type { Loop } from './aspect.ts';

export interface RulesInQuestion {
  variable: string;
  /** The facts that groups range over. */
  fields: readonly Field[];
  /** One version of the rules, or the newer and the older. Each has the variable. */
  programs: readonly Program[];
  /** Whether a group may be described by this variable. */
  mayName(variable: string): boolean;
  /** Whether this is one of the rules that have changed, or that are at fault. */
  isSuspect(rule: Rule): boolean;
}

const fieldNamesIn = (fields: readonly Field[]): string[] =>
  fields.flatMap(({ name, type }) => [name, ...fieldNamesIn(fieldsOf(itemOrSelf(type)))]);

/** What the condition of a group may read, in each version of the rules. */
export class ReadableNames {
  /** The facts and the variables that may be named, with the fields that rules conclude for their items. */
  readonly fields: Map<string, Field>;
  /** For each version, the inputs and variables that the variable depends on. */
  readonly upstream: Set<string>[];
  readonly #question: RulesInQuestion;
  /** For each version, the fields that a description cannot read in it. */
  readonly #hidden: Set<string>[];

  constructor(question: RulesInQuestion) {
    const { variable, fields, programs, mayName } = question;
    const variables = programs.toReversed().flatMap(({ kb }) => kb.variables);
    const nameable = uniqueBy(variables, ({ name }) => name).filter(({ name }) => mayName(name));
    this.#question = question;
    this.fields = new Map(
      withItemFields({ inputs: [...fields], variables: nameable }).map((each) => [each.name, each]),
    );
    this.upstream = programs.map((program) => withDependencies(program, [variable]));
    this.#hidden = programs.map(({ kb }, at) => {
      const own = new Set(fieldNamesIn(kb.inputs));
      const isRead = (name: string) => name !== variable && this.upstream[at]?.has(name) && mayName(name);
      const concluded = variables.filter(({ name, list }) => list && !isRead(name)).map(ownNameOf);
      return new Set([...fieldNamesIn(fields).filter((name) => !own.has(name)), ...concluded]);
    });
  }

  isOwnFunction({ name }: ExpressionOf<'call'>): boolean {
    return this.#question.programs.some(({ dependencies }) => dependencies.functions.has(name));
  }

  /** It looks at this part alone, and not inside it. */
  canRead(part: Expression, version: number): boolean {
    const { variable, programs } = this.#question;
    if (part.kind === 'field') return !this.#hidden[version]?.has(part.name);
    if (part.kind === 'call') return !this.isOwnFunction(part) && itemAskedAbout(part, new Map()) === undefined;
    if (part.kind !== 'variable') return part.kind !== 'lookup' && part.kind !== 'too early';
    const isConcluded = programs[version]?.variables.has(part.name);
    if (isConcluded ? !this.#question.mayName(part.name) : programs.some(({ variables }) => variables.has(part.name)))
      return false;
    return part.name !== variable && this.fields.has(part.name) && !!this.upstream[version]?.has(part.name);
  }

  /** Whether lists can be gone through in a condition at all, and this one in the newer version. */
  canGoThrough({ chain }: Loop): boolean {
    const calls = chain.flatMap(({ list }) => [call('any', list), call('count', list)]);
    return allParts(calls).every((part) => this.canRead(part, 0));
  }
}
