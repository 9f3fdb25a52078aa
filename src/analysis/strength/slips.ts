/** Finds the slips of each statement: the rules as they would be after one small mistake. */
import type { Program } from '../../engine/evaluation/program.ts';
import { Phrases, periodInWords, ruleLabel } from '../../engine/explain/phrases.ts';
import type { LinkedBlock } from '../../kb/blocks.ts';
import { joined, operation, truth } from '../../kb/build-expressions.ts';
import { Dependencies } from '../../kb/dependencies.ts';
import {
  allParts,
  concludedBy,
  conjunctsOf,
  expressionsOf,
  filterAndKeysOf,
  isOperation,
  isTooEarly,
} from '../../kb/expressions.ts';
import type { Assertion, CompiledKb, Expression, Formula, Place, Rule, SortKey, Table } from '../../kb/model.ts';
import { printExpression, printName } from '../../kb/print.ts';
import { lookupIn } from '../../kb/sheets.ts';
import { structureFaults } from '../../kb/structure.ts';
import { labelOf } from '../../kb/text.ts';
import { constantOf } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { groupBy } from '../../util/collections.ts';
import { withDependencies } from '../encoding/dependents.ts';
import { datedLabel } from '../examples/rule-labels.ts';
import { type Edit, Edits, isTest, MAX_QUOTED, type Scale, spread, withReplaced } from './edits.ts';
import { SLIP_KINDS } from './report.ts';
import { rowOfSheet, withRowChanged } from './sheet-rows.ts';

export interface Statement {
  /** As it stands in a sentence: "rule “Refuse fraud”". */
  words: string;
  label: string;
  place: Place;
  /** Itself, if it is a rule, a row, a `define` or a `default`. */
  rule?: Rule;
  /** The rules whose meaning rests on it. */
  rules: Rule[];
  /** Whether it bears on which facts are refused. */
  isRequired?: boolean;
  isFunction?: true;
}

/** A case reaches a slip only if the engine evaluates `at`, and `when` is not false there. */
export interface Probe {
  at: Expression;
  when?: Expression | undefined;
}

export interface Slip extends Pick<Edit, 'kind' | 'instead' | 'situation' | 'side' | 'edge' | 'member'> {
  statement: Statement;
  lead: string;
  place: Place;
  /** The tests and values that it bears on, as they are written and as they would be. */
  parts: Expression[];
  /** Undefined if every case may reach it. */
  probes: Probe[] | undefined;
  /** For a row of a long sheet, into which the solver cannot see: a rule that holds wherever the row can matter. */
  near?: Rule;
  unless?: Slip | undefined;
  /** The inputs and variables on which its statement rests. */
  reads(): ReadonlySet<string>;
  /** The rules with this slip in them. */
  apply(): CompiledKb;
}

type Replacements = Map<object, object>;

/** Trying a slip takes as long as there are rules or rows, so the more there are, the fewer are tried. */
const rowsToTry = (size: number): number => Math.max(10, Math.floor(10_000 / size));

const SHEET_ROWS = 20;

const REMOVAL = { kind: 'removed', lead: (statement: string) => `${statement} were`, instead: 'removed' } as const;

/** Texts and items can be equal and still be told apart, so only tests and calculations are compared. */
function probeFor(at: Expression, replacement: Expression): Probe {
  const isCalculation =
    isOperation(at, '-', '*', '/') || (at.kind === 'call' && ['min', 'max', 'round'].includes(at.name));
  const isComparable = isTest(at) || isCalculation || replacement.kind === 'boolean';
  return { at, when: isComparable ? operation('!=', at, replacement) : undefined };
}

const whereItHolds = ({ conditions }: Rule): Probe[] | undefined =>
  conditions[0] && [{ at: conditions[0], when: joined('and', conditions) }];

export class Slips {
  /** The gravest first. */
  readonly all: Slip[] = [];
  /** The same, in the order in which cases are best made for them. */
  readonly inOrder: Slip[];
  /** What was only sampled. */
  readonly notes: string[] = [];
  readonly #removals = new Map<object, Slip>();
  readonly #reads = new Map<Statement, Set<string>>();
  readonly #kb: CompiledKb;
  readonly #program: Program;
  readonly #phrases: Phrases;
  readonly #scaleOf: (test: Expression, phrases: Phrases) => Scale;
  /** The rules of a cycle of the whole case. The engine does not evaluate their conditions as it does others. */
  readonly #inCycles: Set<Rule>;

