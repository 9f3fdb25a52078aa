import type { PreparedVariable } from '../../engine/evaluation/prepared.ts';
import { type ItemList, itemVariable, type LinkedBlock } from '../../kb/blocks.ts';
import { expressionsOf, filterAndKeysOf } from '../../kb/expressions.ts';
import type { ItemCycle } from '../../kb/item-cycles.ts';
import { cached } from '../../util/cache.ts';
import { not } from '../solver/terms.ts';
import type { Frame } from './expressions.ts';
import { type EarlierValue, settleItemByItem } from './item-cycle.ts';
import { SymbolicOrder } from './item-order.ts';
import type { ItemHost, Subject, SymbolicGroup, SymbolicItem } from './items.ts';
import { withoutWording } from './outer-reads.ts';
import { RuleFormulas, type RuleHost } from './rule-formulas.ts';
import { NONE, type Sym } from './symbolic.ts';
import { isNo } from './truth.ts';

/** What blocks need of the `Encoding`. */
interface BlockHost extends Omit<RuleHost, 'frameFor'> {
  /** Encodes a variable unless that has been done, or is being done for its cycle. */
  encode(variable: string): void;
  conclude(target: PreparedVariable, subject: Subject): void;
}

/** Gives the rules of a block their items: what each name stands for, where the item stands, and what is concluded for it. */
export class BlockEncoder implements ItemHost {
  readonly #host: BlockHost;
  readonly #rules = new Map<Subject, RuleFormulas>();
  readonly #orders = new Map<SymbolicGroup, Map<LinkedBlock, SymbolicOrder>>();
  /** While the fields of a cycle are encoded for a typical item. */
  #cycle: { group: SymbolicGroup; members: string[]; earlier: EarlierValue; isReadingEarlier: boolean } | undefined;

  constructor(host: BlockHost) {
    this.#host = host;
  }

  concluded(item: SymbolicItem, field: string): Sym {
    const name = itemVariable(item.list.name, field);
    const cycle = this.#cycle;
    if (cycle?.isReadingEarlier && cycle.members.includes(name)) return cycle.earlier(item, name);
    this.#host.encode(name);
    return item.settled.get(name)?.value ?? NONE;
  }

  givenInside(list: ItemList): ItemList[] {
    const { dependencies, variables } = this.#host.program;
    return [...dependencies.blocks.lists.values()].filter(
      ({ parent, holder }) => parent === list && !variables.has(holder),
    );
  }

  rulesFor(subject: Subject): RuleFormulas {
    const { blocks } = this.#host.program.dependencies;
    const frameFor: RuleHost['frameFor'] = (rule) => {
      const block = blocks.of(rule);
      return block && this.#frameFor(subject as SymbolicItem, block);
    };
    return cached(this.#rules, subject, () => new RuleFormulas({ ...this.#host, frameFor }));
  }

  #frameFor(item: SymbolicItem, { chain: blocks }: LinkedBlock): Frame {
    const { chain } = item;
    return {
      locals: new Map(chain.map((each, depth) => [(blocks[depth] as LinkedBlock).item, item.sees(each.record, each)])),
      sees: (sym) => item.sees(sym),
      placeOf: (name) => {
        const depth = blocks.findLastIndex((block) => block.item === name);
        const asked = chain[depth] as SymbolicItem;
        const place = this.#orderOf(asked.group, blocks[depth] as LinkedBlock).placeOf(asked);
        return {
          position: () => item.sees(place.position(), asked),
          before: (inAnyOrder) => item.sees(place.before(inAnyOrder), asked),
        };
      },
    };
  }

  #orderOf(group: SymbolicGroup, block: LinkedBlock): SymbolicOrder {
    const create = () =>
      new SymbolicOrder(block, group, {
        encoder: this.#host.encoder,
        spellings: this.#host.spellings,
        frameFor: (item) => this.#frameFor(item, block),
        readEarlier: (read) => {
          const cycle = this.#cycle;
          if (cycle?.group !== group || cycle.isReadingEarlier) return read();
          cycle.isReadingEarlier = true;
          const value = read();
          cycle.isReadingEarlier = false;
          return value;
        },
      });
    return cached(
      cached(this.#orders, group, () => new Map()),
      block,
      create,
    );
  }

  /** Settles fields that need each other through `before`, for every list that their block goes through. */
  encodeCycle(cycle: ItemCycle, wholeCase: Subject): void {
    const { block, inOrder: members } = cycle;
    const { program } = this.#host;
    const { dependencies } = program;
    const rules = members
      .flatMap((name) => dependencies.rulesFor.get(name) ?? [])
      .flatMap((rule) => dependencies.firstMatches.get(rule.firstMatch ?? 0) ?? rule);
    const active = [...new Set(rules)].filter((rule) => rule !== this.#host.disabled);
    const said = active.map(({ kind, conditions, conclusions, overrides }) => [
      kind,
      conditions,
      conclusions,
      overrides,
    ]);
    const called = dependencies.calledBy([...active.flatMap(expressionsOf), ...filterAndKeysOf(block)]);
    const meaning = withoutWording([said, block.where, block.order], called);

    for (const owner of wholeCase.itemsOf(block.itemList.parent)) {
      const group = owner.groups.get(block.itemList) as SymbolicGroup;
      const settleFor = (item: SymbolicItem, earlier?: EarlierValue) => {
        this.#forget(item);
        this.#cycle = earlier && { group, members, earlier, isReadingEarlier: false };
        try {
          return members.flatMap((variable) => {
            const target = program.variable(variable);
            const subjects = item.itemsOf(target.list) as SymbolicItem[];
            for (const subject of subjects) this.#host.conclude(target, subject);
            const real = subjects.filter(({ chain }) => !chain.some(({ isStandIn }) => isStandIn));
            return real.map((subject) => ({ variable, value: subject.settled.get(variable)?.value ?? NONE }));
          });
        } finally {
          this.#cycle = undefined;
        }
      };
      const isInBlock = (item: SymbolicItem) => not(isNo(this.#orderOf(group, block).entryOf(item).kept));
      settleItemByItem(cycle, group, { program, encoder: this.#host.encoder, settle: settleFor, isInBlock, meaning });
    }
  }

  /** Drops the formulas of rules for an item and for those inside it, since what they read has changed. */
  #forget(subject: Subject): void {
    this.#rules.delete(subject);
    for (const group of subject.groups.values()) {
      this.#orders.delete(group);
      for (const item of group.items) this.#forget(item);
    }
  }
}
