import type { Program } from '../../engine/evaluation/program.ts';
import { type JsonObject, writeJson } from '../../kb/json.ts';
import { equal } from '../../kb/logic.ts';
import type { Rule, Type } from '../../kb/model.ts';
import { constantOf, gapIn, type RuntimeValue, toJson } from '../../kb/values.ts';
import { unlessThrown } from '../../util/catching.ts';
import {
  type BandBox,
  type BandPoint,
  contains,
  cornersOf,
  isEmpty,
  lowestIn,
  narrowed,
  OutOfSteps,
  type Region,
  touches,
  uncovered,
} from './boxes.ts';
import { type BandedColumn, factsAt } from './column.ts';
import { type FirstItem, firstItemsOf, withItems } from './first-items.ts';
import { readRows, rowsFor } from './read-rows.ts';

interface Row {
  rule: Rule;
  box: BandBox;
  region: Region;
  /** The variable's value if this row is the one that applies, and that as JSON. Undefined if it is not a constant. */
  value: RuntimeValue | undefined;
  json: string | undefined;
}

/** A point that shows what was asked, a proof that there is none, or undefined if only the solver can tell. */
type FlatAnswer = BandPoint | 'never' | undefined;

const STEPS = { table: 20_000_000, row: 400_000 };
const PROBES = 4;
/** Fewer rules in a block are left to the solver, whose examples have just the items that they need. */
const ROWS_IN_BLOCK = 20;

/**
 * The rules for one variable, where each only compares facts with constants and none overrides another. Each rule is
 * then a box, and questions about them are answered by interval arithmetic, much faster than by the solver.
 */
export class FlatTable {
  readonly columns: BandedColumn[];
  readonly #items: FirstItem[];
  readonly #rows: Row[];
  readonly #positions: Map<Rule, number>;
  readonly #whole: Region;
  readonly #isFirstMatch: boolean;
  readonly #adds: boolean;
  readonly #type: Type;
  readonly #otherwise: Pick<Row, 'value' | 'json'>;
  /** Each row's bounding box, as the lowest band and the one past the highest in each column, in one flat array. */
  readonly #bounds: Int32Array;
  #seed = 1;

  static of(program: Program, name: string, isSure: (variable: string) => boolean): FlatTable | undefined {
    const sureType = (other: string) => {
      const { optional: _, ...required } = program.variable(other).variable.type;
      return isSure(other) ? required : undefined;
    };
    const { conclusions } = program.variable(name);
    const block =
      conclusions.length >= ROWS_IN_BLOCK ? program.dependencies.blocks.of(conclusions[0]?.rule ?? {}) : undefined;
    const items = block ? firstItemsOf(program.kb.inputs, block) : [];
    const rules = items && rowsFor(program, name, block);
    const read = rules && readRows([...program.kb.inputs, ...items], rules, sureType);
    return read && new FlatTable(program, name, rules, read.columns, read.boxes, items);
  }