  /** `program` is that of `kb`, in which no expression may stand in two places. */
  constructor(kb: CompiledKb, program: Program, scaleOf: (test: Expression, phrases: Phrases) => Scale) {
    const { dependencies } = program;
    this.#kb = kb;
    this.#program = program;
    this.#phrases = new Phrases(kb);
    this.#scaleOf = scaleOf;
    const cycles = dependencies.stages(program.variables.keys()).filter(({ circular }) => circular);
    const members = cycles.flatMap(({ variables }) => variables).filter((name) => !dependencies.listOf(name));
    this.#inCycles = new Set(members.flatMap((name) => dependencies.rulesFor.get(name) ?? []));

    for (const [name, rules] of groupBy(kb.rules, ({ table }) => table)) {
      const table = kb.tables.find((each) => each.name === name);
      if (table) this.#addTable(table, rules);
      else for (const rule of this.#sampled(rules, 'rules', 10 * rowsToTry(rules.length))) this.#addRule(rule);
    }
    for (const formula of kb.functions) this.#addFunction(formula);
    for (const block of dependencies.blocks.all) this.#addBlock(block);
    for (const requirement of kb.requirements ?? []) this.#addRequirement(requirement);
    // A case just inside one row is often just outside the next.
    const rankOf = ({ kind, edge }: Slip) => 2 * SLIP_KINDS.indexOf(kind) + Number(!!edge && !edge.isInside);
    this.inOrder = this.all.toSorted((a, b) => rankOf(a) - rankOf(b));
    this.all.sort((a, b) => SLIP_KINDS.indexOf(a.kind) - SLIP_KINDS.indexOf(b.kind));
  }

  removalOf(statement: Pick<Statement, 'rule'>): Slip | undefined {
    return this.#removals.get(statement.rule ?? statement);
  }

  #sampled<Item>(items: readonly Item[], what: string, most: number): Item[] {
    const some = spread(items, most);
    if (some.length < items.length)
      this.notes.push(`Slips were made in ${some.length} of the ${items.length} ${what}, evenly spread.`);
    return some;
  }

  #editsIn(inside: { block?: number | undefined } | LinkedBlock, collect: (edits: Edits) => void): Edit[] {
    const edits = new Edits(this.#phrases, (test) => this.#scaleOf(test, this.#phrases));
    const block = 'chain' in inside ? inside : this.#phrases.blocks.of(inside);
    this.#phrases.inside(block, () => collect(edits));
    return edits.all;
  }

