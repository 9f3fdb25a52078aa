/** What `test --strength` finds, and the words for it. */
import type { Case } from '../../cases/case.ts';
import { placeInWords } from '../../cases/reports/terminal.ts';
import type { RunnerOptions } from '../../cases/runner.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Place } from '../../kb/model.ts';
import { groupAdjacent } from '../../util/collections.ts';
import { counted, listed } from '../../util/wording.ts';

export interface CasesToJudge extends Pick<RunnerOptions, 'tolerance' | 'reading'> {
  cases: Case[];
}

/** From the gravest to the slightest. */
export const SLIP_KINDS = ['removed', 'dropped', 'flipped', 'limit', 'figure'] as const;

export type SlipKind = (typeof SLIP_KINDS)[number];

export interface SlipFinding {
  kind: SlipKind;
  /**
   * `unnoticed`: it changes a result, and no case fails. `unconfirmed`: only generated cases fail. `unsettled`: no case
   * fails, and it may change nothing. `untried`: the time ran out before all the cases were run.
   */
  standing: 'unnoticed' | 'unconfirmed' | 'unsettled' | 'untried';
  place: Place;
  /** The slip is "if", `lead` and `instead`. Those with one `lead` can share a sentence. */
  lead: string;
  instead: string;
  message: string;
  /** Facts on which an unnoticed slip changes a result. */
  facts?: JsonObject;
  /** The generated case that notices it. */
  case?: string;
  /** Why it is unsettled. */
  reason?: string;
  /** It changes nothing among lists of up to this many items. */
  bounded?: number;
}

export interface Strength {
  /** Those that change nothing are not among them. */
  total: number;
  noticed: number;
  harmless: number;
  /** In the order of their gravity, and then of the rules. */
  slips: SlipFinding[];
  notes: string[];
}

export function slipInWords({ standing, lead, instead, reason, case: name }: Omit<SlipFinding, 'message'>): string {
  const slip = `${lead} ${instead}`;
  if (standing === 'untried') return `There was no time to see whether a case would fail if ${slip}.`;
  if (standing === 'unconfirmed') return `If ${slip}, only unconfirmed cases would fail, such as “${name}”.`;
  const doubt = standing === 'unsettled' ? ` It is not known whether a result would change: ${reason}.` : '';
  return `If ${slip}, every case would still pass.${doubt}`;
}

/** The unnoticed, the unsettled and the unconfirmed, with one sentence for each test or figure: "… were 149 or 151". */
export function sentencesFor({ slips }: Strength): SlipFinding[][] {
  const keyOf = ({ standing, lead, place, reason }: SlipFinding) => JSON.stringify([standing, lead, place, reason]);
  return [['unnoticed'], ['unsettled', 'untried'], ['unconfirmed']].map((standings) => {
    const wanted = slips.filter(({ standing }) => standings.includes(standing));
    return groupAdjacent(wanted, (slip, before) => keyOf(slip) === keyOf(before)).map((alike) => {
      const merged = { ...alike[0], instead: listed([...new Set(alike.map(({ instead }) => instead))], 'or') };
      return { ...merged, message: slipInWords(merged) };
    });
  });
}

/** A slip that is only bounded fails no run, as in Verify. */
export const hasHoles = ({ slips }: Strength): boolean =>
  slips.some(({ standing, bounded }) => standing !== 'unconfirmed' && bounded === undefined);

export function strengthInWords({ total, noticed, harmless, slips }: Strength): string {
  const count = (...standings: string[]) => slips.filter(({ standing }) => standings.includes(standing)).length;
  const [unconfirmed, open] = [count('unconfirmed'), count('unsettled', 'untried')];
  return [
    `The cases notice ${noticed} of ${counted(total, 'slip')}.`,
    unconfirmed > 0 && `Only unconfirmed cases notice ${unconfirmed} of those.`,
    open > 0 && `Of the others, ${open} could not be settled.`,
    harmless > 0 &&
      `${harmless} more ${harmless > 1 ? 'change nothing, and are' : 'changes nothing, and is'} left out.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Paragraphs, each as its lines. With `cut`, which shortens a list, the slips that unconfirmed cases notice are only counted. */
export function strengthLines(strength: Strength, cut?: (lines: string[]) => string[]): string[][] {
  const lists = sentencesFor(strength)
    .slice(0, cut ? -1 : undefined)
    .map((slips) => slips.map(({ place, message }) => `${placeInWords(place)}: ${message}`));
  return [...lists.map((lines) => cut?.(lines) ?? lines), [strengthInWords(strength), ...strength.notes]];
}
