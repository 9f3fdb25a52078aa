import type { Run } from '../../engine/evaluation/run.ts';
import { Phrases } from '../../engine/explain/phrases.ts';
import { valueAt } from '../../engine/facts/fact-paths.ts';
import { call, named, numeral } from '../../kb/build-expressions.ts';
import { allParts, pathOf } from '../../kb/expressions.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { CompiledKb, Expression } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { unlessThrown } from '../../util/catching.ts';
import { addIntervals, containsAll, type Intervals, intersection, without } from '../../util/intervals.ts';
import type { Encoding } from '../encoding/encoding.ts';
import { TooLarge } from '../encoding/expressions.ts';
import type { Sym } from '../encoding/symbolic.ts';
import type { Search } from '../examples/search.ts';
import { shortLists } from '../solver/solver.ts';
import { and, FALSE, not, or, partsOfAll, type Term, TRUE } from '../solver/terms.ts';
import { type Aspect, conditionOn, isLine, type Loop, type Region } from './aspect.ts';
import { AspectsInRules, cutAt } from './aspects-in-rules.ts';
import { compileCondition } from './compile-condition.ts';
import { GroupFormulas } from './formulas.ts';
import { conditionOf, type Group } from './group.ts';
import type { RulesInQuestion } from './readable-names.ts';
import { isIn, type Point, Sample } from './samples.ts';
import { ANYONE, type Trait } from './trait.ts';
import { Trials } from './trials.ts';
import { orderOfTotals } from './unseen-totals.ts';
import { contrastOf, regionAround } from './widening.ts';
import { groupInWords } from './words.ts';

/** A variable whose groups are sought, in one version of the rules or in two. */
export interface GroupQuestion extends Omit<RulesInQuestion, 'programs' | 'fields'> {
  /** The newer version first. */
  encodings: readonly Encoding[];
  /** Among the facts that a group has to hold for. */
  search: Search;
  /** The condition that those facts meet, if there is one. */
  scope?: Expression | undefined;
  /** How many items of a list the solver follows. */
  items: number;
  /** A run for each version. Undefined for facts that `search` leaves out. */
  replay(facts: JsonObject): Run[] | undefined;
}

/** One example on its way to a group. */
interface Widening {
  example: Point;
  loop: Loop | undefined;
  aspects: Aspect[];
  trait: Trait;
  /** Those who lack the trait, each with the aspects that tell it from the example. */
  exceptions: Map<Point, Set<Aspect>>;
  /** The conditions that hold no exception among short lists. */
  proved: Set<string>;
}

const MAX_LARGE_FACTS = 6;
/** What a named value or a calculation costs when it is given the chance to make a group wider. */
const FAVOURED = 0.9;
const ROUND_FIGURES = [-2, -1, 0, 1, 2, 3, 4, 5, 6].flatMap((power) => [1, 2, 5].map((digit) => `${digit}e${power}`));

/** Finds short conditions under which a variable is proved to have some trait. */
export class GroupFinder {
  readonly formulas: GroupFormulas;
  readonly #question: GroupQuestion;
  readonly #isOfItems: boolean;
  readonly #kb: CompiledKb;
  readonly #trials: Trials;
  #inRules: AspectsInRules | undefined;
  #phrases: Phrases | undefined;

  constructor(question: GroupQuestion) {
    const { variable, encodings, search } = question;
    const { program } = encodings[0] as Encoding;
    this.#question = question;
    this.#isOfItems = !!program.variable(variable).list;
    this.#kb = { ...program.kb, inputs: [...search.space.fields] };
    this.#trials = new Trials(variable, search, question.replay);
    this.formulas = new GroupFormulas(variable, encodings);
  }

