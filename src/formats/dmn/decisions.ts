import { child, childrenNamed, type Element } from '../../data/office/xml.ts';
import { NONE, named } from '../../kb/build-expressions.ts';
import { walk } from '../../kb/expressions.ts';
import { type Expression, type Formula, type Rule, TODAY, type Type } from '../../kb/model.ts';
import { freeName } from '../../language/editing/write-declarations.ts';
import { ticked } from '../../util/wording.ts';
import { asName, type Loss, NotCarried } from '../importing/imported.ts';
import { type RulesToWrite, UNDESCRIBED } from '../writing/write-rules.ts';
import { Conversions } from './conversions.ts';
import { readTable, type SingleOutputTable } from './decision-table.ts';
import { allWithin, feelIn, logicIn, nameOf, textIn } from './elements.ts';
import { Feel, type FeelScope } from './feel.ts';
import { type FeelNames, feelParser } from './feel-syntax.ts';
import { type InputFindings, Inputs } from './inputs.ts';
import { ANY, type DeclaredType, ItemDefinitions } from './item-definitions.ts';
import { KnowledgeModels } from './knowledge-models.ts';
import { chosen, fieldOf, listWith, NULL, recordOf, type Shaped } from './shapes.ts';

const NO_SCOPE: FeelScope = new Map();
const NAMED = /^(decision|inputData|businessKnowledgeModel|variable|formalParameter|itemComponent|output|column)$/;
const LONGEST_CHAIN = 200;

