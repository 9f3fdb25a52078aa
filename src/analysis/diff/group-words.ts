/** Says whom a change affects, in the same words in the studio and on the command line. */
import type { Difference, Pair, VersionComparison } from './difference.ts';

type Outcomes = Partial<Pair<string>> & { verb?: string };

/** Those outcomes of the example that all of its group share, and the way in which they all go. */
export const sharedOutcomes = (difference: Omit<Difference, 'message'>): Outcomes => {
  const { words, throughout, direction, after } = difference;
  const moves = typeof after === 'string' ? `moves ${direction === 'up' ? 'later' : 'earlier'}` : `goes ${direction}`;
  return {
    ...(throughout.before && { before: words.before }),
    ...(throughout.after && { after: words.after }),
    ...(direction && { verb: moves }),
  };
};

/** "Fee was 500, and is now 0". `names` are for two versions of which neither is the earlier. */
export function changeOf(label: string, { before, after, verb = 'changes' }: Outcomes, names?: Pair<string>): string {
  if (names)
    return before && after
      ? `${label} is ${before} in ${names.before}, and ${after} in ${names.after}`
      : `${label} differs`;
  if (!before) return `${label} ${verb}${after ? ` to ${after}` : ''}`;
  return after ? `${label} was ${before}, and is now ${after}` : `${label} ${verb} from ${before}`;
}

/** Whether the groups cover everyone who changes. Undefined if no output is found to change. */
export function coverageOf({ differences, complete, limits }: VersionComparison): string | undefined {
  const groups = differences.filter(({ when }) => when !== undefined).length;
  if (differences.length === 0) return undefined;
  const [these, cover] = groups === 1 ? ['this group', 'covers'] : ['these groups', 'cover'];
  if (complete) return `It is proved that ${these} ${cover} everyone who changes and whose facts are complete.`;
  const others =
    groups === 0
      ? 'These are only examples. Others may change too.'
      : `Everyone in ${these} changes, but others may change too.`;
  return [others, ...limits.map(({ message }) => message)].join(' ');
}

/** One side of a change. A bare "refused" beside an amount would be taken for a declined claim. */
export const sideInWords = (words: string): string => (words === 'refused' ? 'facts refused' : words);

export const changeInWords = ({ before, after }: Pair<string>): string =>
  `${sideInWords(before)} → ${sideInWords(after)}`;
