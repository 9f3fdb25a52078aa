import type { PreparedVariable } from '../../engine/evaluation/prepared.ts';
import type { Program } from '../../engine/evaluation/program.ts';
import type { Stage } from '../../kb/dependencies.ts';
import { conjunctsOf } from '../../kb/expressions.ts';
import { type ItemCycle, itemCycleOf } from '../../kb/item-cycles.ts';
import type { Assertion, Expression, Rule } from '../../kb/model.ts';
import { cached } from '../../util/cache.ts';
import { summarise } from '../solver/summaries.ts';
import { allOf, anyOf, FALSE, isConstant, type Term, TRUE } from '../solver/terms.ts';
import { BlockEncoder } from './block-encoder.ts';
import { settleCycle } from './cycle.ts';
import { readsOf, variablesAffectedBy } from './dependents.ts';
import { differs, exactTextIn } from './equality.ts';
import { type EncodingScope, ExpressionEncoder } from './expressions.ts';
import { someUnlike } from './item-differences.ts';
import { testsItemsSingly } from './item-tests.ts';
import { openList, Subject, SymbolicItem } from './items.ts';
import type { RuleFormulas } from './rule-formulas.ts';
import { holdsRecords } from './same-items.ts';
import { type Lemmas, type ResolvedClaim, type Settled, type SymbolicClaim, settle, settleTotal } from './settle.ts';
import type { Spellings } from './spellings.ts';
import { firstGap, itemsOf, listIn, NO_GAP, NONE, type Sym, type SymbolicGap, termIn } from './symbolic.ts';
import { totalOver } from './totals.ts';
import { every, isNo, isYes } from './truth.ts';
import { gapAmong, gapIn } from './unseen.ts';

/** From this many rules for one variable, the solver is first given only their distinct results. */
const LONG_TABLE = 100;

interface Options extends Pick<EncodingScope, 'onOrdering'> {
  variantOf?: { original: Encoding; disabled: Rule | undefined; affected: ReadonlySet<string> };
  causes?: Map<object, Term>;
}

/** A knowledge base as formulas over its facts. A variable is encoded when it is first asked for. */
export class Encoding {
  readonly program: Program;
  readonly #given: ReadonlyMap<string, Sym>;
  /** The same, with items in the place of the records that blocks go through. */
  readonly #inputs: Map<string, Sym>;
  readonly #spellings: Spellings;
  readonly #options: Options;
  readonly #causes: Map<object, Term>;
  readonly #encoder: ExpressionEncoder;
  readonly #case = new Subject();
  readonly #encoded = new Set<string>();
  readonly #lemmas = new Map<string, Lemmas>();
  readonly #reusedFrom = new Map<string, Encoding>();
  readonly #inCycles = new Set<string>();
  readonly #blocks: BlockEncoder;

