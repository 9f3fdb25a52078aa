/** The date and time that clocks show in a zone. Named zones follow the host's zone data. */
import { cached } from '../util/cache.ts';
import type { Instant } from './dates.ts';
import { NoValue } from './errors.ts';
import { fold } from './text.ts';
import { printBriefly } from './text-functions.ts';

/** How many seconds clocks are ahead of UTC: always, or at a second since 1970. */
export type Zone = number | ((second: number) => number);

const OFFSET = /^([+-])([01]\d|2[0-3]):([0-5]\d)$/;

function secondsIn([, sign, hours = '0', minutes = '0', seconds = '0']: readonly string[]): number {
  const size = (Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds);
  return sign === '+' ? size : 0 - size;
}

function namedZone(timeZone: string): Zone {
  const { format } = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  return (second) => secondsIn(/GMT(.)(\d+):(\d+)(?::(\d+))?/.exec(format(second * 1000)) ?? []);
}

const named = new Map<string, Zone>();

export function zoneNamed(text: string): Zone {
  const name = fold(text);
  const offset = OFFSET.exec(name);
  if (offset || /^(UTC|GMT|Z)$/.test(name)) return secondsIn(offset ?? []);
  try {
    // Hosts also take abbreviations, but not as people mean them: to them BST is the time in Bangladesh.
    if (name.includes('/')) return cached(named, name, () => namedZone(name));
  } catch {
    // The host has no such zone.
  }
  throw new NoValue(`${printBriefly(text)} is not a known time zone, such as "Europe/Berlin", "+10:00" or "UTC"`);
}

/** The whole minutes since 1970 began on the clocks of the zone. */
export function localMinutes({ day, nanosIntoDay }: Instant, zone: Zone): number {
  const second = day.count * 86_400 + Number(nanosIntoDay / 1_000_000_000n);
  return Math.floor((second + (typeof zone === 'number' ? zone : zone(second))) / 60);
}
