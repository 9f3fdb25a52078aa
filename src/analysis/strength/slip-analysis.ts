import { type Case, expectsSomething } from '../../cases/case.ts';
import type { RunnerOptions } from '../../cases/runner.ts';
import { RequirementError } from '../../engine/evaluation/requirements.ts';
import type { Run, SettledValue } from '../../engine/evaluation/run.ts';
import type { Phrases } from '../../engine/explain/phrases.ts';
import { truth } from '../../kb/build-expressions.ts';
import { limitsIn, withSubjectsFirst } from '../../kb/comparisons.ts';
import { HornbookError } from '../../kb/errors.ts';
import { type JsonObject, setEntry } from '../../kb/json.ts';
import { type CompiledKb, type Expression, type Rule, TODAY } from '../../kb/model.ts';
import { lookupIn } from '../../kb/sheets.ts';
import { toJson } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { orError, unlessThrown } from '../../util/catching.ts';
import { groupBy, uniqueBy } from '../../util/collections.ts';
import { withDependencies } from '../encoding/dependents.ts';
import type { Encoding } from '../encoding/encoding.ts';
import { TooLarge } from '../encoding/expressions.ts';
import type { Scalar } from '../encoding/symbolic.ts';
import type { AnalysisContext } from '../examples/context.ts';
import { partsOfFacts } from '../examples/fact-parts.ts';
import { type Claim, KbAnalysis } from '../examples/kb-analysis.ts';
import { replay } from '../examples/replay.ts';
import type { ExampleCriteria, SearchResult } from '../examples/search.ts';
import { withShortSheetsExpanded } from '../examples/short-sheets.ts';
import { and, anyOf, not, type Term, TRUE } from '../solver/terms.ts';
import { type Scale, spread } from './edits.ts';
import { type Guard, Guards } from './guards.ts';
import { Guesses } from './guesses.ts';
import { type Slip, Slips } from './slips.ts';
import { typicalFacts } from './typical-facts.ts';

/** A case that was made to show a slip. */
export type MadeGuard = Guard & { slip: Slip };

/** How many cases are watched at a time, so that memory does not grow with their number. */
const BATCH = 500;
/** The first few cases notice most slips, for which the others need then not be watched. */
const FIRST_BATCH = 20;
const CASES_TO_IMITATE = 100;
const CASES_TO_VARY = 4;
const ITEMS_OF_START = 3;

/** The same rules, with a rule for each row of a short sheet, and a condition to watch on a long one. */
function prepared(written: CompiledKb): CompiledKb {
  const kb = withShortSheetsExpanded(written);
  const watchable = (rule: Rule) =>
    lookupIn(rule) ? { ...rule, conditions: [...rule.conditions, truth(true)] } : rule;
  // This copies each expression, too. The step beside a limit depends on its subject, which `onOrdering` takes to be on the left.
  return { ...withSubjectsFirst({ ...kb, tables: [], rules: kb.rules.map(watchable) }), tables: kb.tables };
}

/** The slips of a knowledge base: which cases notice each, and on what facts it shows. */
export class SlipAnalysis extends KbAnalysis {
  readonly slips: Slips;
  readonly guards: Guards;
  /** The outputs, and any variable that no output needs: its rules would otherwise never be run. */
  readonly expected: string[];
  /** Cases that the analysis has made. Each is tried on every later slip. */
  readonly made: MadeGuard[] = [];
  readonly typical: JsonObject;
  readonly #cases: readonly Case[];
  readonly #scales: Map<Expression, Scalar>;
  readonly #guesses: Guesses;
  readonly #casesFor = new WeakMap<JsonObject, Case | undefined>();
  readonly #showing = new Map<object, Set<Case>>();
  #isEncoded = false;