  /** The rules with these replacements, which stand in `owners`. */
  #replacing(owners: readonly object[], replacements: Replacements): CompiledKb {
    const changed = new Set(owners);
    const copied = <T extends object>(all: T[]): T[] =>
      all.map((each) => (changed.has(each) ? withReplaced(each, replacements) : each));
    const { rules, functions, blocks, requirements } = this.#kb;
    return {
      ...this.#kb,
      rules: copied(rules),
      functions: copied(functions),
      ...(blocks && { blocks: copied(blocks) }),
      ...(requirements && { requirements: copied(requirements) }),
    };
  }

  #add(statement: Statement, edits: readonly Edit[], make: (edit: Edit) => Pick<Slip, 'apply' | 'probes' | 'near'>) {
    const isInCycle = statement.rules.some((rule) => this.#inCycles.has(rule));
    const made = new Map<Edit | undefined, Slip>();
    const all = () => (statement.isRequired ? this.#kb.inputs.map(({ name }) => name) : concludedBy(statement.rules));
    const reads = () => cached(this.#reads, statement, () => withDependencies(this.#program, all()));
    for (const edit of edits) {
      const { kind, instead, situation, side, edge, member, part, replacement } = edit;
      const [line] = allParts([part]).flatMap((each) => ('at' in each && each.at ? [each.at[0]] : []));
      const slip: Slip = {
        ...{ kind, instead, situation, side, edge, member, statement, ...make(edit) },
        lead: edit.lead(statement.words),
        place: line === undefined || kind === 'removed' ? statement.place : { ...statement.place, line },
        parts: [part, replacement],
        reads,
        unless: made.get(edit.unless),
      };
      if (isInCycle) {
        // Such as a `not` in a cycle, which the compiler would refuse.
        const slipped = slip.apply();
        if (structureFaults(slipped, new Dependencies(slipped)).length > 0) continue;
        slip.probes = undefined;
      }
      made.set(edit, slip);
      if (kind === 'removed') this.#removals.set(statement.rule ?? statement, slip);
      this.all.push(slip);
    }
  }

  /** `copies` are the lists of tests that other rules have because of the statement, and `own` is the one that was edited. */
  #addEdits(
    statement: Statement,
    owners: object[],
    edits: Edit[],
    own: Expression[] = [],
    copies: Expression[][] = [],
  ) {
    const [parts, others] = [allParts(own), copies.map(allParts)];
    this.#add(statement, edits, ({ part, replacement }) => {
      const places = [part, ...others.map((copy) => copy[parts.indexOf(part)] as Expression)];
      // A result that is written out is worked out before any case is run.
      const isFixed = statement.rule?.conclusions.some(({ value }) => value === part) && constantOf(part) !== undefined;
      return {
        probes: isFixed ? whereItHolds(statement.rule as Rule) : places.map((at) => probeFor(at, replacement)),
        apply: () => this.#replacing(owners, new Map(places.map((at) => [at, replacement]))),
      };
    });
  }

  #statementOf(rule: Rule): Statement {
    const table = this.#program.tableOf(rule);
    const [variable] = concludedBy([rule]).map((name) => labelOf(this.#program.variable(name).variable));
    const label =
      rule.kind === 'define' && !rule.inForce ? (rule.title ?? variable ?? '') : datedLabel(this.#program, rule);
    const period = rule.inForce
      ? ` ${periodInWords(rule.inForce.from ? { from: rule.inForce.from } : rule.inForce)}`
      : '';
    const words = {
      rule: `rule “${ruleLabel(rule)}”`,
      row: `row ${rule.id.split(' ').at(-1)} of table “${table?.title ?? labelOf(table ?? { name: '' })}”`,
      define: `the definition of “${rule.title ?? variable}”${period}`,
      default: `the default for “${variable}”`,
    }[rule.kind];
    return { words, label, place: rule.place, rule, rules: [rule] };
  }

  /** A rule without a title is known by its conditions, if they are short. */
  #removing(rule: Rule, own = this.#phrases.blocks.ownConditionsOf(rule)): Edit {
    const part = joined('and', own);
    const said = this.#phrases.inside(this.#phrases.blocks.of(rule), () => this.#phrases.condition(part));
    const isKnownBy = own.length > 0 && !rule.title && said.length <= MAX_QUOTED;
    return { ...REMOVAL, part, replacement: truth(false), ...(isKnownBy && { situation: said }) };
  }

  #ownEditsOf(rule: Rule, conditions = this.#phrases.blocks.ownConditionsOf(rule)): Edit[] {
    return this.#editsIn(rule, (edits) => {
      for (const test of conditions) edits.addTest(test);
      for (const { variable, value } of rule.conclusions)
        edits.addResult(value, this.#program.variable(variable).variable.type);
    });
  }

  #datesOf(rule: Rule): Expression[] {
    const start = this.#phrases.blocks.filtersOn(rule).length;
    return rule.conditions.slice(start, start + Object.keys(rule.inForce ?? {}).length);
  }

  #addDates(statement: Statement): void {
    const [own = [], ...copies] = statement.rules.map((rule) => this.#datesOf(rule));
    const edits = this.#editsIn({}, (all) => {
      for (const test of own) all.addTest(test);
    });
    this.#addEdits(statement, statement.rules, edits, own, copies);
  }

  #addRule(rule: Rule): void {
    if (isTooEarly(rule)) return;
    const statement = this.#statementOf(rule);
    // Without its `define`, a name would be an error.
    if (rule.kind !== 'define')
      this.#add(statement, [this.#removing(rule)], () => ({
        probes: whereItHolds(rule),
        apply: () => this.#replacing([rule], new Map([[rule.conditions, [...rule.conditions, truth(false)]]])),
      }));
    this.#addEdits(statement, [rule], this.#ownEditsOf(rule));
    if (rule.inForce && rule.kind === 'rule') this.#addDates(statement);
    if (rule.inForce?.from && rule.kind === 'define') this.#addStartOfValue(statement, rule);
  }

  /** Where a dated value starts late or is missing, the one before it goes on. */
  #addStartOfValue(statement: Statement, rule: Rule): void {
    const earlier = this.#kb.rules[this.#kb.rules.indexOf(rule) - 1] as Rule;
    const [start, end = truth(true)] = this.#datesOf(rule) as [Expression, Expression?];
    const earlierEnd = this.#datesOf(earlier).at(-1) as Expression;
    const moves = this.#editsIn({}, (edits) => edits.addLimits(start));
    // A start that is a day early only turns a failure into a value, and a case should not expect a failure.
    const edits = [{ ...this.#removing(rule), part: start }, ...moves.slice(isTooEarly(earlier) ? 1 : 0)];
    this.#add({ ...statement, rules: [earlier, rule] }, edits, ({ kind, replacement }) => {
      const newEnd = kind === 'removed' ? end : operation('not', replacement);
      const replacements = new Map([
        [start, replacement],
        [earlierEnd, newEnd],
      ]);
      return { probes: [probeFor(start, replacement)], apply: () => this.#replacing([earlier, rule], replacements) };
    });
  }

  #addTable(table: Table, rules: Rule[]): void {
    const label = table.title ?? labelOf(table);
    const [first] = rules as [Rule];
    const what = `rows of table “${label}”`;
    if (first.inForce) this.#addDates({ words: `table “${label}”`, label, place: table.place, rules });
    if (!table.sheet || !lookupIn(first)) {
      for (const rule of this.#sampled(rules, what, rowsToTry(rules.length))) this.#addRule(rule);
      return;
    }
    const { sheet } = table;
    for (const row of this.#sampled([...sheet.rowNumbers.keys()], what, SHEET_ROWS)) {
      const rule = rowOfSheet(first, sheet, row);
      const tests = rule.conditions.slice(first.conditions.length);
      const edits = [this.#removing(rule, tests), ...this.#ownEditsOf(rule, tests)];
      // A cell cannot say the opposite of every test.
      const possible = edits.filter(({ kind }) => kind !== 'flipped');
      this.#add({ ...this.#statementOf(rule), rules }, possible, ({ kind, part, replacement }) => {
        const slipped = kind === 'removed' ? undefined : withReplaced(rule, new Map([[part, replacement]]));
        const holds = joined('and', rule.conditions);
        const when = slipped && isTest(part) ? operation('!=', holds, joined('and', slipped.conditions)) : holds;
        return {
          probes: [{ at: first.conditions[0] as Expression, when }],
          near: { ...rule, conditions: [when] },
          apply: () => withRowChanged(this.#kb, first, row, slipped),
        };
      });
    }
  }

  #addFunction(formula: Formula): void {
    const { dependencies } = this.#program;
    const calls = (expressions: Expression[]) => dependencies.calledBy(expressions).includes(formula);
    const orderOf = (rule: Rule) => dependencies.blocks.of(rule)?.chain.flatMap(filterAndKeysOf) ?? [];
    const rules = this.#kb.rules.filter((rule) => calls([...expressionsOf(rule), ...orderOf(rule)]));
    const isRequired = calls(this.#kb.requirements?.map(({ condition }) => condition) ?? []);
    if (rules.length === 0 && !isRequired) return;
    const label = formula.title ?? labelOf(formula);
    const { place } = formula;
    const statement: Statement = { words: `function “${label}”`, label, place, rules, isRequired, isFunction: true };
    this.#addEdits(
      statement,
      [formula],
      this.#editsIn({}, (edits) => edits.addResult(formula.body)),
    );
  }

  #addBlock(block: LinkedBlock): void {
    const { blocks } = this.#program.dependencies;
    const { stored, where, order = [], place } = block;
    const rules = this.#kb.rules.filter((rule) => blocks.of(rule)?.chain.includes(block));
    const label = `for each ${printName(block.item)} in ${printExpression(block.list)}`;
    const statement = { words: `“${label}”`, label, place, rules };
    const tests = where ? conjunctsOf(where) : [];
    const start = blocks.filtersOn(block).length;
    const ofFilter = this.#editsIn(block, (edits) => {
      for (const test of tests) edits.addTest(test);
    });
    const copies = rules.map(({ conditions }) => conditions.slice(start, start + tests.length));
    this.#addEdits(statement, [stored, ...rules], ofFilter, tests, copies);
    for (const key of order) {
      let reversed: SortKey;
      const edits = this.#editsIn(block, (all) =>
        all.addOrder(key, (other) => {
          reversed = other;
          return { part: key.key, replacement: key.key };
        }),
      );
      this.#add(statement, edits, () => ({
        probes: [{ at: key.key }],
        apply: () => this.#replacing([stored], new Map([[key, reversed]])),
      }));
    }
  }

  #addRequirement(requirement: Assertion): void {
    const { title: label = '', place, condition } = requirement;
    const statement = { words: `the requirement “${label}”`, label, place, rules: [], isRequired: true };
    const removal = { ...REMOVAL, part: condition, replacement: truth(true) };
    const edits = this.#editsIn({}, (all) => all.addTest(condition, []));
    this.#addEdits(statement, [requirement], [removal, ...edits]);
  }
}
