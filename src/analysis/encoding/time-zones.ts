/** Formulas for the date and time in a zone. */

import { FIRST_COMPUTED_DAY, LAST_COMPUTED_DAY } from '../../kb/dates.ts';
import { NoValue } from '../../kb/errors.ts';
import { type Zone, zoneNamed } from '../../kb/time-zones.ts';
import { cached } from '../../util/cache.ts';
import { unlessThrown } from '../../util/catching.ts';
import { floorOf, plus, quotient, remainder } from '../solver/arithmetic.ts';
import {
  type Constant,
  eq,
  FALSE,
  foldedText,
  implies,
  ite,
  lt,
  not,
  number,
  numberIn,
  opaque,
  or,
  type Term,
  TRUE,
  truth,
  within,
  ZERO,
} from '../solver/terms.ts';
import { asNumber, forEachOption } from './calculations.ts';
import { DAY_SECONDS } from './calendar.ts';
import { isMomentInRange, withBound } from './date-range.ts';
import type { CallEncoder, EncodedResult } from './encoded-call.ts';

/** The solver is told every change of the clocks in these years. For other years the engine supplies single values. */
const [FIRST_KNOWN, LAST_KNOWN] = [Date.UTC(2015, 0) / 1000, Date.UTC(2040, 0) / 1000];

/** No zone has changed its clocks twice in so short a time. */
const PROBE_SECONDS = 3 * DAY_SECONDS;

const UTC = foldedText('UTC');

type NamedZone = Exclude<Zone, number>;

const changes = new WeakMap<NamedZone, number[]>();

/** The first second of each new offset. */
function changesIn(zone: NamedZone): number[] {
  const found: number[] = [];
  for (let start = FIRST_KNOWN; start < LAST_KNOWN; start += PROBE_SECONDS) {
    let [before, after] = [start, start + PROBE_SECONDS];
    const offset = zone(before);
    if (zone(after) === offset) continue;
    while (after - before > 1) {
      const middle = Math.floor((before + after) / 2);
      [before, after] = zone(middle) === offset ? [middle, after] : [before, middle];
    }
    found.push(after);
  }
  return found;
}

const zoneOrNone = (name: Constant | undefined) => unlessThrown(NoValue, () => zoneNamed(String(name)));

function offsetAt(second: number, zone: Zone | undefined): Term | undefined {
  const isInRange = second >= FIRST_COMPUTED_DAY * DAY_SECONDS && second < (LAST_COMPUTED_DAY + 1) * DAY_SECONDS;
  return zone === undefined || !isInRange ? undefined : number(typeof zone === 'number' ? zone : zone(second));
}

function offsetIn(second: Term, name: Term, what: string): Term {
  const [zone, fixed] = [zoneOrNone(name.value), numberIn(second)];
  if (typeof zone === 'number') return number(zone);
  const known = fixed && offsetAt(fixed.toNumber(), zone);
  if (known) return known;
  const exactly = ([at, named]: Constant[]) => offsetAt(Number(at), zoneOrNone(named));
  const offset = withBound(opaque('Int', 'zone_offset', [second, name], { what, exactly }), DAY_SECONDS);
  if (offset.laws) return offset;
  offset.laws = [within(offset, -DAY_SECONDS, DAY_SECONDS)];
  if (!zone) {
    offset.laws.push(implies(eq(name, UTC), eq(offset, ZERO)));
    offset.preferences = [eq(name, UTC)];
    return offset;
  }
  const listed = cached(changes, zone, () => changesIn(zone)).reduce(
    (earlier, change) => ite(lt(second, number(change)), earlier, number(zone(change))),
    number(zone(FIRST_KNOWN)),
  );
  const isListed = within(second, FIRST_KNOWN, LAST_KNOWN);
  offset.laws.push(implies(isListed, eq(offset, listed)));
  offset.preferences = [isListed];
  return offset;
}

/** `partOf` gets the seconds since 1970 began on the clocks of the zone. */
const onTheClock =
  (partOf: (local: Term) => EncodedResult): CallEncoder =>
  ({ moments: [instant], texts: [, zones], spellings, source }) =>
    forEachOption(zones, spellings, ({ term: name }) => {
      const isUnknown = ([named]: Constant[]) => truth(zoneOrNone(named) === undefined);
      const fails =
        name.value === undefined
          ? opaque('Bool', 'unknown_zone', [name], { what: source(), exactly: isUnknown })
          : isUnknown([name.value]);
      const second = floorOf(instant.term);
      const part = partOf(plus(second, fails === TRUE ? ZERO : offsetIn(second, name, source())));
      return { ...part, fails: or(fails, part.fails ?? FALSE) };
    });

export const localDate = onTheClock((local) => ({
  body: { kind: 'date', term: quotient(local, DAY_SECONDS) },
  fails: not(isMomentInRange(local, DAY_SECONDS)),
}));
export const localHour = onTheClock((local) => asNumber(withBound(quotient(remainder(local, DAY_SECONDS), 3600), 24)));
export const localMinute = onTheClock((local) => asNumber(withBound(quotient(remainder(local, 3600), 60), 60)));
