import { child, childrenNamed, type Element } from '../../data/office/xml.ts';
import { NONE, named } from '../../kb/build-expressions.ts';
import { allParts } from '../../kb/expressions.ts';
import { type Conclusion, type Expression, type Formula, type Rule, TODAY, type Type } from '../../kb/model.ts';
import { freeName } from '../../language/editing/write-declarations.ts';
import { cached } from '../../util/cache.ts';
import { orError } from '../../util/catching.ts';
import { ticked } from '../../util/wording.ts';
import { asName, type Loss, NotCarried } from '../importing/imported.ts';
import { NO_SOURCE, type RulesToWrite } from '../writing/write-rules.ts';
import { Conversions } from './conversions.ts';
import { readTable, type SingleOutputTable } from './decision-table.ts';
import { allWithin, boxesIn, feelIn, logicIn, nameOf, textIn } from './elements.ts';
import { type DmnModel, Feel, type FeelScope } from './feel.ts';
import { type FeelNames, feelParser } from './feel-syntax.ts';
import { type FeelValue, fieldOf, ifThenElse, listValue, NULL, recordValue } from './feel-values.ts';
import { type InputFindings, Inputs } from './inputs.ts';
import { ANY, type DeclaredType, ItemDefinitions } from './item-definitions.ts';
import { KnowledgeModels } from './knowledge-models.ts';

const NO_SCOPE: FeelScope = new Map();
const NAMED = /^(decision|inputData|businessKnowledgeModel|variable|formalParameter|itemComponent|output|column)$/;
const LONGEST_CHAIN = 200;
const LOCAL_TIME =
  'rules have no such times, so it is taken as UTC; write the facts that it is compared with as UTC too';
const OVERLAP_RULE = {
  kind: 'rule',
  title: 'Rows match together that the hit policy keeps apart',
  about: 'That is an error in DMN even where the rows agree, so this rule makes it a conflict.',
} as const;

/** Tells the parser that any name may occur anywhere, also after a dot. Names are resolved during translation. */
function feelNamesOf(names: readonly string[]): FeelNames {
  const odd = names.filter((name) => !/^[\p{L}_][\p{L}\p{N}_]*$/u.test(name));
  const level = (inner: FeelNames): FeelNames => Object.fromEntries(names.map((name) => [name, inner]));
  return odd.length === 0 ? {} : level(level(level({})));
}

/** Turns decisions into rules, each when it is first needed. */
export class Decisions {
  readonly rules: Rule[] = [];
  readonly tables: RulesToWrite['tables'] = [];
  readonly functions: Formula[] = [];
  readonly losses: Loss[] = [];
  readonly notes = new Set<string>();
  readonly inputs: Inputs;
  /** The decision that each variable was made for. */
  readonly owners = new Map<string, string>();
  readonly elements: Map<string, Element>;
  readonly knowledge: Map<string, Element>;
  readonly calls: KnowledgeModels;
  /** The tables in which two rows may match against the hit policy. */
  readonly breakable = new Set<string>();
  /** For each untyped input, the declared type of a variable or parameter that it is passed to unchanged. */
  readonly suggested = new Map<string, Type>();
  readonly #language: string | undefined;
  readonly #types: ItemDefinitions;
  readonly #feel: Feel;
  readonly #conversions: Conversions;
  readonly #taken: Set<string>;
  readonly #results = new Map<string, FeelValue | NotCarried>();
  readonly #helpers = new Map<string, string>();
  /** The decisions and knowledge models that are being translated, the innermost last. */
  readonly #inProgress: string[] = [];
  readonly #note = (message: string): void => void this.notes.add(message);