  constructor(written: CompiledKb, cases: readonly Case[], options: RunnerOptions, context: AnalysisContext) {
    const scales = new Map<Expression, Scalar>();
    super(prepared(written), context, {
      onOrdering(test, { body }) {
        if ('term' in body && body.kind !== 'text' && scales.get(test)?.term.sort !== 'Real') scales.set(test, body);
      },
    });
    const { kb, program } = this;
    const needed = withDependencies(program, this.outputs);
    this.#scales = scales;
    this.#cases = cases.toSorted((a, b) => Number(!!a.generated) - Number(!!b.generated));
    this.expected = kb.variables.filter(({ name, output }) => output || !needed.has(name)).map(({ name }) => name);
    this.slips = new Slips(kb, program, (test, phrases) => this.#scaleOf(test, phrases));
    this.guards = new Guards(kb, this.slips.all, options);
    const own = spread(
      cases.filter(({ generated, refused }) => !generated && !refused),
      CASES_TO_IMITATE,
    ).map(factsOf);
    this.typical = typicalFacts(kb, own, context.today);
    const starts = [{}, typicalFacts(kb, [], context.today), ...own].map((facts) => this.#asStart(facts));
    this.#guesses = new Guesses(kb, this.guards, starts, context);
  }

  /** Facts to guess from are complete, and their lists are short, since a decision may compare every pair of items. */
  #asStart(facts: JsonObject): JsonObject {
    const short = Object.entries(facts).map(([name, fact]) => [
      name,
      Array.isArray(fact) ? fact.slice(0, ITEMS_OF_START) : fact,
    ]);
    return { ...this.typical, ...Object.fromEntries(short) };
  }

  /** A calculated value has no declared type, but its formula shows whether it is whole. */
  #scaleOf(test: Expression, phrases: Phrases): Scale {
    const [subject, limit] = limitsIn(test).flatMap(({ args }) => args) as [Expression, Expression];
    if (limit.kind === 'date' || limit.kind === 'datetime') return limit.kind;
    const type = phrases.typeOf(subject);
    if (type?.kind === 'number' && type.whole) return 'whole';
    if (!this.#isEncoded) {
      this.#isEncoded = true;
      for (const name of this.inOrder) unlessThrown(TooLarge, () => this.encoding.valuesOf(name));
      unlessThrown(TooLarge, () => this.encoding.required);
    }
    const scalar = this.#scales.get(test);
    const kind = scalar?.kind ?? type?.kind ?? (limit.kind === 'shift' ? 'date' : 'number');
    if (kind === 'date' || kind === 'datetime') return kind;
    return scalar?.term.sort === 'Int' ? 'whole' : 'fraction';
  }