  private constructor(
    program: Program,
    name: string,
    rules: Rule[],
    columns: BandedColumn[],
    boxes: BandBox[],
    items: FirstItem[],
  ) {
    const { conclusions, fallback, adds, variable } = program.variable(name);
    const whenNoRuleApplies = !adds ? null : variable.type.kind === 'list' ? [] : 0;
    const fixed = (concluder: typeof fallback): Pick<Row, 'value' | 'json'> => {
      const written = concluder?.rule.conclusions.find((conclusion) => conclusion.variable === name)?.value;
      const isConstant = written && constantOf(written) !== undefined;
      const value = !concluder ? whenNoRuleApplies : isConstant ? concluder.value([]) : undefined;
      return value === undefined || gapIn(value)
        ? { value: undefined, json: undefined }
        : { value, json: writeJson(toJson(value)) };
    };
    const concluderOf = new Map(conclusions.map((concluder) => [concluder.rule, concluder]));
    this.columns = columns;
    this.#items = items;
    this.#adds = adds;
    this.#type = variable.type;
    this.#isFirstMatch = rules[0]?.firstMatch !== undefined;
    this.#whole = columns.map(({ all }) => all);
    this.#otherwise = fixed(fallback);
    this.#rows = rules.map((rule, at) => {
      const box = boxes[at] as BandBox;
      return { rule, box, region: narrowed(this.#whole, box), ...fixed(concluderOf.get(rule) ?? fallback) };
    });
    this.#positions = new Map(rules.flatMap((rule, at) => (concluderOf.has(rule) ? [[rule, at]] : [])));
    this.#bounds = Int32Array.from(
      this.#rows.flatMap(({ region }) => region.flatMap((values) => [values[0] ?? 0, values.at(-1) ?? 0])),
    );
  }

  /**
   * Whether every column is an input, so that each point stands for real facts. If not, only `never` can be relied on.
   */
  get testsOnlyInputs(): boolean {
    return this.columns.every(({ isComputed }) => !isComputed);
  }

  get givesOnlyValues(): boolean {
    return this.#rows.every(({ rule, value }) => !this.has(rule) || (value !== undefined && value !== null));
  }

  /** The conditions of a flat table cannot fail, but a computed value or a total can. */
  get canFail(): boolean {
    return this.#adds || [...this.#rows, this.#otherwise].some(({ value }) => value === undefined);
  }

  get tested(): string[][] {
    return this.columns.map(({ path }) => path);
  }

  factsAt(point: BandPoint, others: JsonObject, today: string): JsonObject {
    return factsAt(this.columns, point, withItems(others, this.#items, today), this.#items);
  }

  /** The rows from `from` up to `to` that share a case with the one at `position`. */
  #neighbours(position: number, from: number, to: number): Row[] {
    const [bounds, width] = [this.#bounds, 2 * this.columns.length];
    const { region } = this.#rows[position] as Row;
    const own = position * width;
    const found: Row[] = [];
    if (isEmpty(region)) return found;
    for (let other = from; other < to; other++) {
      const theirs = other * width;
      let at = 0;
      while (
        at < width &&
        (bounds[theirs + at] as number) < (bounds[own + at + 1] as number) &&
        (bounds[own + at] as number) < (bounds[theirs + at + 1] as number)
      )
        at += 2;
      if (at < width || other === position) continue;
      const row = this.#rows[other] as Row;
      if (touches(region, row.box)) found.push(row);
    }
    return found;
  }

  #pick(region: Region): BandPoint {
    const below = (count: number) => {
      this.#seed = (this.#seed * 48_271) % 2_147_483_647;
      return this.#seed % count;
    };
    return region.map((values) => {
      const at = 2 * below(values.length / 2);
      return (values[at] as number) + below((values[at + 1] as number) - (values[at] as number));
    });
  }

  /** A point of the region that none of the rows covers. */
  #outside(region: Region, rows: readonly Row[], steps: number): FlatAnswer {
    if (isEmpty(region)) return 'never';
    for (let probe = 0; probe < PROBES; probe++) {
      const point = probe === 0 ? lowestIn(region) : this.#pick(region);
      if (!rows.some(({ box }) => contains(box, point))) return point;
    }
    const boxes = rows.map(({ box }) => box);
    return unlessThrown(OutOfSteps, () => {
      const [found] = uncovered(region, boxes, steps);
      return found ? lowestIn(found) : 'never';
    });
  }

  /** Each pair of rows that apply together and might disagree, with a point where both apply. */
  *overlaps(): Generator<{ rules: [Rule, Rule]; point: BandPoint }> {
    if (this.#isFirstMatch || this.#adds) return;
    for (const [position, row] of this.#rows.entries()) {
      for (const other of this.#neighbours(position, position + 1, this.#rows.length)) {
        if (
          row.json !== undefined &&
          (row.json === other.json ||
            (other.value !== undefined && equal(row.value ?? null, other.value, this.#type) === true))
        )
          continue;
        yield { rules: [row.rule, other.rule], point: lowestIn(narrowed(row.region, other.box)) };
      }
    }
  }

  /** The cases that each of these rows takes, or that each of all the rows does. */
  regionsOf(rules?: readonly Rule[]): Region[] {
    return this.#rows.flatMap(({ rule, region }) => (!rules || rules.includes(rule) ? [region] : []));
  }

  /** Up to `most` places where no row concludes the variable. Undefined if only the solver can tell. */
  holes(most: number): BandPoint[] | undefined {
    const found: BandPoint[] = [];
    try {
      const boxes = this.#rows.map(({ box }) => box);
      for (const region of uncovered(this.#whole, boxes, STEPS.table)) {
        if (found.push(...cornersOf(region)) >= most) break;
      }
    } catch (error) {
      if (!(error instanceof OutOfSteps)) throw error;
      if (found.length === 0) return undefined;
    }
    // In a `first match`, a row that leaves the variable blank still takes its cases from the later ones.
    for (const [position, { rule }] of this.#rows.entries()) {
      const point = found.length >= most || this.#positions.has(rule) ? 'never' : this.#reaching(position);
      if (point === undefined) return found.length > 0 ? found : undefined;
      if (point !== 'never') found.push(point);
    }
    return found;
  }

  #reaching(position: number): FlatAnswer {
    const earlier = this.#isFirstMatch ? this.#neighbours(position, 0, position) : [];
    return this.#outside((this.#rows[position] as Row).region, earlier, STEPS.row);
  }

  has(rule: Rule): boolean {
    return this.#positions.has(rule);
  }

  /** Whether its own conditions can hold, whatever the rows before it. */
  canHold(rule: Rule): boolean {
    return !isEmpty((this.#rows[this.#positions.get(rule) as number] as Row).region);
  }

  applies(rule: Rule): FlatAnswer {
    return this.#reaching(this.#positions.get(rule) as number);
  }

  /**
   * The value that a row gives, and each value that its cases may get without it. Undefined if one is not written out,
   * or if the row can be in a conflict.
   */
  valuesAround(rule: Rule): { own: RuntimeValue; instead: RuntimeValue[] } | undefined {
    const position = this.#positions.get(rule) as number;
    const row = this.#rows[position] as Row;
    const others = this.#neighbours(position, this.#isFirstMatch ? position : 0, this.#rows.length);
    if (this.#adds || (!this.#isFirstMatch && others.some(({ json }) => json !== row.json))) return undefined;
    const isTaken = others.some(({ box }) => box.length === 0);
    const values = new Map([...others, ...(isTaken ? [] : [this.#otherwise])].map(({ json, value }) => [json, value]));
    if (row.value === undefined || values.has(undefined)) return undefined;
    values.delete(row.json);
    return { own: row.value, instead: [...values.values()] as RuntimeValue[] };
  }

  /** A point where the variable would have another value without this row, or where the row is in a conflict. */
  matters(rule: Rule): FlatAnswer {
    const position = this.#positions.get(rule) as number;
    const row = this.#rows[position] as Row;
    if (row.json === undefined || this.#otherwise.json === undefined) return undefined;
    const isUsual = row.json === this.#otherwise.json;
    if (this.#adds && !this.#isFirstMatch) return isUsual ? 'never' : this.#reaching(position);
    const others = this.#neighbours(position, 0, this.#rows.length);
    if (others.some(({ json }) => json === undefined)) return undefined;
    if (!this.#isFirstMatch) {
      const rivals = others.filter(({ json }) => json !== row.json);
      const rival = rivals.find(({ value }) => equal(value ?? null, row.value ?? null, this.#type) !== true);
      if (rival) return lowestIn(narrowed(row.region, rival.box));
      if (rivals.length > 0) return undefined;
      return isUsual ? 'never' : this.#outside(row.region, others, STEPS.row);
    }

    // Without it, its cases go to the next row that takes them, or to none.
    const firstLater = this.#neighbours(position, 0, position).length;
    const point = this.#outside(row.region, others.slice(0, firstLater), STEPS.row);
    if (point === undefined || point === 'never') return point;
    const successor = others.slice(firstLater).find(({ box }) => contains(box, point)) ?? this.#otherwise;
    if (successor.json !== row.json) return point;
    for (let at = firstLater; at <= others.length; at++) {
      const next = others[at];
      if ((next ?? this.#otherwise).json === row.json) continue;
      const found = this.#outside(next ? narrowed(row.region, next.box) : row.region, others.slice(0, at), STEPS.row);
      if (found !== 'never') return found;
    }
    return 'never';
  }
}
