import type { Run } from '../../engine/evaluation/run.ts';
import { isTooEarly } from '../../kb/expressions.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Rule } from '../../kb/model.ts';
import { reachable } from '../../util/graph.ts';
import { citedIn, hasFired } from '../examples/replay.ts';
import { and, anyOf, type Term, TRUE } from '../solver/terms.ts';
import { type Pair, type ResponsibleRule, SIDES, type Side } from './difference.ts';
import { readIn, rulesBehind } from './meaning.ts';
import { hasChanged } from './outcomes.ts';
import { areUnlike, type Versions } from './versions.ts';

const MAX_RULES = 6;

/** Whether a rule applies, or may, to the case or to some item. */
function appliesIn(run: Run, rule: Rule): boolean {
  const { dependencies, rules } = run.program;
  const [prepared, list] = [rules.get(rule), dependencies.blocks.of(rule)?.itemList];
  if (rule.kind === 'default' || !prepared) return hasFired(run, rule);
  return (list ? run.itemsOf(list) : [undefined]).some((item) => {
    run.enter(item);
    return run.applies(prepared) !== false;
  });
}

/** What the rules for a variable test, and what is read by the values of those that apply. */
function readFor(run: Run, name: string): string[] {
  return rulesBehind(run.program, name).flatMap((rule) => {
    const values = appliesIn(run, rule) ? rule.conclusions.filter(({ variable }) => variable === name) : [];
    return readIn(run.program, rule, [...rule.conditions, ...values.map(({ value }) => value)]);
  });
}

/** Traces a change in one output back to the rules that cause it. */
export class ResponsibleRules {
  readonly #versions: Versions;
  readonly #name: string;
  readonly #upstream: Pair<Set<string>>;

  /** `upstream` are the variables and inputs that the output depends on. */
  constructor(versions: Versions, name: string, upstream: Pair<Set<string>>) {
    this.#versions = versions;
    this.#name = name;
    this.#upstream = upstream;
  }

  /** The variables that come out differently, or that only one version has, and that lead to the output in this case. */
  changedUpstream(runs: Pair<Run>): { side: Side; variable: string }[] {
    const has = (side: Side, name: string) => this.#upstream[side].has(name) && runs[side].program.variables.has(name);
    const isChanged = (name: string) => !SIDES.every((side) => has(side, name)) || hasChanged(runs, name);
    // Going through the rows of a long table is of no use if no variable that it could read has changed.
    const mayHaveCause = (side: Side, name: string) =>
      has(side, name) &&
      [...runs[side].program.dependencies.needs(name)].some(
        (need) => SIDES.some((each) => has(each, need)) && isChanged(need),
      );
    const causesOf = (name: string) =>
      [...new Set(SIDES.flatMap((side) => (mayHaveCause(side, name) ? readFor(runs[side], name) : [])))].filter(
        isChanged,
      );
    const causes = reachable([this.#name], causesOf).add(this.#name);
    return SIDES.flatMap((side) =>
      [...this.#upstream[side]]
        .filter((name) => causes.has(name) && has(side, name))
        .map((variable) => ({ side, variable })),
    );
  }

  #responsibleIn(runs: Pair<Run>): { side: Side; rule: Rule }[] {
    const { changed, programs } = this.#versions;
    const upstream = this.changedUpstream(runs);
    const applying = upstream.flatMap(({ side, variable }) => {
      const run = runs[side];
      // An earlier rule of a `first match` affects the result even if it concludes something else.
      return rulesBehind(programs[side], variable)
        .filter((rule) => changed.has(side, rule) && !isTooEarly(rule) && appliesIn(run, rule))
        .map((rule) => ({ side, rule }));
    });
    if (applying.length > 0) return applying;
    return upstream.flatMap(({ side, variable }) =>
      runs[side]
        .valuesOf(variable)
        .flatMap(({ settlement }) => citedIn(settlement))
        .flatMap((rule) => (isTooEarly(rule) ? [] : { side, rule })),
    );
  }

  describedIn(runs: Pair<Run>): ResponsibleRule[] {
    return this.#responsibleIn(runs).map(({ side, rule }) => this.#versions.changed.describe(side, rule));
  }

  /** The changed rules that lead to the output for others in a group than its example. Without `examples`, the solver looks for them. */
  async othersIn(
    examples: JsonObject[] | undefined,
    inGroup: () => Term,
    known: readonly ResponsibleRule[],
  ): Promise<ResponsibleRule[]> {
    const versions = this.#versions;
    const { programs, changed, encodings } = versions;
    const rulesFor = (facts: JsonObject) => {
      const runs = versions.admits(facts) && versions.replay(facts);
      return runs ? this.describedIn(runs).filter(({ change }) => change !== 'same') : [];
    };
    if (examples) return examples.flatMap(rulesFor);
    const rules = [...known];
    const isNew = ({ id }: { id: string }) => !rules.some((each) => each.id === id);
    const changedOnes = SIDES.flatMap((side) =>
      [...this.#upstream[side]].flatMap((variable) =>
        (programs[side].dependencies.rulesFor.get(variable) ?? []).flatMap((rule) =>
          changed.has(side, rule) && !isTooEarly(rule) ? { side, rule, variable } : [],
        ),
      ),
    );
    const matters = ({ side, rule, variable }: (typeof changedOnes)[number]) =>
      and(
        encodings[side].fires(rule),
        SIDES.every((each) => programs[each].variables.has(variable))
          ? encodings.before.differsFrom(encodings.after, variable, areUnlike)
          : TRUE,
      );
    while (rules.length < MAX_RULES) {
      const open = changedOnes.filter(({ rule }) => isNew(rule));
      const claim = () => and(anyOf(open.map(matters)), inGroup());
      const confirms = (facts: JsonObject) => rulesFor(facts).some(isNew);
      const next = open[0] && (await versions.search.find(claim, { confirms, isQuick: true }));
      if (next?.is !== 'found') break;
      rules.push(...rulesFor(next.facts).filter(isNew));
    }
    return rules;
  }
}
