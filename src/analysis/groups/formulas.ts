/** Groups as claims for the solver. */

import { local } from '../../kb/build-expressions.ts';
import { pathOf } from '../../kb/expressions.ts';
import type { Expression, Rule } from '../../kb/model.ts';
import type { Encoding } from '../encoding/encoding.ts';
import type { RuleFormulas } from '../encoding/rule-formulas.ts';
import type { Settled } from '../encoding/settle.ts';
import { hasValue, listIn } from '../encoding/symbolic.ts';
import { isYes, truthOf } from '../encoding/truth.ts';
import { allOf, and, anyOf, FALSE, not, partsOfAll, type Term, TRUE } from '../solver/terms.ts';
import { conditionOn } from './aspect.ts';
import { boundsOf, forEach, forSomeItem, type Group, itemCondition, testsOf } from './group.ts';
import { substituted } from './rewriting.ts';
import type { Trait } from './trait.ts';

export class GroupFormulas {
  readonly #variable: string;
  readonly #encodings: readonly Encoding[];
  readonly #first: Encoding;
  /** For a field of items, a rule in the block that goes through them. */
  readonly #inBlock: Rule | undefined;

  constructor(variable: string, encodings: readonly Encoding[]) {
    this.#variable = variable;
    this.#encodings = encodings;
    this.#first = encodings[0] as Encoding;
    const { dependencies } = this.#first.program;
    const list = dependencies.listOf(variable);
    this.#inBlock =
      list && dependencies.rulesFor.get(variable)?.find((rule) => dependencies.blocks.of(rule)?.itemList === list);
  }

  #holds(test: Expression, version = 0): Term {
    return isYes(truthOf((this.#encodings[version] as Encoding).encoded(test)));
  }

  #testsOfCase(group: Group): Term[] {
    return testsOf(group, false).map(([aspect, bands]) => this.#holds(conditionOn(aspect, bands), aspect.version));
  }

  /** Whether the item that these rules are for passes the group's tests of items. */
  #passes(group: Group, rules: RuleFormulas): Term {
    const rule = this.#inBlock;
    if (!rule) return group.loop ? this.#holds(forSomeItem(group.loop, itemCondition(group))) : TRUE;
    const { chain = [] } = this.#first.program.dependencies.blocks.of(rule) ?? {};
    const names = group.loop?.chain.map(({ item }, depth) => [item, local(chain[depth]?.item ?? item)] as const);
    return isYes(rules.test(rule, [substituted(itemCondition(group), new Map(names))]));
  }

  /** Whether the variable passes a test, for the case or for some item. */
  #some(test: (settled: Settled[], rules: RuleFormulas) => Term): Term {
    const [first, second] = [this.#first, this.#encodings[1]];
    if (!second) return first.someValue(this.#variable, (settled, rules) => test([settled], rules));
    const rulesFor = new Map<Settled, RuleFormulas>();
    first.someValue(this.#variable, (settled, rules) => {
      rulesFor.set(settled, rules);
      return FALSE;
    });
    return first.differsFrom(second, this.#variable, (a, b) => test([a, b], rulesFor.get(a) as RuleFormulas));
  }

  /**
   * Like `any`, but the item is one that the solver follows. Nothing is lost by that as long as a claim has only one such
   * test, since the last member can stand for any unseen item.
   */
  #someMember(group: Group, rules: RuleFormulas): Term {
    const { loop } = group;
    const [name = ''] = (loop && pathOf(loop.list)) ?? [];
    if (!loop || this.#inBlock || !this.#first.program.kb.inputs.some((input) => input.name === name))
      return this.#passes(group, rules);
    const tests = this.#first.encoded(forEach(loop, itemCondition(group)));
    const members = listIn(tests).members.map(({ present, item }) => and(present, isYes(truthOf(item))));
    return and(hasValue(tests), anyOf(members));
  }

  isInBounds(group: Group): Term {
    return allOf(boundsOf(group).map((test) => this.#holds(test)));
  }

  /** Holds for the facts of the group that have the trait, or with `false` that lack it. */
  inside(group: Group, trait: Trait, hasIt = true): Term {
    const ofCase = allOf([...this.#testsOfCase(group), this.isInBounds(group)]);
    // Those tests are also put to each item, since what is proved of unseen items follows from that test alone.
    const some = this.#some((settled, rules) =>
      and(ofCase, this.#someMember(group, rules), hasIt ? trait.term(settled, rules) : not(trait.term(settled, rules))),
    );
    return and(ofCase, some);
  }

  /** Holds where the case or some item has the trait and is in none of the groups, whatever their bounds. */
  outside(groups: readonly Group[], trait: Trait, within?: Group): Term {
    const isIn = (group: Group, rules: RuleFormulas) =>
      allOf([...this.#testsOfCase(group), this.#passes(group, rules)]);
    return this.#some((settled, rules) =>
      and(
        trait.term(settled, rules),
        within ? isIn(within, rules) : TRUE,
        not(anyOf(groups.map((group) => isIn(group, rules)))),
      ),
    );
  }

  /** The tests of a group that say nothing of any item. */
  apartFromItems(group: Group): Term {
    const readsItems = (test: Term) => [...partsOfAll([test])].some(({ isOfItem, total }) => isOfItem || total);
    return allOf(this.#testsOfCase(group).filter((test) => !readsItems(test)));
  }
}