  get #aspects(): AspectsInRules {
    const { encodings, search } = this.#question;
    const programs = encodings.map(({ program }) => program);
    this.#inRules ??= new AspectsInRules({ ...this.#question, programs, fields: search.space.fields });
    return this.#inRules;
  }

  /** The paths of the values that a group holds for in these runs: that of the case, or those of some items. */
  pathsIn({ region, loop }: Group, runs: readonly Run[]): string[] {
    const points = new Sample({}, runs, this.#question.variable).pointsFor(loop);
    return points.flatMap((point) => (isIn(region, point) && (!loop || point.places) ? point.path : []));
  }

  /** The group as a condition in the rule language, and in words. */
  describe(group: Group): { when: string; words: string } {
    this.#phrases ??= new Phrases(this.#kb);
    return { when: printExpression(conditionOf(group)), words: groupInWords(this.#phrases, group, this.#isOfItems) };
  }

  /** The list whose items bear most on the example. Null if the variable's own items cannot be written in a condition. */
  #loopFor(sample: Sample): Loop | undefined | null {
    const aspects = this.#aspects;
    const list = this.#question.encodings[0]?.program.dependencies.listOf(this.#question.variable);
    const loops = [...aspects.loops.all].filter(([, loop]) => aspects.canGoThrough(loop));
    if (list) return loops.find(([name]) => name === list.name)?.[1] ?? null;
    const weightOf = ({ chain }: Loop) => aspects.all.filter(({ loop }) => loop && chain.includes(loop)).length;
    return loops
      .map(([, loop]) => loop)
      .sort((a, b) => weightOf(b) - weightOf(a))
      .find((loop) => sample.pointsFor(loop)[0]?.places);
  }

  #groupOf(region: Region, loop: Loop | undefined): Group {
    const needsLoop = this.#isOfItems || [...region.keys()].some((aspect) => aspect.loop);
    return { region, loop: needsLoop ? loop : undefined, scope: this.#question.scope };
  }

  /** Asks the solver about one description after another, until one holds for short lists. */
  async #regionFor(
    { example, loop, aspects, trait, exceptions, proved }: Widening,
    costOf: (aspect: Aspect) => number,
  ): Promise<Region | undefined> {
    const { search } = this.#question;
    for (;;) {
      const region = regionAround(example, aspects, costOf, exceptions);
      if (!region || search.solver.isOutOfTime) return undefined;
      const group = this.#groupOf(region, loop);
      const key = printExpression(conditionOf(group));
      if (proved.has(key)) return region;
      const inside = (sample: Sample | undefined) =>
        sample?.pointsFor(loop).filter((point) => isIn(region, point)) ?? [];
      const isException = (sample: Sample | undefined) => inside(sample).some((point) => !point.has(trait));
      let last: Sample | undefined;
      const confirms = (facts: JsonObject) => {
        last = this.#trials.of(facts);
        return isException(last);
      };
      const result = await search.find(() => this.formulas.inside(group, trait, false), { confirms, isQuick: true });
      if (result.is === 'impossible') {
        proved.add(key);
        return region;
      }
      // Where the solver only approximates, its example need not be an exception, and yet nothing is proved of it.
      const found =
        last && result.is === 'found'
          ? inside(this.#trials.drawnTowards(example.sample.facts, last, isException)).filter(
              (point) => !point.has(trait),
            )
          : inside(last);
      if (found.length === 0) return undefined;
      for (const point of found) exceptions.set(point, contrastOf(example, point, aspects));
    }
  }

  /** True only if it is proved, for lists of any length. */
  async #isImpossible(claim: () => Term): Promise<boolean> {
    return (await this.#question.search.find(claim, { confirms: () => true })).is === 'impossible';
  }

  /** Whether it is proved that everyone in the group has the trait. With `isProvedIfShort`, only long lists are left. */
  async holdsThroughout(group: Group, trait: Trait, isProvedIfShort = false): Promise<boolean> {
    const isException = (point: Point) => isIn(group.region, point) && !point.has(trait);
    if (!group.bounds && this.#trials.pointsFor(group.loop).some(isException)) return false;
    const exception = unlessThrown(TooLarge, () => this.formulas.inside(group, trait, false));
    if (!exception) return false;
    const { solver, required } = this.#question.search;
    const short = shortLists(partsOfAll([exception, required]));
    const claim = and(exception, isProvedIfShort ? not(short) : TRUE);
    if (await this.#isImpossible(() => claim)) return true;
    const given = !group.bounds && unlessThrown(TooLarge, () => this.formulas.apartFromItems(group));
    const laws = given ? await orderOfTotals(exception, given, solver) : TRUE;
    return laws !== TRUE && this.#isImpossible(() => and(claim, laws));
  }

  /** Whether it is proved that everyone in the first is in the second. */
  isWithin(inner: Group, outer: Group): Promise<boolean> {
    const { formulas } = this;
    const isLonger = () =>
      inner.bounds ? FALSE : and(formulas.inside(inner, ANYONE), not(formulas.isInBounds(outer)));
    return this.#isImpossible(() => or(formulas.outside([outer], ANYONE, inner), isLonger()));
  }

  async #isWithinIfShort(inner: Group, outer: Group): Promise<boolean> {
    const claim = () => this.formulas.outside([outer], ANYONE, inner);
    return (await this.#question.search.find(claim, { confirms: () => true, isQuick: true })).is === 'impossible';
  }

  /** Leaves out the bands that nobody in the group is in, where that is plainer: "is 0" rather than "is at most 0". */
  async #trimmed(start: Region, loop: Loop | undefined): Promise<Region> {
    let region = start;
    // Facts alone do not limit each other.
    if (![...start.keys()].some(({ column }) => column.isComputed)) return start;
    for (const [aspect, bands] of start) {
      const { column } = aspect;
      const seen: Intervals = [];
      for (const point of this.#trials.pointsFor(loop))
        if (isIn(region, point)) addIntervals(seen, [point.bandOf(aspect), point.bandOf(aspect) + 1]);
      const withoutNone = column.type.optional ? intersection(bands, [0, column.examples.length - 1]) : bands;
      const lengthOf = (some: Intervals) => printExpression(conditionOn(aspect, some)).length;
      for (const kept of [seen, withoutNone]) {
        if (kept.length === 0 || !containsAll(kept, seen) || lengthOf(kept) >= lengthOf(bands)) continue;
        const rest = this.#groupOf(new Map(region).set(aspect, without(bands, kept)), loop);
        if (!(await this.#isImpossible(() => this.formulas.inside(rest, ANYONE)))) continue;
        region = new Map(region).set(aspect, kept);
        break;
      }
    }
    return region;
  }

  /** The same for lists as short as those that the solver follows one by one, if the example's are. */
  #bounded(group: Group, trait: Trait, { sample }: Point): Group | undefined {
    const { search, items } = this.#question;
    const exception = unlessThrown(TooLarge, () => this.formulas.inside(group, trait, false));
    const parts = partsOfAll(exception ? [exception, search.required] : []);
    const listsIn = (name: Expression, { body }: Sym): Expression[] => {
      if (body.kind === 'record')
        return [...body.fields].flatMap(([field, value]) => listsIn({ kind: 'field', of: name, name: field }, value));
      return body.kind === 'list' && [...partsOfAll([body.unseen])].some((part) => part.isShort && parts.has(part))
        ? [name]
        : [];
    };
    const lists = [...search.space.inputs].flatMap(([name, value]) => listsIn(named(name), value));
    const isShort = (list: Expression) => {
      const given = valueAt(sample.facts, pathOf(list) ?? []);
      return Array.isArray(given) && given.length <= items;
    };
    return lists.length > 0 && lists.every(isShort) && !this.#kb.functions.some(({ name }) => name === 'count')
      ? { ...group, bounds: { lists, items } }
      : undefined;
  }

  /** Whether the condition, once it is written out, still says what was proved. A function's body may not. */
  #isWritable(group: Group): boolean {
    const condition = conditionOf({ ...group, scope: undefined });
    if ([...group.region.keys()].every(({ column }) => !column.isComputed)) return true;
    const read = compileCondition(printExpression(condition), withItemFields(this.#kb));
    const marksIn = (test: Expression) =>
      String(
        allParts([test]).flatMap((part) =>
          part.kind === 'variable' || ('exact' in part && part.exact) ? part.kind : [],
        ),
      );
    return 'test' in read && marksIn(read.test.condition) === marksIn(condition);
  }

  async #finished(region: Region, { example, loop, trait }: Widening): Promise<Group | undefined> {
    const { solver } = this.#question.search;
    const trimmed = await solver.limitedTo(solver.secondsLeft / 8, () => this.#trimmed(region, loop));
    const group = this.#groupOf(trimmed, loop);
    if (!this.#isWritable(group)) return undefined;
    if (await solver.limitedTo(solver.secondsLeft / 3, () => this.holdsThroughout(group, trait, true))) return group;
    const bounded = this.#bounded(group, trait, example);
    return bounded && (await this.holdsThroughout(bounded, trait, true)) ? bounded : undefined;
  }

  async #around(example: Point, loop: Loop | undefined, aspects: Aspect[], trait: Trait): Promise<Group | undefined> {
    this.#trials.tryAround(example, loop, aspects);
    const lacking = this.#trials.pointsFor(loop).filter((point) => !point.has(trait));
    const exceptions = new Map(lacking.map((point) => [point, contrastOf(example, point, aspects)]));
    const widening = { example, loop, aspects, trait, exceptions, proved: new Set<string>() };
    const { solver } = this.#question.search;
    const attempt = async (costOf: (aspect: Aspect) => number) => {
      const region = await this.#regionFor(widening, costOf);
      return [region, region && (await this.#finished(region, widening))] as const;
    };
    const [region, group] = await solver.limitedTo(solver.secondsLeft * (loop ? 0.7 : 1), () =>
      attempt(({ cost }) => cost),
    );
    // What is too hard to prove of several items is often easy for a list of just one.
    const isLength = ({ subject }: Aspect) =>
      loop && printExpression(subject) === printExpression(call('count', loop.list));
    if (!region || !group) return loop && (await attempt((aspect) => (isLength(aspect) ? FAVOURED : aspect.cost)))[1];
    // Facts come first, but a named value or a calculation may say in one group what takes them many.
    const favouring = ({ cost, column }: Aspect) => (column.isComputed && cost < 3 ? FAVOURED + cost / 100 : cost);
    const other = await this.#regionFor(widening, favouring);
    if (!other || [...other.keys()].every((aspect) => region.has(aspect))) return group;
    const [own, rival] = [region, other].map((each) => this.#groupOf(each, loop)) as [Group, Group];
    const isWider = (await this.#isWithinIfShort(own, rival)) && !(await this.#isWithinIfShort(rival, own));
    const wider = isWider && (await this.#finished(other, widening));
    return wider && (group.bounds || !wider.bounds) ? wider : group;
  }

  /**
   * The widest short group around an example in which everyone is proved to have the trait. `path` says which value of
   * the variable has it. The group holds the example, or else the same facts with one large number, which it gives.
   */
  async groupAround(
    facts: JsonObject,
    path: string,
    trait: Trait,
    isNew: (facts: JsonObject) => boolean = () => true,
  ): Promise<{ group: Group; facts: JsonObject } | undefined> {
    const { solver } = this.#question.search;
    const sample = this.#trials.of(facts);
    const loop = sample ? this.#loopFor(sample) : null;
    if (!sample || loop === null) return undefined;
    const aspects = this.#aspects.all.filter((aspect) => !aspect.loop || loop?.chain.includes(aspect.loop));
    const examples = sample.pointsFor(loop).filter((point) => point.path === path && point.has(trait));
    for (const example of examples.slice(0, 2)) {
      const group = await this.#around(example, loop, aspects, trait);
      if (group) return { group, facts };
    }
    // Small amounts may be rounded away or fall under a limit, where all large ones have the trait.
    const [example] = examples;
    const numbers = aspects.filter(
      ({ column }) => !column.isComputed && isLine(column) && column.type.kind === 'number',
    );
    for (const aspect of example && numbers.length <= MAX_LARGE_FACTS ? numbers : []) {
      const finer = cutAt(
        aspect,
        ROUND_FIGURES.map((figure) => numeral(Number(figure))),
      );
      const large = this.#trials.withFact(example as Point, finer, finer.column.ends.length - 1);
      const point = large?.pointsFor(loop).find(({ places }) => String(places) === String(example?.places));
      if (!large || !point?.has(trait) || solver.isOutOfTime || !isNew(large.facts)) continue;
      const group = await this.#around(point, loop, aspects.with(aspects.indexOf(aspect), finer), trait);
      if (group) return { group, facts: large.facts };
    }
    return undefined;
  }
}
