import type { Program } from '../../engine/evaluation/program.ts';
import type { LinkedBlock } from '../../kb/blocks.ts';
import { type ConstantComparison, readComparison } from '../../kb/comparisons.ts';
import { conjunctsOf, isOperation, pathOf } from '../../kb/expressions.ts';
import type { Expression, Field, Rule, Type } from '../../kb/model.ts';
import { lookupIn } from '../../kb/sheets.ts';
import { isPlainScalar } from '../../kb/types.ts';
import { constantOf } from '../../kb/values.ts';
import { addIntervals, type Intervals, intersection, without } from '../../util/intervals.ts';
import type { BandBox } from './boxes.ts';
import { BandedColumn } from './column.ts';
import { itemInput } from './first-items.ts';

/** A test of one column. `passes` may be called only once the column has been cut into bands. */
interface Test {
  column: BandedColumn;
  passes(): Intervals;
}

/** The type of a concluded variable that always has a value, and so can be tested like a fact. */
type DefiniteTypeOf = (variable: string) => Type | undefined;

/** The bands that pass a comparison, ignoring any negation. */
function passingBands(column: BandedColumn, { op, constants }: ConstantComparison): Intervals {
  if (op === 'in' || op === 'holds') return column.among(constants);
  const [from, past] = column.placeOf(constants[0] as Expression);
  if (op === 'between') return intersection(column.all, [from, column.placeOf(constants[1] as Expression)[1]]);
  if (op === '<' || op === '<=') return intersection(column.all, [0, op === '<' ? from : past]);
  return intersection(column.all, [op === '>' ? past : from, Infinity]);
}

class RowReader {
  readonly columns = new Map<string, BandedColumn | undefined>();
  readonly #inputs: readonly Field[];
  readonly #definiteTypeOf: DefiniteTypeOf;

  constructor(inputs: readonly Field[], definiteTypeOf: DefiniteTypeOf) {
    this.#inputs = inputs;
    this.#definiteTypeOf = definiteTypeOf;
  }

  #column(subject: Expression): BandedColumn | undefined {
    const path = pathOf(subject) ?? pathOf(subject, 'local')?.map((step, at) => (at === 0 ? itemInput(step) : step));
    if (!path) return undefined;
    const key = path.join('\n');
    if (!this.columns.has(key)) {
      const [name = '', ...fields] = path;
      const input = this.#inputs.find((each) => each.name === name);
      let type = input?.type ?? (fields.length === 0 ? this.#definiteTypeOf(name) : undefined);
      // The fields of a record that may be none are all none together, so they are not columns of their own.
      for (const field of fields)
        type =
          type?.kind === 'record' && !type.optional ? type.fields.find((each) => each.name === field)?.type : undefined;
      this.columns.set(key, type && isPlainScalar(type) ? new BandedColumn(path, type, !input) : undefined);
    }
    return this.columns.get(key);
  }

  read(condition: Expression): Test | undefined {
    const comparison = readComparison(condition);
    const { positive, isNegated } = comparison;
    const test = isOperation(positive, 'and', 'or')
      ? this.#joined(positive.op, positive.args)
      : this.#compared(comparison);
    return test && isNegated ? { ...test, passes: () => without(test.column.all, test.passes()) } : test;
  }

  #joined(op: 'and' | 'or', parts: Expression[]): Test | undefined {
    const [head, ...rest] = parts.map((part) => this.read(part));
    if (!head || rest.some((part) => part?.column !== head.column)) return undefined;
    const join = op === 'and' ? intersection : addIntervals;
    return {
      column: head.column,
      passes: () => (rest as Test[]).reduce((values, part) => join(values, part.passes()), head.passes()),
    };
  }

  #compared(comparison: ConstantComparison): Test | undefined {
    const { subject, op, constants, values } = comparison;
    const column = this.#column(subject);
    if (!column || !constants.every((constant) => column.note(constant))) return undefined;
    // An ordering fails for none, and finding failures is left to the solver.
    if (op !== 'in' && op !== 'holds' && (column.type.optional || values.includes(null))) return undefined;
    return { column, passes: () => passingBands(column, comparison) };
  }
}

const conjuncts = (test: Expression): Expression[] => conjunctsOf(test).filter((part) => constantOf(part) !== true);

/** Reads rules as boxes, if each of their conditions compares one fact with constants. */
export function readRows(
  inputs: readonly Field[],
  rules: readonly Pick<Rule, 'conditions'>[],
  definiteTypeOf: DefiniteTypeOf,
): { columns: BandedColumn[]; boxes: BandBox[] } | undefined {
  const reader = new RowReader(inputs, definiteTypeOf);
  const rows: Test[][] = [];
  for (const { conditions } of rules) {
    const tests: Test[] = [];
    for (const condition of conditions)
      for (const part of conjuncts(condition)) {
        const test = reader.read(part);
        if (!test) return undefined;
        tests.push(test);
      }
    rows.push(tests);
  }
  const columns = [...reader.columns.values()].filter((column) => column !== undefined);
  for (const column of columns) column.cut();
  const boxes = rows.map((tests) => {
    const passing = new Map<BandedColumn, Intervals>();
    for (const { column, passes } of tests) {
      const soFar = passing.get(column);
      passing.set(column, soFar ? intersection(soFar, passes()) : passes());
    }
    return [...passing].map(([column, values]) => ({ column: columns.indexOf(column), values }));
  });
  return { columns, boxes };
}

/**
 * The rules that decide a variable, apart from its default, if all are in one `first match` or none is in any. All must
 * stand in this block, or in none.
 */
export function rowsFor(program: Program, name: string, block?: LinkedBlock): Rule[] | undefined {
  const { conclusions, fallback, hasOverrides, list } = program.variable(name);
  // A rule applies once for each item of its block, which may be never. That of a sheet applies only where a row does.
  const isApart = ({ rule }: { rule: Rule }) => program.dependencies.blocks.of(rule) !== block || lookupIn(rule);
  if (list !== block?.itemList || conclusions.some(isApart) || (fallback && isApart(fallback))) return undefined;
  const own = conclusions.map(({ rule }) => rule);
  const group = own[0]?.firstMatch;
  const isPlain = own.length > 0 && new Set(own).size === own.length && !hasOverrides;
  if (!isPlain || own.some(({ firstMatch }) => firstMatch !== group)) return undefined;
  const members = program.dependencies.firstMatches.get(group ?? 0);
  return members ? members.slice(0, members.indexOf(own.at(-1) as Rule) + 1) : own;
}
