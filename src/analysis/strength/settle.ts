import type { Case } from '../../cases/case.ts';
import type { JsonObject } from '../../kb/json.ts';
import { changesNoTest, diesOut, type Showing, solvedToShow } from './proofs.ts';
import { factsOf, type MadeGuard, type SlipAnalysis } from './slip-analysis.ts';
import type { Slip } from './slips.ts';

/** `guard` is missing where the slip shows only on facts that end in a conflict or a failure. */
export type Settled = Showing & { guard?: MadeGuard | undefined };

type Way = (slip: Slip) => Promise<Showing | undefined>;

/** Of the budget. The solver first gets little time for each slip, so that a hard one holds up no others. */
const SHARE_FOR_ONE = 0.01;
const SHARE_TO_WASTE = 0.07;
const SHARE_FOR_HARD = 0.2;
/** Where it fails on more than these, a little more time for a few would be of no use. */
const MAX_TO_TRY_HARDER = 12;

const TOO_HARD = { is: 'inconclusive', reason: 'the solver found no answer in time' } as const;

export const OUT_OF_TIME = { is: 'inconclusive', reason: 'the time ran out' } as const;

const isHarmless = (slip: Slip, settled: ReadonlyMap<Slip, Settled>) => settled.get(slip)?.is === 'impossible';

const isTried = ({ unless }: Slip, settled: ReadonlyMap<Slip, Settled>) => !unless || isHarmless(unless, settled);

/** The slips that a case should notice, and how many others change nothing. */
export function sortedOut(slips: readonly Slip[], settled: ReadonlyMap<Slip, Settled>) {
  const tried = slips.filter((slip) => isTried(slip, settled));
  const counting = tried.filter((slip) => !isHarmless(slip, settled));
  return { counting, harmless: tried.length - counting.length };
}

/**
 * Finds facts on which each slip shows, or proves that it changes nothing, until the solver's time is up. The cases for
 * those facts are added to `analysis.made`. With `tidy`, they are for people to read.
 */
export async function settleSlips(
  analysis: SlipAnalysis,
  slips: readonly Slip[],
  budget: number,
  tidy?: (facts: JsonObject, slip: Slip) => JsonObject,
): Promise<Map<Slip, Settled>> {
  const { context, guards, made } = analysis;
  const { solver } = context;
  const settled = new Map<Slip, Settled>();
  const quick = budget * SHARE_FOR_ONE;

  async function settle(slip: Slip, way: Way): Promise<Settled | undefined> {
    const known = guards.firstToNotice(slip, made);
    const found = known ? undefined : await way(slip);
    if (found?.is === 'found' && analysis.shows(found.facts, slip)) {
      const facts = tidy?.(found.facts, slip) ?? found.facts;
      const passing = guards.guardOf(analysis.caseFor(facts) as Case);
      if (passing) return shownBy(made[made.push({ ...passing, slip }) - 1] as MadeGuard, slip);
    }
    return known ? shownBy(known, slip) : found;
  }

  function shownBy(guard: MadeGuard, slip: Slip): Settled {
    analysis.noteShowing(guard.testCase, slip);
    return { is: 'found', facts: factsOf(guard.testCase), guard };
  }

  /** Tries each slip that is still open in this way. */
  async function round(doing: string, way: Way): Promise<void> {
    for (const [at, slip] of slips.entries()) {
      if ((settled.get(slip) ?? OUT_OF_TIME).is !== 'inconclusive' || !isTried(slip, settled)) continue;
      context.reportProgress(`${doing} ${slip.statement.words}`, at, slips.length);
      solver.topic = at + 1;
      const result = solver.isOutOfTime ? undefined : await settle(slip, way);
      settled.set(slip, result ?? settled.get(slip) ?? OUT_OF_TIME);
    }
    solver.topic = undefined;
  }

  const guessing = (slip: Slip, isThorough: boolean): Showing | undefined => {
    const facts = analysis.guessToShow(slip, isThorough);
    return facts && { is: 'found', facts };
  };
  const proving = async (slip: Slip, seconds: number, isRough: boolean): Promise<Showing | undefined> =>
    (await solver.limitedTo(seconds, () => diesOut(analysis, slip, isRough))) ? { is: 'impossible' } : undefined;

  async function searching(slip: Slip): Promise<Showing | undefined> {
    const further = () => solver.limitedTo(quick, async () => guessing(slip, true));
    // A wrong figure nearly always changes something, and a limit between two bands often does not.
    if (slip.kind === 'figure') return (await further()) ?? proving(slip, quick, true);
    if (slip.statement.rule?.kind === 'row' && (await solver.limitedTo(quick, () => changesNoTest(analysis, slip))))
      return { is: 'impossible' };
    return (await proving(slip, quick, true)) ?? further();
  }

  /** Once the solver has failed on one slip of a group it is spared the others, and once it has wasted its share, all the rest. */
  function solving(seconds: number, groupOf: (slip: Slip) => object): Way {
    const failed = new Set<object>();
    let wasted = 0;
    return async (slip) => {
      const before = settled.get(slip);
      if (before && before !== OUT_OF_TIME && before !== TOO_HARD) return before;
      // What the solver found for another slip of the statement is a further start.
      const guessed = guessing(slip, false);
      if (guessed || wasted > budget * SHARE_TO_WASTE || failed.has(groupOf(slip))) return guessed ?? TOO_HARD;
      const { unanswered, secondsLeft } = solver;
      const found =
        (await proving(slip, seconds / 2, false)) ??
        (await solver.limitedTo(seconds, () => solvedToShow(analysis, slip, !!tidy)));
      const isHard = found.is === 'inconclusive' && solver.unanswered > unanswered;
      if (isHard) wasted += secondsLeft - solver.secondsLeft;
      if (isHard) failed.add(groupOf(slip));
      return isHard && found.bounded === undefined ? TOO_HARD : found;
    };
  }

  await round('Looking for facts that show a slip in', async (slip) => guessing(slip, false));
  await round('Searching further for a slip in', searching);
  await round(
    'Solving for a slip in',
    solving(quick, ({ statement }) => statement),
  );
  const hard = [...settled.values()].filter((each) => each === TOO_HARD).length;
  const longer = Math.max(6 * quick, (budget * SHARE_FOR_HARD) / hard);
  if (hard > 0 && hard <= MAX_TO_TRY_HARDER)
    await round(
      'Trying harder on a slip in',
      solving(longer, (slip) => slip),
    );
  await round('Trying the last cases on', async () => undefined);
  return settled;
}
