import { Decision } from '../../engine/decision.ts';
import type { SettledValue } from '../../engine/evaluation/run.ts';
import { valueInWords } from '../../engine/explain/phrases.ts';
import { type FactPath, valueAt, withValueAt } from '../../engine/facts/fact-paths.ts';
import { typeToShow } from '../../kb/amounts.ts';
import { FactError, HornbookError } from '../../kb/errors.ts';
import { allParts, expressionsIn, partsOf, pathOf } from '../../kb/expressions.ts';
import type { Json, JsonObject } from '../../kb/json.ts';
import { markOf } from '../../kb/marks.ts';
import type { CompiledKb, Expression } from '../../kb/model.ts';
import { isNum } from '../../kb/numbers.ts';
import { constantOf } from '../../kb/values.ts';
import { unlessThrown } from '../../util/catching.ts';
import { groupAdjacent, sortedUnique } from '../../util/collections.ts';
import type { ConsultationState } from '../state/consultation-state.ts';
import { type LabelledResult, resultInWords } from '../state/results.ts';
import { atMost, type Chart, type InsightStep, step } from './insight.ts';

export type ChartRange = Record<'from' | 'to', number | undefined>;

type Point = Chart['points'][number];

const STEPS = 40;
const MAX_THRESHOLDS = 100;

/** The constants that the fact is compared or calculated with. */
function thresholdsOf(kb: CompiledKb, { field }: FactPath): number[] {
  const isFact = (part: Expression) => (part.kind === 'field' ? part.name : pathOf(part)?.at(-1)) === field.name;
  const beside = allParts(expressionsIn(kb)).flatMap((whole) => (partsOf(whole).some(isFact) ? partsOf(whole) : []));
  const constants = beside.flatMap((part) => constantOf(part) ?? []);
  return sortedUnique(constants.filter(isNum).map(Number));
}

function samplePoints(
  kb: CompiledKb,
  path: FactPath,
  now: unknown,
  { from, to }: ChartRange,
): { positions: number[]; precision: number } {
  const { type } = path.field;
  if (type.kind !== 'number')
    throw new HornbookError(`${path.label} is not a number, so it cannot be varied in a chart`);
  if (type.choices)
    return { positions: type.choices.map(Number).sort((a, b) => a - b), precision: Number.POSITIVE_INFINITY };
  const thresholds = thresholdsOf(kb, path);
  const marks = [...thresholds, ...(typeof now === 'number' ? [now] : [])].sort((a, b) => a - b);
  const top = Math.min(to ?? Infinity, Number(type.max ?? Infinity));
  const usual = type.unit === 'percent' ? 1 : 100;
  const start = 2 * Math.min(marks[0] ?? 0, top, 0) || (top > 0 ? 0 : -usual);
  const low = Math.max(from ?? start, Number(type.min ?? -Infinity));
  const high = Math.min(to ?? (2 * Math.max(marks.at(-1) ?? 0, low, 0) || usual), top);
  if (!(low < high)) throw new HornbookError(`${path.label} has no values between ${low} and ${high} to chart`);
  const precision = type.whole ? 1 : Math.min(0.01, 10 ** Math.floor(Math.log10((high - low) / 1000)));
  const evenly = Array.from({ length: STEPS + 1 }, (_, at) => low + ((high - low) * at) / STEPS);
  const beside = marks
    .filter((_, at) => at % Math.ceil(marks.length / MAX_THRESHOLDS) === 0)
    .flatMap((threshold) => [threshold - precision, threshold, threshold + precision]);
  const positions = [...evenly, ...beside]
    .map((position) => roundTo(position, precision))
    .filter((position) => position >= low && position <= high);
  return { positions: sortedUnique(positions), precision };
}

const roundTo = (position: number, precision: number): number =>
  Number((Math.round(position / precision) * precision).toPrecision(15)) + 0;

/**
 * Each output as one number varies, while the other facts stay as they are. Every point is a decision of the engine, so
 * a value that would break a `require` has none.
 */
export function chartsOf(
  state: ConsultationState,
  path: FactPath,
  outputs: readonly LabelledResult[],
  range: ChartRange,
): Chart[] {
  const now = valueAt(state.factSetWithAssumed.facts(), path.steps) as Json | undefined;
  const { positions, precision } = samplePoints(state.namedKb.kb, path, now, range);
  // Setting the fact also drops any inherited conclusions that may depend on it.
  const hypothetical = state.hypotheticalCopy();
  hypothetical.setFact(path, now ?? positions[0] ?? 0, { from: 'answer' }, true);
  const facts = hypothetical.factSetWithAssumed.facts();
  return outputs.map((output) => {
    const pointsAt = (at: number): Point[] => {
      const varied = withValueAt(facts, path.steps, at) as JsonObject;
      const decision = unlessThrown(FactError, () => state.decideWithoutAssuming(varied, { variable: output.path }));
      if (!decision) return [];
      const [result] = Decision.valuesOf(decision) as [SettledValue];
      const { value } = result.settlement;
      return [{ at, words: resultInWords(result), ...(isNum(value) && { value: Number(value) }) }];
    };
    const points = positions.flatMap(pointsAt);
    // If the output changes in steps, each step is located by bisection.
    const jumps = new Set(points.map(({ words }) => words)).size <= points.length / 3;
    for (let at = 1; jumps && at < points.length && points.length < 1000; at++) {
      const [left, right] = [points[at - 1], points[at]] as [Point, Point];
      const middle = roundTo((left.at + right.at) / 2, precision);
      const [between] = left.words !== right.words && middle > left.at && middle < right.at ? pointsAt(middle) : [];
      if (between) points.splice(at--, 0, between);
    }
    const marks = { input: markOf(path.field.type), output: markOf(output.target.variable.type) };
    return {
      input: path.label,
      output: output.label,
      ...((marks.input.unit || marks.output.unit) && { marks }),
      points,
    };
  });
}

/** A chart in words: the intervals in which the output stays the same. */
export function chartStep({ input, output, marks, points }: Chart): InsightStep {
  const type = typeToShow({ name: input, type: { kind: 'number', ...marks?.input } });
  const shown = ({ at }: Point) => valueInWords(at, type);
  const intervals = groupAdjacent(points, (point, before) => point.words === before.words).map((run) => {
    const [from, to] = [run[0], run.at(-1) as Point];
    return step(`${from === to ? `At ${shown(from)}` : `From ${shown(from)} to ${shown(to)}`}: ${from.words}`);
  });
  return step(`${output} as ${input} varies, tried at ${points.length} values.`, atMost(60, intervals));
}
