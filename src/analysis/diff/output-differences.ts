import type { Run } from '../../engine/evaluation/run.ts';
import type { Settlement } from '../../engine/evaluation/settle.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Rule, Variable } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { toJson } from '../../kb/values.ts';
import { uniqueBy } from '../../util/collections.ts';
import { withDependencies } from '../encoding/dependents.ts';
import { gapIn } from '../encoding/unseen.ts';
import { citedIn, countBroken, hasFired, isBroken } from '../examples/replay.ts';
import type { SearchResult } from '../examples/search.ts';
import { outcomeInWords, someOf, whenClause } from '../examples/words.ts';
import { allOf, and, anyOf, not, type Term } from '../solver/terms.ts';
import { type Difference, type Pair, pairOf, type ResponsibleRule, SIDES, type Side } from './difference.ts';
import { outcomeKey, outputIn } from './outcomes.ts';
import type { Versions } from './versions.ts';

/** One trait of a kind of difference, both as a claim for the solver and as a test of the engine's runs. */
interface Trait {
  term(): Term;
  isIn(runs: Pair<Run>): boolean;
}

const CHANGES: Record<ResponsibleRule['change'], string> = {
  added: ' (new)',
  removed: ' (removed)',
  changed: ' (changed)',
  same: '',
};

const statusOf = (outcome: Settlement | undefined): string =>
  !outcome ? 'none' : isBroken(outcome) ? 'broken' : outcome.status;

/** Finds the kinds of case in which one output changes: by the rules that lead to it, and by whether there is a value. */
export class OutputDifferences {
  readonly found: Difference[] = [];
  /** The variables and inputs that the output depends on. */
  readonly upstream: Pair<Set<string>>;
  readonly #versions: Versions;
  readonly #output: Variable;
  readonly #kinds: Trait[][] = [];
  /** Examples on which a table that the output depends on has changed, and that have not been tried yet. */
  #candidates: { example: JsonObject; tested: string[][] }[] | undefined;

  constructor(versions: Versions, output: Variable) {
    this.#versions = versions;
    this.#output = output;
    const { programs } = versions;
    this.upstream = pairOf((side) =>
      withDependencies(programs[side], programs[side].outputs.includes(output.name) ? [output.name] : []),
    );
  }

