import { withValueAt } from '../../engine/facts/fact-paths.ts';
import { type Moment, parseDay, parseInstant, shiftMoment, unitsBetween } from '../../kb/dates.ts';
import { NoValue } from '../../kb/errors.ts';
import type { JsonObject } from '../../kb/json.ts';
import { type Field, TODAY } from '../../kb/model.ts';
import { isMomentType } from '../../kb/types.ts';
import { unlessThrown } from '../../util/catching.ts';
import { type PathSteps, partsOfFacts } from './fact-parts.ts';

/**
 * The same facts with all their dates moved together towards the present, the nearest first. Most rules look only at
 * the time between dates, so the solver may pick the year 703. Moving one date alone would then change the outcome.
 */
export function movedInTime(
  fields: readonly Field[],
  facts: JsonObject,
  today: string,
  mayChange: (steps: PathSteps) => boolean,
): JsonObject[] {
  const dates = partsOfFacts(fields, facts).flatMap(({ steps, type, value }) => {
    const moment = isMomentType(type) && typeof value === 'string' && (parseDay(value) ?? parseInstant(value));
    return moment && mayChange(steps) ? { steps, moment, text: value } : [];
  });
  const anchor =
    dates.find(({ steps }) => steps[0] === TODAY) ?? dates.toSorted((a, b) => (a.text < b.text ? 1 : -1))[0];
  if (!anchor || dates.length < 2) return [];
  const [from, to] = [parseDay(anchor.text.slice(0, 10)), parseDay(today)] as [Moment, Moment];
  const years = unitsBetween(from, to, 'years');
  // Leap years come round every 4 years, and the whole calendar every 400.
  const moves = [
    [unitsBetween(from, to, 'days'), 'days'],
    ...[1, 4, 400].map((cycle) => [Math.round(years / cycle) * cycle, 'years'] as const),
  ] as const;
  return moves.flatMap(([amount, unit]): JsonObject[] => {
    const move = (soFar: unknown, { steps, moment }: (typeof dates)[number]) =>
      withValueAt(soFar, steps, shiftMoment(moment, amount, unit).toString());
    return amount === 0 ? [] : (unlessThrown(NoValue, () => [dates.reduce(move, facts) as JsonObject]) ?? []);
  });
}