  /** `inputs` may also give a value to a variable of the whole case, whose rules are then not encoded. */
  constructor(program: Program, inputs: ReadonlyMap<string, Sym>, spellings: Spellings, options: Options = {}) {
    this.program = program;
    this.#given = inputs;
    this.#inputs = new Map(inputs);
    this.#spellings = spellings;
    this.#options = options;
    const { variantOf, onOrdering } = options;
    this.#causes = variantOf ? variantOf.original.#causes : (options.causes ?? new Map());
    this.#encoder = new ExpressionEncoder({
      read: (name) => this.#inputs.get(name) ?? this.settled(name).value,
      dependencies: program.dependencies,
      spellings,
      causes: this.#causes,
      onOrdering,
    });
    this.#blocks = new BlockEncoder({
      program,
      encoder: this.#encoder,
      spellings,
      disabled: variantOf?.disabled,
      originalOf: (rule) => this.#originalOf(rule),
      encode: (name) => {
        if (!this.#inCycles.has(name)) this.#encodeUpTo([name]);
      },
      conclude: (target, subject) => this.#conclude(target, subject),
    });
    for (const { list } of program.inputLists.map((each) => each.list))
      this.#inputs.set(list.holder, openList(list, this.#inputs.get(list.holder) ?? NONE, 1, this.#case, this.#blocks));
  }

  /**
   * The same rules and facts, with one rule and without it. Variables that do not depend on it share their formulas.
   * Neither uses a lemma that the other cannot, so whatever else is alike in them is one formula too.
   */
  withAndWithout(rule: Rule): [Encoding, Encoding] {
    const affected = variablesAffectedBy(this.program, [rule]);
    return [this.#variant(affected, undefined), this.#variant(affected, rule)];
  }

  #variant(affected: ReadonlySet<string>, disabled: Rule | undefined): Encoding {
    const variant = new Encoding(this.program, this.#given, this.#spellings, {
      variantOf: { original: this, disabled, affected },
    });
    if (this.program.dependencies.items)
      for (const [name, lemmas] of this.#lemmas) if (!affected.has(name)) variant.#lemmas.set(name, lemmas);
    return variant;
  }

  /** The same rules and lemmas, with formulas of its own. */
  over(inputs: ReadonlyMap<string, Sym>): Encoding {
    const other = new Encoding(this.program, inputs, this.#spellings, { causes: this.#causes });
    for (const [name, lemmas] of this.#lemmas) other.#lemmas.set(name, lemmas);
    return other;
  }

  /** Records what has been proved of a variable. Call it before any variable that reads this one is encoded. */
  addLemmas(name: string, lemmas: Lemmas): void {
    // The members of a cycle are encoded only together.
    if (this.#inCycles.has(name) || this.program.variable(name).holds.length > 0) return;
    this.#lemmas.set(name, { ...this.#lemmas.get(name), ...lemmas });
    this.#encoded.delete(name);
  }

  /** Uses another version's formula for a variable that is proved the same in both. Call it before any read. */
  reuseFrom(name: string, other: Encoding): void {
    if (!this.#involvesItems(name) && !other.#involvesItems(name)) this.#reusedFrom.set(name, other);
  }

  /** Each encoding has items of its own, so it cannot take from another what is for items or may hold one. */
  #involvesItems(name: string): boolean {
    const { list, variable, concluding } = this.program.variable(name);
    const isAddedByItems = concluding.some((part) => 'inside' in part);
    return !!this.program.dependencies.items && (!!list || isAddedByItems || holdsRecords(variable.type));
  }

  /** The other encoding that has this variable. */
  #sourceOf(name: string): Encoding | undefined {
    const { original, affected } = this.#options.variantOf ?? {};
    return this.#reusedFrom.get(name) ?? (affected?.has(name) || this.#involvesItems(name) ? undefined : original);
  }

  /** In order, so that encoding a chain of any length needs no recursion. */
  #encodeUpTo(names: Iterable<string>): void {
    const { dependencies, variables } = this.program;
    const isLeft = (name: string) =>
      variables.has(name) && !this.#encoded.has(name) && !this.#given.has(name) && !this.#sourceOf(name);
    const left = [...names].filter(isLeft);
    if (left.length > 0)
      for (const stage of dependencies.stages(left, isLeft))
        this.#encoder.attempt(stage.variables[0] ?? '', () => this.#encode(stage));
  }

  /** A variable of the whole case. For a field of items, this has only the `value` of `valuesOf`, and `conflict`. */
  settled(name: string): Settled {
    const source = this.#sourceOf(name);
    if (source) return source.settled(name);
    this.#encodeUpTo([name]);
    if (!this.program.variable(name).list) return this.#case.settled.get(name) as Settled;
    const conflict = this.someValue(name, (settled) => settled.conflict);
    return { value: this.valuesOf(name), claims: [], conflict, noRuleApplies: FALSE };
  }

  #settledFor(subject: Subject, name: string): Settled {
    return subject === this.#case ? this.settled(name) : (subject.settled.get(name) as Settled);
  }

  /** A variable of the whole case, or a list with a field's value for each item, nested as the items are. */
  valuesOf(name: string): Sym {
    this.#encodeUpTo([name]);
    return this.#case.map(this.program.variable(name).list, (subject) => this.#settledFor(subject, name).value);
  }

  /** Whether a variable of the whole case passes a test, or a field does for some item of a list of any length. */
  someValue(name: string, test: (settled: Settled, rules: RuleFormulas) => Term): Term {
    this.#encodeUpTo([name]);
    return this.#case.some(this.program.variable(name).list, (subject) =>
      test(this.#settledFor(subject, name), this.#blocks.rulesFor(subject)),
    );
  }

  /** The first gap, among those that `only` keeps, in a variable, in a field of any item, or in a list of those items. */
  gapAmongValues(name: string, only = (gap: SymbolicGap) => gap): SymbolicGap {
    this.#encodeUpTo([name]);
    const { list } = this.program.variable(name);
    const gapFor = (subject: Subject): SymbolicGap => {
      const group = subject.groupTowards(list);
      if (!group) return only(gapIn(this.#settledFor(subject, name).value));
      const items = listIn(group.map((item) => ({ ...NONE, ...gapFor(item) })));
      return firstGap([only(group.value), gapAmong(items, itemsOf(items))]);
    };
    return gapFor(this.#case);
  }

  /** Each item that is followed one by one. `present` holds where the item is there and the lists are short. */
  itemsOf(name: string): { positions: number[]; present: Term; settled: Settled }[] {
    this.#encodeUpTo([name]);
    return this.#case.itemsOf(this.program.variable(name).list).flatMap((subject) => {
      const chain = subject instanceof SymbolicItem ? subject.chain : [];
      if (chain.some(({ isTypical, isStandIn }) => isTypical || isStandIn)) return [];
      const present = allOf(chain.map((item) => item.group.has(item)));
      return { positions: chain.map(({ index }) => index + 1), present, settled: this.#settledFor(subject, name) };
    });
  }

  /**
   * Whether a variable, or the field of some item, has another value in another encoding of the same facts. Having no
   * answer counts as one thing, unless `test` tells them apart. Items are paired by position.
   */
  differsFrom(other: Encoding, name: string, test = (a: Settled, b: Settled) => differs(a.value, b.value)): Term {
    for (const encoding of [this, other]) encoding.#encodeUpTo([name]);
    return someUnlike(
      [this.#case, other.#case],
      [this.program.variable(name).list, other.program.variable(name).list],
      (a, b) => test(this.#settledFor(a, name), other.#settledFor(b, name)),
    );
  }

  #someSubjectOf(rule: Rule, test: (subject: Subject) => Term): Term {
    this.#encodeUpTo(rule.conclusions.map(({ variable }) => variable));
    return this.#case.some(this.program.dependencies.blocks.of(rule)?.itemList, test);
  }

  /** Whether a rule's own conditions hold, for the case or for some item. Not for the rules of a cycle. */
  holds(rule: Rule): Term {
    return this.#someSubjectOf(rule, (subject) => isYes(this.#blocks.rulesFor(subject).holds(rule)));
  }

  /** Whether what a rule says of any of its variables passes a test, for the case or for some item. */
  someClaim(rule: Rule, test: (claim: ResolvedClaim, settled: Settled, variable: string) => Term): Term {
    const names = [...new Set(rule.conclusions.map(({ variable }) => variable))];
    return this.#someSubjectOf(rule, (subject) =>
      anyOf(
        names.flatMap((name) => {
          const settled = this.#settledFor(subject, name);
          return settled.claims.flatMap((claim) => (claim.rule === rule ? test(claim, settled, name) : []));
        }),
      ),
    );
  }

  /** Whether a rule applies and is not overridden, for any of its variables and items; for a default, whether it is used. */
  fires(rule: Rule): Term {
    return this.someClaim(rule, ({ fires }) => fires);
  }

  /** Any expression over the inputs and the variables of the whole case. */
  encoded(expression: Expression): Sym {
    return this.#encoder.within(undefined, () => this.#encoder.value(expression));
  }

  /** Whether complete facts meet a `require`. For facts with unknowns in them, see `breaks`. */
  meets({ condition }: Assertion): Term {
    return allOf(
      conjunctsOf(condition).map((test) => {
        const holds = isYes(this.#encoder.within(undefined, () => this.#encoder.truth(test)));
        if (!isConstant(holds) && testsItemsSingly(this.program.kb, test)) holds.isOfEachItem = true;
        return holds;
      }),
    );
  }

  /** Whether a `require` is false, whatever the unknown facts turn out to be. */
  breaks({ condition }: Assertion): Term {
    return isNo(this.#encoder.within(undefined, () => this.#encoder.truth(condition)));
  }

  /** Whether complete facts meet every `require`. */
  get required(): Term {
    return allOf(this.program.kb.requirements?.map((requirement) => this.meets(requirement)) ?? []);
  }

  /** The formulas of the rule in the original, if the disabled rule cannot have changed them. */
  #originalOf(rule: Rule): RuleFormulas | undefined {
    const { original, affected } = this.#options.variantOf ?? {};
    if (!original || this.program.dependencies.items) return undefined;
    const isChanged = [...readsOf(this.program, rule)].some((name) => affected?.has(name));
    return isChanged ? undefined : original.#blocks.rulesFor(original.#case);
  }

  #encode({ variables, circular }: Stage): void {
    const [name = ''] = variables;
    const target = this.program.variable(name);
    if (circular) for (const member of variables) this.#inCycles.add(member);
    if (!circular) for (const subject of this.#case.itemsOf(target.list)) this.#conclude(target, subject);
    else if (target.list)
      this.#blocks.encodeCycle(itemCycleOf(variables, this.program.dependencies) as ItemCycle, this.#case);
    else {
      const supports = variables.flatMap((member) =>
        this.#conclusionsFor(member, this.#case).map((offer) => ({ ...offer, member })),
      );
      const settled = this.#encoder.within(undefined, () =>
        settleCycle(
          variables.map((member) => this.program.variable(member).variable),
          supports,
          this.#encoder,
          this.#spellings,
        ),
      );
      for (const [at, member] of variables.entries())
        this.#record(this.program.variable(member), this.#case, settled[at] as Settled);
    }
    for (const member of variables) this.#encoded.add(member);
  }

  /** Those of the rules that stand in a block over the subject's list, or for the whole case in none. */
  #conclusionsFor(name: string, subject: Subject) {
    const { rulesFor, blocks } = this.program.dependencies;
    const rules = (rulesFor.get(name) ?? []).filter((rule) => blocks.of(rule)?.itemList === subject.list);
    return this.#blocks.rulesFor(subject).conclusionsOf(rules, name);
  }

  #conclude(target: PreparedVariable, subject: Subject): void {
    const { variable, adds, hasOverrides } = target;
    const { name } = variable;
    const overrides = hasOverrides ? this.program.overrides : undefined;
    if (subject instanceof SymbolicItem && subject.isStandIn) {
      this.#record(target, subject, { value: subject.record, claims: [], conflict: FALSE, noRuleApplies: FALSE });
    } else if (adds) this.#record(target, subject, this.#total(target, subject));
    else {
      const rules = this.#blocks.rulesFor(subject);
      const concluded = this.#conclusionsFor(name, subject);
      const claims = rules.claimsOn(concluded.filter(({ rule }) => rule.kind !== 'default'));
      const [fallback] = rules.claimsOn(concluded.filter(({ rule }) => rule.kind === 'default'));
      const lemmas = this.#lemmas.get(name);
      const neverDisagree = !!lemmas?.neverDisagree || areOneFirstMatch(claims);
      const exact = exactTextIn(target.variable.type, this.#spellings);
      const settled = settle(claims, fallback, overrides, exact, { ...lemmas, neverDisagree });
      if (claims.length >= LONG_TABLE) summarise(termIn(settled.value));
      this.#record(target, subject, settled);
    }
  }

  #total({ variable, hasOverrides, concluding }: PreparedVariable, subject: Subject): Settled {
    const { name, type } = variable;
    const isList = type.kind === 'list';
    const totals = new Map<Subject, Settled>();
    const ownTotalOf = (adding: Subject) =>
      cached(totals, adding, () => {
        const claims = this.#blocks.rulesFor(adding).claimsOn(this.#conclusionsFor(name, adding));
        // While a list is unknown, nobody knows for how many items a rule applies, if any.
        const lacking = adding instanceof SymbolicItem && adding.isStandIn && { ...adding.record, value: TRUE };
        const all = lacking ? claims.map((claim) => ({ ...claim, applies: every([lacking, claim.applies]) })) : claims;
        const total = settleTotal(all, isList, hasOverrides ? this.program.overrides : undefined);
        if (adding !== subject) adding.settled.set(name, total);
        return total;
      });
    const own = ownTotalOf(subject);
    const total = concluding.some((part) => 'inside' in part)
      ? totalOver(subject, concluding, isList, ownTotalOf)
      : own.value;
    return { ...own, value: this.#encoder.fit(type, total, variable) };
  }

  #record({ variable, holds }: PreparedVariable, subject: Subject, settled: Settled): void {
    const isStandIn = subject instanceof SymbolicItem && subject.isStandIn;
    const { neverFails, neverNone } = (!isStandIn && this.#lemmas.get(variable.name)) || {};
    const known = { ...settled.value, ...(neverFails && NO_GAP), ...(neverNone && { none: FALSE }) };
    const value = holds.reduce((holder, { list }) => openList(list, holder, 1, subject, this.#blocks), known);
    subject.settled.set(variable.name, { ...settled, value });
  }
}

function areOneFirstMatch(claims: readonly SymbolicClaim[]): boolean {
  const group = claims[0]?.rule.firstMatch;
  return (
    group !== undefined && claims.every(({ rule }, at) => rule.firstMatch === group && rule !== claims[at - 1]?.rule)
  );
}
