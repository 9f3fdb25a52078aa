/** Finds what decided each value of a run. A value is traced only when it is asked about. */
import { isOperation, operands } from '../../kb/expressions.ts';
import type { Conclusion, Expression } from '../../kb/model.ts';
import { conditionsOfRow } from '../../kb/sheets.ts';
import { cached } from '../../util/cache.ts';
import { uniqueBy } from '../../util/collections.ts';
import type { Item } from '../evaluation/items.ts';
import type { Run, SettledValue } from '../evaluation/run.ts';
import type { RuleClaim } from '../evaluation/settle.ts';
import { TooManySteps } from '../evaluation/step-counter.ts';
import type { ShownTypes } from '../explain/shown-types.ts';
import { isRefusal } from './refusals.ts';
import { ExpressionTracer, type Frame } from './trace-expression.ts';
import type { TracedRule, Working } from './working.ts';

/** Past this many workings, a value is taken to rest on all that its rules read. It bounds the time and the memory. */
const MAX_WORKINGS = 300_000;

export interface TracedValue {
  rules: TracedRule[];
  /** Not all that it rests on is in its workings. */
  isPartial: boolean;
}

export class Trace {
  readonly run: Run;
  readonly expressions: ExpressionTracer;
  readonly #values = new Map<SettledValue, TracedValue>();

  constructor(run: Run, types: ShownTypes) {
    this.run = run;
    this.expressions = new ExpressionTracer(run, types);
    run.program.evaluator.steps.beginExplaining(run.slots);
  }

  /** Undefined if the trace has grown too large for this. */
  within<Result>(owner: Frame['owner'], work: () => Result): Result | undefined {
    try {
      if (this.expressions.size < MAX_WORKINGS) return work();
    } catch (error) {
      if (!(error instanceof TooManySteps)) throw error;
      this.expressions.size = MAX_WORKINGS;
      this.run.program.evaluator.steps.beginExplaining(this.run.slots);
    }
    owner.isPartial = true;
    return undefined;
  }

  /** The rules that gave the value, or that disagree about it, fail or wait. */
  of(value: SettledValue): TracedValue {
    return cached(this.#values, value, () => {
      const { cited, waiting } = value.settlement;
      const traced: TracedValue = { rules: [], isPartial: value.settlement.gap !== undefined };
      const claims = [...cited, ...waiting.map(({ claim }) => claim)];
      for (const claim of claims.length > 1 ? uniqueBy(claims, keyOfClaim) : claims) {
        const { rule, item = value.item, row } = claim;
        const details = this.within(traced, () => this.#detailsOf(claim, value, item, traced));
        traced.rules.push({
          rule,
          item,
          row,
          value: claim.value,
          isSure: claim.applies === true,
          tests: [],
          ...details,
        });
      }
      return traced;
    });
  }

  #detailsOf(claim: RuleClaim, value: SettledValue, item: Item | undefined, owner: TracedValue) {
    const { rule, row, applies } = claim;
    const tracer = this.expressions;
    const frame = tracer.frameOf(rule, item, owner, isRefusal(value));
    owner.isPartial ||= applies !== true;
    const filters = this.run.program.dependencies.blocks.filtersOn(rule).length;
    const tests = rule.conditions.map((test) => tracer.trace(test, frame));
    for (const test of tests.slice(0, filters)) test.isMinor = true;
    const { value: result } = rule.conclusions.find(
      ({ variable }) => variable === value.target.variable.name,
    ) as Conclusion;
    if (result.kind !== 'lookup') return { tests, working: tracer.trace(result, frame) };
    const keys = result.keys.map((key) => tracer.trace(key, frame));
    const sheet = this.run.program.tableOf(rule)?.sheet;
    const passed = (test: Expression, truth = true): Working => {
      const parts = isOperation(test, 'not')
        ? [passed(operands(test)[0], false)]
        : (test as { args: Expression[] }).args.map(
            (arg) => keys.find(({ expression }) => expression === arg) ?? tracer.evaluate(arg, frame),
          );
      return { expression: test, value: truth, types: frame.types, parts };
    };
    const ofRow = sheet && row && applies === true ? conditionsOfRow(sheet, result.keys, row.index) : [];
    return { tests: [...tests, ...ofRow.map((test) => passed(test))], keys };
  }
}

const keyOfClaim = ({ rule, item, row }: RuleClaim): string => `${item?.path} ${row?.number} ${rule.id}`;
