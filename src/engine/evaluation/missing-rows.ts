import type { Dependencies } from '../../kb/dependencies.ts';
import type { Expression } from '../../kb/model.ts';
import { printExpression, printValue } from '../../kb/print.ts';
import { Failure, type RuntimeValue } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { ticked } from '../../util/wording.ts';
import type { Item } from './items.ts';
import type { PreparedVariable } from './prepared.ts';
import type { Settlement } from './settle.ts';
import type { SheetLookup } from './sheet-lookup.ts';

/** A value that is none, and why. The words are made only if something fails. */
interface MissingRow {
  name: string;
  why(): string;
}

function withCause(message: string, { name, why }: MissingRow): string {
  const isAboutIt = ['`', '.'].some((start) => message.endsWith(`${start}${name.replace(/.*\]\./, '')}\` is none`));
  return isAboutIt ? `${message}, because ${why()}` : `${message}; ${ticked(name)} is none, because ${why()}`;
}

/** Keeps track of the values that are none because a sheet has no row, so that what fails on them can say so. */
export class MissingRows {
  readonly #dependencies: Dependencies;
  /** By variable, then by item. */
  readonly #causes = new Map<string, Map<Item | undefined, MissingRow>>();
  readonly #explained = new WeakSet<Failure>();
  /** For the value that is being settled. */
  #pending: MissingRow['why'] | undefined;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  noteNoValue(lookup: SheetLookup, keys: readonly RuntimeValue[]): void {
    const describe = (at: number, key: RuntimeValue) =>
      `${ticked(printExpression(lookup.expression.keys[at] as Expression))} ${printValue(key)}`;
    this.#pending ??= () => lookup.whyNoValue(keys, describe) ?? `no row of ${lookup.sheet.file} applies`;
  }

  #causeBehind({ variable }: PreparedVariable, item: Item | undefined): MissingRow | undefined {
    for (const name of this.#dependencies.needs(variable.name)) {
      const causes = this.#causes.get(name);
      const owner = causes && item?.within(this.#dependencies.listOf(name));
      const cause = owner ? causes?.get(owner) : causes?.values().next().value;
      if (cause) return cause;
    }
    return undefined;
  }

  /** Call it with each value as it is settled. A failure that arose on none gains the missing row in its message. */
  follow(target: PreparedVariable, item: Item | undefined, settlement: Settlement): void {
    const [own, { status, gap, cited }] = [this.#pending, settlement];
    this.#pending = undefined;
    if (status === 'none') {
      const name = item ? `${item.path}.${target.field}` : target.field;
      const cause = cited.length > 0 ? this.#causeBehind(target, item) : own && { name, why: own };
      if (cause) cached(this.#causes, target.variable.name, () => new Map()).set(item, cause);
    } else if (gap instanceof Failure && !this.#explained.has(gap)) {
      const cause = /\bnone\b/.test(gap.cause.message) && this.#causeBehind(target, item);
      const failure = cause ? new Failure({ ...gap.cause, message: withCause(gap.cause.message, cause) }) : gap;
      this.#explained.add(failure);
      settlement.gap = failure;
      if (settlement.value === gap) settlement.value = failure;
    }
  }
}
