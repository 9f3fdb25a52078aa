/** Finds what kept the other rules for a value from applying, and which of them came nearest. */
import { Day } from '../../kb/dates.ts';
import { isOperation, isTooEarly } from '../../kb/expressions.ts';
import { equal, truthOf } from '../../kb/logic.ts';
import type { Expression, Rule } from '../../kb/model.ts';
import { isNum, numberText } from '../../kb/numbers.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import type { PreparedConclusion } from '../evaluation/prepared.ts';
import type { SettledValue } from '../evaluation/run.ts';
import type { Trace } from './trace.ts';
import type { Frame } from './trace-expression.ts';
import type { Working } from './working.ts';

export interface Miss {
  rule: Rule;
  /** What it would give, if that is a fixed value. */
  value: RuntimeValue | undefined;
  /** The conditions that fail. There are none if another rule goes before it. */
  tests: Working[];
  /** It would have won if it had applied, which a later rule of the same `first match` would not. */
  comesFirst: boolean;
  /** It is not in force, or its block leaves the item out. */
  isOutOfScope: boolean;
}

const MAX_MISSES = 50;

const sizeOf = (value: RuntimeValue): number =>
  value instanceof Day ? value.count : isNum(value) ? Number(numberText(value)) : Number.NaN;

/** From 0 to 1: how far a figure is from the limit that it fails. Any other test is as far as can be. */
function distanceOf(test: Expression, { expressions }: Trace, frame: Frame): number {
  if (!isOperation(test, '<', '<=', '>', '>=', '=', 'between')) return 1;
  const [own = 0, ...limits] = test.args.map((arg) => sizeOf(expressions.evaluate(arg, frame).value));
  const distance = Math.min(...limits.map((limit) => Math.abs(own - limit) / (Math.abs(own) + Math.abs(limit) || 1)));
  return Number.isNaN(distance) ? 1 : distance;
}

/** The rules that would have given another value, the nearest first: with the fewest conditions that fail, by the least. */
export function missesOf(trace: Trace, value: SettledValue, wantsAll: boolean): Miss[] {
  const { target, item, settlement } = value;
  const { run, expressions } = trace;
  const { blocks } = run.program.dependencies;
  const [winner] = settlement.cited;
  const owner = trace.of(value);
  const last = winner?.rule.firstMatch === undefined ? Infinity : (run.program.rules.get(winner.rule)?.index ?? 0);
  const isRival = ({ rule, constant, lookup }: PreparedConclusion) =>
    !lookup &&
    !isTooEarly(rule) &&
    rule !== winner?.rule &&
    (constant === undefined || equal(constant, settlement.value, target.variable.type) !== true);
  const find = () =>
    target.conclusions
      .filter(isRival)
      .map(({ rule, constant, index }) => {
        const frame = expressions.frameOf(rule, item, owner, wantsAll);
        const fails = (test: Expression) => truthOf(expressions.evaluate(test, frame).value) === false;
        const own = blocks.ownConditionsOf(rule);
        const scope = rule.conditions.slice(0, rule.conditions.length - own.length).find(fails);
        const failing = scope ? [scope] : own.filter(fails);
        const distance = failing.reduce((sum, test) => sum + 1 + distanceOf(test, trace, frame) / 2, 0);
        return {
          rule,
          constant,
          frame,
          failing,
          isOutOfScope: !!scope,
          comesFirst: index < last || rule.firstMatch !== winner?.rule.firstMatch,
          rank: distance - own.length / 1e9 + (scope ? 1e3 : 0),
        };
      })
      .sort((a, b) => a.rank - b.rank)
      .slice(0, MAX_MISSES)
      .map(({ rule, constant, frame, failing, isOutOfScope, comesFirst }) => ({
        rule,
        value: constant,
        tests: (wantsAll ? failing : failing.slice(0, 1)).map((test) => expressions.trace(test, frame)),
        isOutOfScope,
        comesFirst,
      }));
  return (!target.adds && !item?.group.gap && trace.within(owner, find)) || [];
}