  #keysIn(runs: Pair<Run>): Pair<string> {
    return pairOf((side) => outcomeKey(outputIn(runs[side], this.#output.name)));
  }

  #judge = (facts: JsonObject): number | undefined => {
    const runs = this.#versions.replay(facts);
    if (!runs) return undefined;
    const { before, after } = this.#keysIn(runs);
    if (before === after || this.#kinds.some((traits) => traits.every((trait) => trait.isIn(runs)))) return undefined;
    return countBroken(runs.before) + countBroken(runs.after);
  };

  /** A case of a kind that has not been found yet. */
  async seek(): Promise<SearchResult> {
    const versions = this.#versions;
    const { name } = this.#output;
    const confirms = (facts: JsonObject) => this.#judge(facts) !== undefined;
    const isOutputOfBoth = SIDES.every((side) => this.upstream[side].has(name));
    const tables = [...versions.tables].filter(([variable]) =>
      SIDES.every((side) => this.upstream[side].has(variable)),
    );
    const facts = tables.flatMap(([, { examples }]) => examples).find(confirms);
    if (facts) return { is: 'found', facts, model: new Map() };
    if (isOutputOfBoth && versions.tables.get(name)?.isComplete) return { is: 'impossible' };

    this.#candidates ??= tables.flatMap(([, { examples, tested }]) => examples.map((example) => ({ example, tested })));
    for (let candidate = this.#candidates.shift(); candidate; candidate = this.#candidates.shift()) {
      const near = await versions.findNear(name, candidate.example, candidate.tested, { confirms, isShown: true });
      if (near.is === 'found') return near;
    }
    const claim = () =>
      and(versions.differOn(name), not(anyOf(this.#kinds.map((traits) => allOf(traits.map((trait) => trait.term()))))));
    return versions.search.find(claim, { confirms, isShown: true });
  }

  /** Of the variables that the output depends on, those that come out differently or that only one version has. */
  #changedUpstream(runs: Pair<Run>): { side: Side; variable: string }[] {
    const isChanged = (name: string) => {
      const { before, after } = pairOf((side) =>
        this.upstream[side].has(name) ? runs[side].settlements.get(name) : undefined,
      );
      return !before || !after || outcomeKey(before) !== outcomeKey(after);
    };
    return SIDES.flatMap((side) =>
      [...this.upstream[side]]
        .filter((name) => runs[side].settlements.has(name) && isChanged(name))
        .map((variable) => ({ side, variable })),
    );
  }

  #responsibleIn(runs: Pair<Run>): { side: Side; rule: Rule }[] {
    const { changed, programs } = this.#versions;
    const upstream = this.#changedUpstream(runs);
    const applying = upstream.flatMap(({ side, variable }) => {
      const run = runs[side];
      const own = programs[side].dependencies.rulesFor.get(variable) ?? [];
      // An earlier rule of a `first match` affects the result even if it concludes something else.
      const neighbours = [...new Set(own.map(({ firstMatch }) => firstMatch ?? 0))].flatMap(
        (group) => programs[side].dependencies.firstMatches.get(group) ?? [],
      );
      const applies = (rule: Rule) => {
        const prepared = programs[side].rules.get(rule);
        return rule.kind === 'default' ? hasFired(run, rule) : !!prepared && run.applies(prepared) !== false;
      };
      return [...new Set([...own, ...neighbours])]
        .filter((rule) => changed.has(side, rule) && applies(rule))
        .map((rule) => ({ side, rule }));
    });
    if (applying.length > 0) return applying;
    return upstream.flatMap(({ side, variable }) =>
      citedIn(runs[side].settlementOf(variable)).map((rule) => ({ side, rule })),
    );
  }

  #traitsOf(runs: Pair<Run>): Trait[] {
    const { encodings, programs, changed } = this.#versions;
    const firing = (side: Side, rule: Rule): Trait => {
      const fires = hasFired(runs[side], rule);
      const term = () => (fires ? encodings[side].fires(rule) : not(encodings[side].fires(rule)));
      return { term, isIn: (others) => hasFired(others[side], rule) === fires };
    };
    const { name } = this.#output;
    const statuses = SIDES.map((side): Trait => {
      const status = statusOf(outputIn(runs[side], name));
      const term = () => {
        const output = encodings[side].output(name);
        const { gap } = gapIn(output);
        return status === 'broken' ? gap : and(not(gap), status === 'none' ? output.none : not(output.none));
      };
      return { term, isIn: (others) => statusOf(outputIn(others[side], name)) === status };
    });
    const firings = this.#changedUpstream(runs).flatMap(({ side, variable }) => {
      const rules = programs[side].dependencies.rulesFor.get(variable) ?? [];
      // The amounts that both versions add would multiply the kinds without telling anything new.
      if (programs[side].variable(variable).adds)
        return rules.filter((rule) => changed.has(side, rule)).map((rule) => firing(side, rule));
      const fired = rules.filter((rule) => hasFired(runs[side], rule));
      const main = fired.find((rule) => changed.has(side, rule)) ?? fired[0];
      return (main ? [main] : rules).map((rule) => firing(side, rule));
    });
    return [...statuses, ...firings];
  }

  add(example: JsonObject): void {
    const versions = this.#versions;
    const { name } = this.#output;
    const facts = versions.simplifier.simplify(example, this.#judge);
    const runs = versions.replay(facts) as Pair<Run>;
    const keys = this.#keysIn(runs);
    const decisive = versions.simplifier.decisive(facts, (fewer) => {
      const others = versions.replay(fewer);
      return others && SIDES.every((side) => this.#keysIn(others)[side] === keys[side]) ? 0 : undefined;
    });
    this.#kinds.push(this.#traitsOf(runs));

    const outcomes = pairOf((side) => outputIn(runs[side], name));
    const words = pairOf((side) => (outcomes[side] ? outcomeInWords(outcomes[side]) : 'not an output'));
    const described = this.#responsibleIn(runs).map(({ side, rule }) => versions.changed.describe(side, rule));
    const rules = uniqueBy(described, ({ change, id }) => `${change} ${id}`);
    const because =
      rules.length > 0
        ? `, because of ${someOf(rules.map(({ label, change }) => `“${label}”${CHANGES[change]}`))}`
        : '';
    const [label, circumstances] = [labelOf(this.#output), whenClause(versions.search.space.fields, decisive)];
    this.found.push({
      variable: name,
      label,
      facts,
      ...pairOf((side) => (outcomes[side]?.status === 'decided' ? toJson(outcomes[side].value) : null)),
      status: pairOf((side) => outcomes[side]?.status ?? 'absent'),
      words,
      when: circumstances,
      rules,
      message: `${label} goes from ${words.before} to ${words.after} ${circumstances}${because}.`,
    });
  }
}
