import type { Program } from '../../engine/evaluation/program.ts';
import { isOperation, operands, pathOf } from '../../kb/expressions.ts';
import type { Expression, Field, Rule, Type } from '../../kb/model.ts';
import { isPlainScalar } from '../../kb/types.ts';
import { addIntervals, type Intervals, intersection, without } from '../../util/intervals.ts';
import type { Box } from './boxes.ts';
import { BandedColumn } from './column.ts';

/** A test of one column. Its bands can be told only once the column is cut. */
interface Test {
  column: BandedColumn;
  passes(): Intervals;
}

/** The type of a concluded variable that always has a value, and so can be tested like a fact. */
type SureType = (variable: string) => Type | undefined;

const YES: Expression = { kind: 'boolean', value: true };
const MIRRORED: Record<string, string> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

function ordering(column: BandedColumn, op: string, low: Expression, high = low): Test {
  const passes = (): Intervals => {
    const [[from, past], [, end]] = [column.placeOf(low), column.placeOf(high)];
    const top = column.examples.length;
    const [start, stop] = { '<': [0, from], '<=': [0, past], '>': [past, top], '>=': [from, top] }[op] ?? [from, end];
    return (start as number) < (stop as number) ? [start as number, stop as number] : [];
  };
  return { column, passes };
}

class RowReader {
  readonly columns = new Map<string, BandedColumn | undefined>();
  readonly #inputs: readonly Field[];
  readonly #sureType: SureType;

  constructor(inputs: readonly Field[], sureType: SureType) {
    this.#inputs = inputs;
    this.#sureType = sureType;
  }

  #column(subject: Expression): BandedColumn | undefined {
    const path = pathOf(subject);
    if (!path) return undefined;
    const key = path.join('\n');
    if (!this.columns.has(key)) {
      const [name = '', ...fields] = path;
      const input = this.#inputs.find((each) => each.name === name);
      let type = input?.type ?? (fields.length === 0 ? this.#sureType(name) : undefined);
      // The fields of a record that may be none are all none together, so they are not columns of their own.
      for (const field of fields)
        type =
          type?.kind === 'record' && !type.optional ? type.fields.find((each) => each.name === field)?.type : undefined;
      this.columns.set(key, type && isPlainScalar(type) ? new BandedColumn(path, type, !input) : undefined);
    }
    return this.columns.get(key);
  }

  read(test: Expression): Test | undefined {
    if (test.kind !== 'operation') return this.#among(test, [YES]);
    const [first, second, third] = operands(test);
    if (test.op === 'not' || test.op === '!=') {
      const inner = this.read(test.op === 'not' ? first : { ...test, op: '=' });
      return inner && { column: inner.column, passes: () => without(inner.column.all, inner.passes()) };
    }
    if (isOperation(test, 'and', 'or')) {
      const [head, ...rest] = test.args.map((arg) => this.read(arg));
      if (!head || rest.some((part) => part?.column !== head.column)) return undefined;
      const join = test.op === 'and' ? intersection : addIntervals;
      return {
        column: head.column,
        passes: () => (rest as Test[]).reduce((values, part) => join(values, part.passes()), head.passes()),
      };
    }
    if (test.op === 'in') return second.kind === 'list' ? this.#among(first, second.items) : undefined;
    if (test.op === '=') return this.#among(first, [second]) ?? this.#among(second, [first]);
    if (test.op === 'between') return this.#ordering(first, test.op, [second, third]);
    const mirrored = MIRRORED[test.op];
    return mirrored
      ? (this.#ordering(first, test.op, [second]) ?? this.#ordering(second, mirrored, [first]))
      : undefined;
  }

  #among(subject: Expression, constants: Expression[]): Test | undefined {
    const column = this.#column(subject);
    return column && constants.every((each) => column.note(each))
      ? { column, passes: () => column.among(constants) }
      : undefined;
  }

  /** Ordering fails on none, which is for the solver to find. */
  #ordering(subject: Expression, op: string, bounds: [Expression, Expression?]): Test | undefined {
    const column = this.#column(subject);
    const isPlain =
      column && !column.type.optional && bounds.every((bound) => bound && bound.kind !== 'none' && column.note(bound));
    return isPlain ? ordering(column, op, ...bounds) : undefined;
  }
}

const conjuncts = (test: Expression): Expression[] =>
  isOperation(test, 'and') ? test.args.flatMap(conjuncts) : test.kind === 'boolean' && test.value ? [] : [test];

/** Reads rules as boxes, if each of their conditions compares one fact with written-out values. */
export function readRows(
  inputs: readonly Field[],
  rules: readonly Rule[],
  sureType: SureType,
): { columns: BandedColumn[]; boxes: Box[] } | undefined {
  const reader = new RowReader(inputs, sureType);
  const rows: Test[][] = [];
  for (const { conditions } of rules) {
    const tests = conditions.flatMap(conjuncts).map((test) => reader.read(test));
    if (tests.includes(undefined)) return undefined;
    rows.push(tests as Test[]);
  }
  const columns = [...reader.columns.values()].filter((column) => column !== undefined);
  for (const column of columns) column.cut();
  const boxes = rows.map((tests) => {
    const passing = new Map<BandedColumn, Intervals>();
    for (const { column, passes } of tests)
      passing.set(column, intersection(passing.get(column) ?? column.all, passes()));
    return [...passing].map(([column, values]) => ({ column: columns.indexOf(column), values }));
  });
  return { columns, boxes };
}

/** The rules that decide a variable, its default aside, if they are all of one `first match` or all of none. */
export function rowsFor(program: Program, name: string): Rule[] | undefined {
  const { conclusions: givers, hasOverrides: ranked } = program.variable(name);
  const own = givers.map(({ rule }) => rule);
  const group = own[0]?.firstMatch;
  if (
    ranked ||
    own.length === 0 ||
    new Set(own).size < own.length ||
    own.some(({ firstMatch }) => firstMatch !== group)
  )
    return undefined;
  const members = program.dependencies.firstMatches.get(group ?? 0);
  return members ? members.slice(0, members.indexOf(own.at(-1) as Rule) + 1) : own;
}
