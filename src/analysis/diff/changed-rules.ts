import type { Program } from '../../engine/evaluation/program.ts';
import { expressionsOf } from '../../kb/expressions.ts';
import type { CompiledKb, Rule } from '../../kb/model.ts';
import { printExpression, printFilterAndOrder, printName } from '../../kb/print.ts';
import { ticked } from '../../util/wording.ts';
import { datedLabel } from '../examples/rule-labels.ts';
import { otherSide, type Pair, pairOf, type ResponsibleRule, type Side } from './difference.ts';
import { blocksAround, meaningKey } from './meaning.ts';

/** What a rule says, with the functions that it calls, whatever it is named and wherever it stands. */
function contentOf(program: Program, rule: Rule): string {
  const { kind, firstMatch, conclusions, overrides, inForce } = rule;
  // A dated value ends where the next begins, so to add one changes none of the others.
  const conditions = kind === 'define' && inForce?.to ? rule.conditions.slice(0, -1) : rule.conditions;
  const own = expressionsOf({ ...rule, conditions });
  const blocks = blocksAround(program, rule, own);
  const parts = [kind === 'default', firstMatch !== undefined, blocks.said, conditions, conclusions, overrides];
  return meaningKey(program, parts, [...own, ...blocks.expressions]);
}

/** The rules of each version that have no equal in the other. */
export class ChangedRules {
  readonly #programs: Pair<Program>;
  readonly #changed: Pair<Set<Rule>>;
  readonly #byId: Pair<Map<string, Rule>>;

  constructor(programs: Pair<Program>) {
    const contents = pairOf(
      (side) => new Map(programs[side].kb.rules.map((rule) => [rule, contentOf(programs[side], rule)])),
    );
    this.#programs = programs;
    this.#changed = pairOf((side) => {
      const others = new Set(contents[otherSide(side)].values());
      return new Set([...contents[side]].flatMap(([rule, content]) => (others.has(content) ? [] : rule)));
    });
    this.#byId = pairOf((side) => new Map([...this.#changed[side]].map((rule) => [rule.id, rule])));
  }

  has(side: Side, rule: Rule): boolean {
    return this.#changed[side].has(rule);
  }

  /** A rule counts as changed, rather than removed and added, while it keeps its id. */
  describe(side: Side, rule: Rule): ResponsibleRule {
    const isChanged = this.has(side, rule);
    const { before, after } = pairOf((each) => (isChanged ? this.#byId[each].get(rule.id) : undefined));
    const change = before && after ? 'changed' : before ? 'removed' : after ? 'added' : 'same';
    const label = datedLabel(this.#programs[after ? 'after' : side], after ?? rule);
    return { id: rule.id, change, label, place: (after ?? rule).place };
  }
}

/** A sentence for each change outside the rules that makes some of them count as changed. */
export function changedHeadings(kbs: Pair<CompiledKb>): string[] {
  const asOf = pairOf((side) => kbs[side].asOf && printExpression(kbs[side].asOf));
  const blocks = pairOf((side) =>
    (kbs[side].blocks ?? []).map(
      (block) => `for each ${printName(block.item)} in ${printExpression(block.list)}${printFilterAndOrder(block)}`,
    ),
  );
  const own = pairOf((side) => blocks[side].filter((heading) => !blocks[otherSide(side)].includes(heading)));
  // With several, nothing says which became which.
  const pairs = own.before.length === 1 && own.after.length === 1 ? [pairOf((side) => own[side][0])] : [];
  return [...pairs, pairOf((side) => asOf[side] && `as of ${asOf[side]}`)].flatMap(({ before, after }) =>
    before && after && before !== after ? `${ticked(before)} has become ${ticked(after)}.` : [],
  );
}