/** Any name may stand anywhere, also after a dot. What it means is settled later. */
function vocabularyOf(names: readonly string[]): FeelNames {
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
  /** For an input without a type, the declared type of something that it is passed to as it is. */
  readonly suggested = new Map<string, Type>();
  readonly #language: string | undefined;
  readonly #types: ItemDefinitions;
  readonly #feel: Feel;
  readonly #conversions: Conversions;
  readonly #taken: Set<string>;
  readonly #made = new Map<string, Shaped | NotCarried>();
  readonly #helpers = new Map<string, string>();
  /** The decisions and knowledge models that are being translated, the innermost last. */
  readonly #open: string[] = [];

  constructor(definitions: Element, findings: InputFindings | undefined) {
    const byName = (kind: string) =>
      new Map(
        childrenNamed(definitions, kind).map((element) => [
          nameOf(element) || asName(element.attributes.id ?? kind),
          element,
        ]),
      );
    this.elements = byName('decision');
    this.knowledge = byName('businessKnowledgeModel');
    this.#language = definitions.attributes.expressionLanguage;
    const names = [...new Set([...allWithin(definitions)].filter(({ name }) => NAMED.test(name)).map(nameOf))].filter(
      Boolean,
    );
    this.#taken = new Set([...this.elements.keys(), ...this.knowledge.keys(), ...byName('inputData').keys(), TODAY]);
    const note = (remark: string) => void this.notes.add(remark);
    const parse = feelParser(vocabularyOf(names));
    this.#feel = new Feel(
      {
        parse,
        define: (formula) => this.#helper(formula),
        onLocalTime: () =>
          this.#lose(
            'time without a zone',
            'rules have no such times, so it is taken as UTC; write the facts that it is compared with as UTC too',
          ),
        isLostField: (name) => this.#types.lostFields.has(name),
        read: (name) => this.#read(name),
        invoke: (name, args) => this.calls.invoke(name, args),
      },
      this.#taken,
    );
    this.#types = new ItemDefinitions(definitions, this.#feel, this.losses);
    this.inputs = new Inputs(definitions, this.#types, this.#feel, findings, note);
    this.#conversions = new Conversions(this.#feel, {
      note,
      onUnknownType: (name) =>
        this.#lose('declared type', `${ticked(name)} is not defined in this file, so nothing is held to it`),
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
      within: (name, work) => this.#within(name, work),
    });
  }

  /** The decision in hand. */
  get #owner(): string {
    return this.#open.findLast((each) => this.elements.has(each)) ?? '';
  }

  /** For a part of the decision in hand, without which the rest is still of use. */
  #lose(part: string, reason: string): void {
    const element = `${part} in ${this.#owner ? ticked(this.#owner) : 'the allowed values'}`;
    if (!this.losses.some((loss) => loss.element === element && loss.reason === reason))
      this.losses.push({ element, reason });
  }

  #helper(formula: Formula): string {
    if (!this.#helpers.has(formula.name)) {
      const name = freeName(formula.name, this.#taken);
      this.#helpers.set(formula.name, name);
      this.functions.push({ ...formula, name });
    }
    return this.#helpers.get(formula.name) as string;
  }

  #within<T>(name: string, work: () => T): T {
    if (this.#open.includes(name)) throw new NotCarried(`${ticked(name)} needs itself, which rules cannot`);
    if (this.#open.length === LONGEST_CHAIN) throw new NotCarried('it lies at the end of too long a chain');
    this.#open.push(name);
    try {
      return work();
    } finally {
      this.#open.pop();
    }
  }

  /** Throws `NotCarried`, the same each time. */
  decide(name: string): Shaped {
    if (!this.#made.has(name)) {
      try {
        const logic = logicIn(this.elements.get(name));
        if (!logic) throw new NotCarried('it has no decision logic');
        this.#made.set(
          name,
          this.#within(name, () =>
            this.#variable(name, logic, NO_SCOPE, this.#types.declaredBy(child(this.elements.get(name), 'variable'))),
          ),
        );
      } catch (error) {
        if (!(error instanceof NotCarried)) throw error;
        this.#made.set(name, error);
      }
    }
    const made = this.#made.get(name) as Shaped | NotCarried;
    if (made instanceof NotCarried) throw made;
    return made;
  }

  #needing(name: string): Shaped {
    try {
      return this.decide(name);
    } catch (error) {
      throw error instanceof NotCarried && !this.#open.includes(name)
        ? new NotCarried(`it needs ${ticked(name)}, which was left out`)
        : error;
    }
  }

  /** Camunda reads a required decision by its id, or by the name of one of its output columns. */
  #aliased(name: string): Shaped | undefined {
    const current = this.elements.get(this.#owner);
    const required = childrenNamed(current, 'informationRequirement').map((each) =>
      child(each, 'requiredDecision')?.attributes.href?.replace(/^.*#/, ''),
    );
    for (const [decision, element] of this.elements) {
      if (!required.includes(element.attributes.id)) continue;
      const columns = childrenNamed(child(element, 'decisionTable'), 'output').map(nameOf);
      if (columns.length > 1 && columns.includes(name)) return fieldOf(this.#needing(decision), name);
      if ([element.attributes.id, nameOf(child(element, 'variable')), ...columns].includes(name))
        return this.#needing(decision);
    }
    return undefined;
  }

  #read(name: string): Shaped {
    if (this.elements.has(name)) return this.#needing(name);
    if (this.knowledge.has(name)) throw new NotCarried(`it uses the function ${ticked(name)} as a value`);
    const aliased = this.inputs.isDeclared(name) ? undefined : this.#aliased(name);
    return aliased ?? { expression: named(name), type: this.inputs.use(name) };
  }

  #add(kind: Rule['kind'], variable: string, value: Expression): void {
    this.rules.push({
      ...UNDESCRIBED,
      id: `${kind} ${variable}`,
      kind,
      conditions: [],
      conclusions: [{ variable, action: 'set', value }],
      overrides: [],
    });
  }

  /** A variable for a step on the way to the decision in hand. */
  #step(wanted: string): string {
    const owner = this.#owner;
    // It is named after its owner, so that it cannot clash with an input that only a later decision reads.
    const name = freeName(wanted.startsWith(`${owner} `) ? wanted : `${owner} ${wanted}`, this.#taken);
    this.#taken.add(name);
    this.owners.set(name, owner);
    return name;
  }

  #table(name: string, { subjects, rows, isFirstMatch, otherwise, about, type, overlaps }: SingleOutputTable): Shaped {
    const parts = [...subjects, ...rows.flatMap(({ conditions, value }) => [...conditions, value])];
    if (parts.some(readsAnItem)) throw new NotCarried('a decision table cannot be consulted for each item of a list');
    this.tables.push({ ...UNDESCRIBED, name, about, subjects });
    const firstMatch = isFirstMatch ? this.tables.length : undefined;
    for (const { conditions, ...conclusion } of rows) {
      this.rules.push({
        ...UNDESCRIBED,
        id: name,
        kind: 'row',
        table: name,
        firstMatch,
        conditions,
        conclusions: [{ variable: name, ...conclusion }],
        overrides: [],
      });
    }
    if (overlaps?.canBreak) this.breakable.add(name);
    if (overlaps?.unnoticed) {
      this.rules.push({
        ...UNDESCRIBED,
        id: `${name}: overlap`,
        kind: 'rule',
        title: 'Rows match together that the hit policy keeps apart',
        about: 'That is an error in DMN even where the rows agree, so this rule makes it a conflict.',
        conditions: [overlaps.unnoticed],
        conclusions: [{ variable: name, action: 'set', value: NONE }],
        overrides: [],
      });
    }
    if (otherwise) this.#add('default', name, otherwise);
    return { expression: named(name), type };
  }

  /** Makes `name` a variable with this logic and type. */
  #variable(name: string, logic: Element, scope: FeelScope, declared: DeclaredType): Shaped {
    const title = ticked(name);
    const conversions = this.#conversions;
    let value: Shaped;
    if (logic.name === 'decisionTable') {
      const note = (remark: string) => void this.notes.add(remark);
      const setting = { title, language: this.#language, declared, types: this.#types, conversions, note };
      const grid = readTable(logic, this.#feel, scope, setting);
      const resultOf = (hits: Shaped) => conversions.converted(grid.result(hits), declared, title);
      const direct = { expression: named(name), type: grid.type };
      if (resultOf(direct) === direct) return this.#table(name, grid);
      value = resultOf(this.#table(this.#step(`${name} hits`), grid));
    } else value = conversions.converted(this.#value(logic, scope), declared, title);
    if (readsAnItem(value.expression)) return value;
    this.#add('define', name, value.expression);
    return { ...value, expression: named(name) };
  }

  #context(context: Element, outer: FeelScope): Shaped {
    const scope = new Map(outer);
    const entries: [string, Shaped][] = [];
    for (const entry of childrenNamed(context, 'contextEntry')) {
      const [variable, logic] = [child(entry, 'variable'), logicIn(entry)];
      const name = nameOf(variable);
      if (!name) return this.#value(logic, scope);
      scope.set(name, logic ? this.#variable(this.#step(name), logic, scope, this.#types.declaredBy(variable)) : NULL);
      entries.push([name, scope.get(name) as Shaped]);
    }
    return recordOf(entries);
  }

  /** Any box may declare a type of its own. `given` is the type of what it is given to, which may rank a table's results. */
  #value(logic: Element | undefined, scope: FeelScope, given = ANY): Shaped {
    const within = this.#open.at(-1) ?? '';
    if (logic?.name === 'decisionTable')
      return this.#variable(this.#step(this.knowledge.has(within) ? within : 'table'), logic, scope, given);
    const declared = this.#types.declaredBy(logic);
    const value = this.#unconverted(logic, scope);
    // Editors give a relation, and a list, the type of either one item or the whole.
    const isOfItems = /^(relation|list)$/.test(logic?.name ?? '') && declared.kind !== 'list';
    return this.#conversions.converted(
      value,
      isOfItems ? { ...ANY, kind: 'list', item: declared } : declared,
      ticked(within),
    );
  }

  #unconverted(logic: Element | undefined, scope: FeelScope): Shaped {
    const inner = (element: Element | undefined) => this.#value(element, scope);
    switch (logic?.name) {
      case undefined:
        return NULL;
      case 'literalExpression':
        return this.#feel.expression(feelIn(logic, this.#language), scope);
      case 'context':
        return this.#context(logic, scope);
      case 'list':
        return listWith(boxesIn(logic).map(inner));
      case 'relation': {
        const cellIn = (row: Element, column: Element, at: number): [string, Shaped] => [
          nameOf(column),
          this.#conversions.converted(
            inner(boxesIn(row)[at]),
            this.#types.declaredBy(column),
            `the column ${ticked(nameOf(column))}`,
          ),
        ];
        const columns = childrenNamed(logic, 'column');
        return listWith(
          childrenNamed(logic, 'row').map((row) => recordOf(columns.map((column, at) => cellIn(row, column, at)))),
        );
      }
      case 'conditional':
        return chosen(
          ...(['if', 'then', 'else'].map((part) => inner(logicIn(child(logic, part)))) as [Shaped, Shaped, Shaped]),
        );
      case 'invocation': {
        const name = asName(textIn(logicIn(logic)));
        const args = () =>
          new Map(
            childrenNamed(logic, 'binding').map((binding) => [
              nameOf(child(binding, 'parameter')),
              inner(logicIn(binding)),
            ]),
          );
        const result = this.calls.invoke(name, args);
        if (!result) throw new NotCarried(`it invokes ${ticked(name)}, which is not a knowledge model of this file`);
        return result;
      }
      default:
        throw new NotCarried(`rules have nothing like a boxed ${logic?.name}`);
    }
  }
}

const boxesIn = (element: Element): Element[] =>
  element.children.filter((each) => logicIn({ ...element, children: [each] }));

/** Whether it reads the item of a loop that lies outside it, and so cannot stand by itself. */
function readsAnItem(expression: Expression): boolean {
  const [bound, read] = [new Set<string>(), new Set<string>()];
  walk(expression, (part) =>
    part.kind === 'each' ? bound.add(part.item) : part.kind === 'local' && read.add(part.name),
  );
  return [...read].some((name) => !bound.has(name));
}
