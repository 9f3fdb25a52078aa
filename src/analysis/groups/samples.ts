/** Sets of facts on which the engine has run, with the bands that they fall in. */
import type { Run, SettledValue } from '../../engine/evaluation/run.ts';
import { HornbookError } from '../../kb/errors.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Expression } from '../../kb/model.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { unlessThrown } from '../../util/catching.ts';
import { type Aspect, hasBand, type Loop, type Region } from './aspect.ts';
import { forEach } from './group.ts';
import type { Trait } from './trait.ts';

/** A case, or one item of it together with its case. */
export interface Point {
  sample: Sample;
  /** The place of its item in each list on the way to it. Undefined if it has no item. */
  places: number[] | undefined;
  /** It is -1 if the aspect fails, or needs an item that is not there. */
  bandOf(aspect: Aspect): number;
  has(trait: Trait): boolean;
  /** The path of the value that it is about, such as `lines[2].paid`. */
  path: string;
}

export const isIn = (region: Region, point: Point): boolean =>
  [...region].every(([aspect, bands]) => hasBand(bands, point.bandOf(aspect)));

const SCOPE = { owner: 'the group', place: { line: 1, column: 1 } };
const ITEM: Expression = { kind: 'boolean', value: true };

/** The engine prepares each expression once, so each subject keeps its loops. */
const inLoops = new WeakMap<Loop, WeakMap<Expression, Expression>>();

const itemsIn = (
  list: RuntimeValue | undefined,
  depth: number,
  places: number[] = [],
): { places: number[]; value: RuntimeValue | undefined }[] =>
  depth === 0
    ? [{ places, value: list }]
    : Array.isArray(list)
      ? list.flatMap((item, at) => itemsIn(item, depth - 1, [...places, at]))
      : [];

export class Sample {
  readonly facts: JsonObject;
  readonly runs: readonly Run[];
  readonly #variable: string;
  readonly #points = new Map<Loop | undefined, Point[]>();

  constructor(facts: JsonObject, runs: readonly Run[], variable: string) {
    this.facts = facts;
    this.runs = runs;
    this.#variable = variable;
  }

  #valueOf(expression: Expression, version: number): RuntimeValue | undefined {
    const { program, slots } = this.runs[version] as Run;
    // A long list may leave no steps for this, and is then in no band.
    return unlessThrown(HornbookError, () => program.evaluator.shown(expression, SCOPE)(slots));
  }

  #forItems(loop: Loop, value: Expression) {
    const all = () => loop.chain.reduceRight((inner, each) => forEach(each, inner), value);
    const known = cached(inLoops, loop, () => new WeakMap());
    return itemsIn(this.#valueOf(cached(known, value, all), 0), loop.chain.length);
  }

  /** One for each item of the loop. For a variable of the whole case, there is one even without any item. */
  pointsFor(loop: Loop | undefined): Point[] {
    return cached(this.#points, loop, () => {
      const [run] = this.runs as [Run];
      const isOfItems = !!run.program.variable(this.#variable).list;
      const values = this.runs.map((each) => each.valuesOf(this.#variable).filter(({ item }) => !item?.group.gap));
      const bands = new Map<Aspect, number[]>();
      const bandsOf = ({ subject, column, version, loop: own }: Aspect) =>
        own
          ? (loop?.chain.includes(own) ? this.#forItems(loop, subject) : []).map(({ value }) => column.bandOf(value))
          : [column.bandOf(this.#valueOf(subject, version))];
      const items = loop ? this.#forItems(loop, ITEM) : [];
      return (items.length > 0 || isOfItems ? items : [{ places: undefined }]).map(({ places }, at): Point => {
        const path = values[0]?.[isOfItems ? at : 0]?.path ?? '';
        const own = values.map((all) => all.find((value) => value.path === path));
        const traits = new Map<Trait, boolean>();
        return {
          sample: this,
          places,
          path,
          bandOf: (aspect) => cached(bands, aspect, () => bandsOf(aspect))[aspect.loop ? at : 0] ?? -1,
          has: (trait) =>
            cached(traits, trait, () => !own.includes(undefined) && trait.isIn(own as SettledValue[], run)),
        };
      });
    });
  }
}