  constructor(definitions: Element, findings: InputFindings | undefined) {
    const keyOf = (element: Element) => nameOf(element) || asName(element.attributes.id ?? element.name);
    const byName = (kind: string) => new Map(childrenNamed(definitions, kind).map((each) => [keyOf(each), each]));
    this.elements = byName('decision');
    this.knowledge = byName('businessKnowledgeModel');
    this.#language = definitions.attributes.expressionLanguage;
    const names = [...allWithin(definitions)].flatMap((each) => (NAMED.test(each.name) && nameOf(each)) || []);
    this.#taken = new Set([...this.elements.keys(), ...this.knowledge.keys(), ...byName('inputData').keys(), TODAY]);
    const note = this.#note;
    const parse = feelParser(feelNamesOf([...new Set(names)]));
    const model: DmnModel = {
      parse,
      define: (formula) => this.#helper(formula),
      onLocalTime: () => this.#recordLoss('time without a zone', LOCAL_TIME),
      isLostField: (name) => this.#types.lostFields.has(name),
      read: (name) => this.#read(name),
      invoke: (name, args) => this.calls.invoke(name, args),
    };
    this.#feel = new Feel(model, this.#taken);
    this.#types = new ItemDefinitions(definitions, this.#feel, this.losses);
    this.inputs = new Inputs(definitions, this.#types, this.#feel, findings, note);
    this.#conversions = new Conversions(this.#feel, {
      note,
      onUnknownType: (name) =>
        this.#recordLoss('declared type', `${ticked(name)} is not defined in this file, so nothing is held to it`),
      onUntyped: (value, declared) => {
        const type = declared.kind === 'list' ? declared.item : declared;
        if (value.kind === 'variable' && type.kind === 'plain')
          this.suggested.set(value.name, type === declared ? type.type : { kind: 'list', item: type.type });
      },
    });
    this.calls = new KnowledgeModels(this.knowledge, {
      types: this.#types,
      conversions: this.#conversions,
      taken: this.#taken,
      functions: this.functions,
      value: (logic, scope, given) => this.#value(logic, scope, given),
      within: (name, work) => this.#whileTranslating(name, work),
    });
  }

  /** The decision that is being translated. */
  get #owner(): string {
    return this.#inProgress.findLast((each) => this.elements.has(each)) ?? '';
  }

  /** Records the loss of a part of the current decision, whose other parts are still imported. */
  #recordLoss(part: string, reason: string): void {
    const element = `${part} in ${this.#owner ? ticked(this.#owner) : 'the allowed values'}`;
    if (!this.losses.some((loss) => loss.element === element && loss.reason === reason))
      this.losses.push({ element, reason });
  }

  #helper(formula: Formula): string {
    return cached(this.#helpers, formula.name, () => {
      const name = freeName(formula.name, this.#taken);
      this.functions.push({ ...formula, name });
      return name;
    });
  }

  #whileTranslating<T>(name: string, work: () => T): T {
    if (this.#inProgress.includes(name)) throw new NotCarried(`${ticked(name)} needs itself, which rules cannot`);
    if (this.#inProgress.length === LONGEST_CHAIN) throw new NotCarried('it lies at the end of too long a chain');
    this.#inProgress.push(name);
    try {
      return work();
    } finally {
      this.#inProgress.pop();
    }
  }

  /** Translates a decision, once. If it cannot be imported, every call throws the same `NotCarried`. */
  decide(name: string): FeelValue {
    const element = this.elements.get(name);
    const translate = () => {
      const logic = logicIn(element);
      if (!logic) throw new NotCarried('it has no decision logic');
      return this.#whileTranslating(name, () =>
        this.#variable(name, logic, NO_SCOPE, this.#types.declaredBy(child(element, 'variable'))),
      );
    };
    const result = cached(this.#results, name, () => orError(NotCarried, translate));
    if (result instanceof NotCarried) throw result;
    return result;
  }

  #dependency(name: string): FeelValue {
    try {
      return this.decide(name);
    } catch (error) {
      throw error instanceof NotCarried && !this.#inProgress.includes(name)
        ? new NotCarried(`it needs ${ticked(name)}, which was left out`)
        : error;
    }
  }

  /** Camunda reads a required decision by its id, or by the name of one of its output columns. */
  #aliased(name: string): FeelValue | undefined {
    const current = this.elements.get(this.#owner);
    const required = childrenNamed(current, 'informationRequirement').map((each) =>
      child(each, 'requiredDecision')?.attributes.href?.replace(/^.*#/, ''),
    );
    for (const [decision, element] of this.elements) {
      if (!required.includes(element.attributes.id)) continue;
      const columns = childrenNamed(child(element, 'decisionTable'), 'output').map(nameOf);
      if (columns.length > 1 && columns.includes(name)) return fieldOf(this.#dependency(decision), name);
      if ([element.attributes.id, nameOf(child(element, 'variable')), ...columns].includes(name))
        return this.#dependency(decision);
    }
    return undefined;
  }

  #read(name: string): FeelValue {
    if (this.elements.has(name)) return this.#dependency(name);
    if (this.knowledge.has(name)) throw new NotCarried(`it uses the function ${ticked(name)} as a value`);
    const aliased = this.inputs.isDeclared(name) ? undefined : this.#aliased(name);
    return aliased ?? { expression: named(name), type: this.inputs.use(name) };
  }

  #addRule(rule: Pick<Rule, 'id' | 'kind'> & Partial<Rule>, conclusion: Conclusion): void {
    this.rules.push({ ...NO_SOURCE, conditions: [], overrides: [], ...rule, conclusions: [conclusion] });
  }

  #add(kind: 'define' | 'default', variable: string, value: Expression): void {
    this.#addRule({ id: `${kind} ${variable}`, kind }, { variable, action: 'set', value });
  }

  /** Names a variable for an intermediate result of the current decision. */
  #intermediateName(wanted: string): string {
    const owner = this.#owner;
    // It is named after its owner, so that it cannot clash with an input that only a later decision reads.
    const name = freeName(wanted.startsWith(`${owner} `) ? wanted : `${owner} ${wanted}`, this.#taken);
    this.#taken.add(name);
    this.owners.set(name, owner);
    return name;
  }

  #table(
    name: string,
    { subjects, rows, isFirstMatch, otherwise, about, type, overlaps }: SingleOutputTable,
  ): FeelValue {
    const parts = [...subjects, ...rows.flatMap(({ conditions, value }) => [...conditions, value])];
    if (parts.some(readsLoopItem)) throw new NotCarried('a decision table cannot be consulted for each item of a list');
    this.tables.push({ ...NO_SOURCE, name, about, subjects });
    const firstMatch = isFirstMatch ? this.tables.length : undefined;
    for (const { conditions, ...conclusion } of rows) {
      this.#addRule({ id: name, kind: 'row', table: name, firstMatch, conditions }, { variable: name, ...conclusion });
    }
    if (overlaps?.canBreak) this.breakable.add(name);
    if (overlaps?.unnoticed) {
      this.#addRule(
        { ...OVERLAP_RULE, id: `${name}: overlap`, conditions: [overlaps.unnoticed] },
        { variable: name, action: 'set', value: NONE },
      );
    }
    if (otherwise) this.#add('default', name, otherwise);
    return { expression: named(name), type };
  }

  /** Makes `name` a variable with this logic and type. */
  #variable(name: string, logic: Element, scope: FeelScope, declared: DeclaredType): FeelValue {
    const title = ticked(name);
    const conversions = this.#conversions;
    let value: FeelValue;
    if (logic.name === 'decisionTable') {
      const context = { title, language: this.#language, declared, types: this.#types, conversions, note: this.#note };
      const grid = readTable(logic, this.#feel, scope, context);
      const resultOf = (hits: FeelValue) => conversions.converted(grid.result(hits), declared, title);
      const direct = { expression: named(name), type: grid.type };
      if (resultOf(direct) === direct) return this.#table(name, grid);
      value = resultOf(this.#table(this.#intermediateName(`${name} hits`), grid));
    } else value = conversions.converted(this.#value(logic, scope), declared, title);
    if (readsLoopItem(value.expression)) return value;
    this.#add('define', name, value.expression);
    return { ...value, expression: named(name) };
  }

  #context(context: Element, outer: FeelScope): FeelValue {
    const scope = new Map(outer);
    const entries: [string, FeelValue][] = [];
    for (const entry of childrenNamed(context, 'contextEntry')) {
      const [variable, logic] = [child(entry, 'variable'), logicIn(entry)];
      const name = nameOf(variable);
      if (!name) return this.#value(logic, scope);
      scope.set(
        name,
        logic ? this.#variable(this.#intermediateName(name), logic, scope, this.#types.declaredBy(variable)) : NULL,
      );
      entries.push([name, scope.get(name) as FeelValue]);
    }
    return recordValue(entries);
  }

  /** Translates a boxed expression. `given` is the type of its destination, which may rank a table's results. */
  #value(logic: Element | undefined, scope: FeelScope, given = ANY): FeelValue {
    const within = this.#inProgress.at(-1) ?? '';
    if (logic?.name === 'decisionTable')
      return this.#variable(this.#intermediateName(this.knowledge.has(within) ? within : 'table'), logic, scope, given);
    const declared = this.#types.declaredBy(logic);
    const value = this.#translateBox(logic, scope);
    // Editors give a relation, and a list, the type of either one item or the whole.
    const isOfItems = /^(relation|list)$/.test(logic?.name ?? '') && declared.kind !== 'list';
    const wanted: DeclaredType = isOfItems ? { ...ANY, kind: 'list', item: declared } : declared;
    return this.#conversions.converted(value, wanted, ticked(within));
  }

  #translateBox(logic: Element | undefined, scope: FeelScope): FeelValue {
    const inner = (element: Element | undefined) => this.#value(element, scope);
    switch (logic?.name) {
      case undefined:
        return NULL;
      case 'literalExpression':
        return this.#feel.expression(feelIn(logic, this.#language), scope);
      case 'context':
        return this.#context(logic, scope);
      case 'list':
        return listValue(boxesIn(logic).map(inner));
      case 'relation': {
        const cellIn = (row: Element, column: Element, at: number): [string, FeelValue] => {
          const [name, value] = [nameOf(column), inner(boxesIn(row)[at])];
          return [
            name,
            this.#conversions.converted(value, this.#types.declaredBy(column), `the column ${ticked(name)}`),
          ];
        };
        const columns = childrenNamed(logic, 'column');
        return listValue(
          childrenNamed(logic, 'row').map((row) => recordValue(columns.map((column, at) => cellIn(row, column, at)))),
        );
      }
      case 'conditional': {
        const part = (name: string) => inner(logicIn(child(logic, name)));
        return ifThenElse(part('if'), part('then'), part('else'));
      }
      case 'invocation': {
        const name = asName(textIn(logicIn(logic)));
        const bindings = childrenNamed(logic, 'binding');
        const args = () => new Map(bindings.map((each) => [nameOf(child(each, 'parameter')), inner(logicIn(each))]));
        const result = this.calls.invoke(name, args);
        if (!result) throw new NotCarried(`it invokes ${ticked(name)}, which is not a knowledge model of this file`);
        return result;
      }
      default:
        throw new NotCarried(`rules have nothing like a boxed ${logic?.name}`);
    }
  }
}

/** Whether it reads the item of a loop that lies outside it, and so cannot stand by itself. */
function readsLoopItem(expression: Expression): boolean {
  const parts = allParts([expression]);
  const bound = new Set(parts.flatMap((part) => (part.kind === 'each' ? part.item : [])));
  return parts.some((part) => part.kind === 'local' && !bound.has(part.name));
}