  /** For each slip that the given cases notice, the first that does. Confirmed cases come before the others. */
  noticedByCases(): { noticers: Map<Slip, Case>; untried: Set<Slip>; failing: Case[] } {
    const [noticers, failing] = [new Map<Slip, Case>(), [] as Case[]];
    const hasTime = () => !this.context.solver.isOutOfTime;
    let open = this.slips.all;
    for (
      let [start, end] = [0, FIRST_BATCH];
      start < this.#cases.length;
      [start, end] = [end, Math.min(3 * end, end + BATCH)]
    ) {
      const guards = this.#cases.slice(start, end).flatMap((testCase) => {
        const guard = hasTime() && this.guards.guardOf(testCase, (slip) => !noticers.has(slip));
        if (guard === undefined && expectsSomething(testCase)) failing.push(testCase);
        return guard || [];
      });
      for (const [at, slip] of open.entries()) {
        if (!hasTime()) {
          const untried = end < this.#cases.length ? open : open.slice(at);
          return { noticers, failing, untried: new Set(untried.filter((each) => !noticers.has(each))) };
        }
        this.context.reportProgress(`Running the cases with slips in ${slip.statement.words}`, at, open.length);
        const guard = this.guards.firstToNotice(slip, guards);
        if (guard) noticers.set(slip, guard.testCase);
        // Those of an earlier run are no start, or each run would find a little more.
        if (guard && !guard.testCase.generated) this.noteShowing(guard.testCase, slip);
      }
      open = open.filter((slip) => !noticers.has(slip));
    }
    return { noticers, failing, untried: new Set() };
  }

  /** A case must expect something, and never a conflict or a failure. */
  isSound(run: Run): boolean {
    const values = this.expected.flatMap((name) => run.valuesOf(name));
    return values.length > 0 && values.every(({ settlement: { status } }) => status === 'decided' || status === 'none');
  }

  soundnessIn(encoding: Encoding): Term {
    const { expected, program } = this;
    const areAllOfItems = expected.every((name) => program.variable(name).list);
    return and(
      not(anyOf(expected.map((name) => encoding.gapAmongValues(name).gap))),
      areAllOfItems ? anyOf(expected.map((name) => encoding.someValue(name, () => TRUE))) : TRUE,
    );
  }

  /** A case that expects what the rules make of these facts. Undefined if that is nothing that a case should expect. */
  caseFor(given: JsonObject): Case | undefined {
    const { [TODAY]: today, ...facts } = given;
    const made: Case = { name: '', line: 0, problems: [], generated: true, facts, expect: {}, status: {} };
    if (typeof today === 'string') made.today = today;
    const run = unlessThrown(HornbookError, () => replay(this.program, given));
    if (!run) {
      const refusal = orError(HornbookError, () => this.program.facts.read(given, undefined));
      if (!(refusal instanceof RequirementError) || refusal.broken.length > 1) return undefined;
      return { ...made, refused: refusal.broken[0]?.requirement.title };
    }
    if (!this.isSound(run)) return undefined;
    // Those of the whole case come first, and then each item's together.
    const values = this.expected.flatMap((name) => run.valuesOf(name));
    const inOrder = values.toSorted((a, b) => Number(!!a.item) - Number(!!b.item));
    for (const { path, settlement } of [...groupBy(inOrder, ({ item }: SettledValue) => item?.path).values()].flat()) {
      const { value, status } = settlement;
      setEntry(made.expect, path, toJson(value));
      // "No value" alone would also hold once the rules fail or conflict.
      if (value === null) setEntry(made.status, path, status);
    }
    return made;
  }

  /** Whether the case for these facts would notice the slip. */
  shows(facts: JsonObject, slip: Slip): boolean {
    const testCase = cached(this.#casesFor, facts, () => this.caseFor(facts));
    // A refusal shows only where another version accepts the facts.
    return !!testCase && (!testCase.refused || !!slip.statement.isRequired) && this.guards.notices(testCase, slip);
  }

  /** The formulas for a list of one or two items are far smaller, and most slips show on those. */
  async findShortFirst(claim: Claim, criteria: ExampleCriteria): Promise<SearchResult> {
    const { kb, search, encoding } = this;
    const hasLists = partsOfFacts(kb.inputs, this.typical).some(({ type }) => type.kind === 'list');
    const short =
      hasLists && ((await this.findAmongFew(1, claim, criteria)) ?? (await this.findAmongFew(2, claim, criteria)));
    return short || search.find(() => claim(encoding, search.space), criteria);
  }

  /** Facts on which one slip shows are the best start for the others in its statement. */
  noteShowing(testCase: Case, { statement }: Slip): void {
    cached(this.#showing, statement.rule ?? statement, () => new Set()).add(testCase);
  }

  guessToShow(slip: Slip, isThorough: boolean): JsonObject | undefined {
    const { rule } = slip.statement;
    const own = [
      ...(rule ? this.factsInRow(rule) : []),
      ...spread([...(this.#showing.get(rule ?? slip.statement) ?? [])], CASES_TO_VARY).map((each) =>
        this.#asStart(factsOf(each)),
      ),
    ];
    for (const facts of this.#guesses.for(slip, own, isThorough))
      if (this.context.solver.isOutOfTime) break;
      else if (this.shows(facts, slip)) return facts;
    return undefined;
  }

  /** Facts on a lower limit of a table's row are moved onto its other lower limits, and so for the upper ones. Two cases then do for a row. */
  inCorner(facts: JsonObject, slip: Slip): JsonObject {
    const { statement, edge } = slip;
    if (statement.rule?.kind !== 'row' || !edge?.isInside) return facts;
    const isBeside = (other: Slip) =>
      other.statement === statement && other.edge?.isInside && other.edge.isUpper === edge.isUpper;
    const beside = uniqueBy(this.slips.all.filter(isBeside).reverse(), (other) => other.edge?.subject);
    return beside.reduce((moved, other) => {
      const [aimed] = other.edge?.subject === edge.subject ? [] : this.#guesses.aimed(moved, other);
      return aimed && this.shows(aimed, slip) ? aimed : moved;
    }, facts);
  }

  /** Where a rule only compares inputs with constants, facts on which it applies can be had without the solver. */
  factsInRow(rule: Rule): JsonObject[] {
    const [first] = rule.kind === 'default' ? [] : rule.conclusions;
    const table = first && this.tableFor(first.variable);
    const point = table?.testsOnlyInputs && table.has(rule) ? table.applies(rule) : undefined;
    return table && point && point !== 'never' ? [this.factsAt(table, point, this.typical)] : [];
  }
}

export const factsOf = ({ facts, today }: Pick<Case, 'facts' | 'today'>): JsonObject =>
  today === undefined ? facts : { ...facts, [TODAY]: today };
