/** Says whom a change affects, in the same words in the studio and on the command line. */
import type { Difference, Pair, VersionComparison } from './difference.ts';

/** "Fee was 500, and is now 0". `names` are for two versions of which neither is the earlier. */
export function changeOf(label: string, { before, after }: Partial<Pair<string>>, names?: Pair<string>): string {
  if (names)
    return before && after
      ? `${label} is ${before} in ${names.before}, and ${after} in ${names.after}`
      : `${label} differs`;
  if (!before) return `${label} changes${after ? ` to ${after}` : ''}`;
  return after ? `${label} was ${before}, and is now ${after}` : `${label} changes from ${before}`;
}

/** Those outcomes of the example that all of its group share. */
export const sharedOutcomes = ({ words, throughout }: Difference): Partial<Pair<string>> => ({
  ...(throughout.before && { before: words.before }),
  ...(throughout.after && { after: words.after }),
});

/** Whether the groups cover everyone who changes. Undefined if no output is found to change. */
export function coverageOf({ differences, complete, inputs }: VersionComparison): string | undefined {
  const groups = differences.filter(({ when }) => when !== undefined).length;
  if (differences.length === 0) return undefined;
  if (groups === 0) return 'These are only examples. Others may change too.';
  const [these, cover] = groups === 1 ? ['this group', 'covers'] : ['these groups', 'cover'];
  const among = inputs.length > 0 ? ', among complete facts that both versions accept' : '';
  return complete
    ? `It is proved that ${these} ${cover} everyone who changes${among}.`
    : `Everyone in ${these} changes, but others may change too.`;
}

/** One side of a change. A bare "refused" beside an amount would be taken for a declined claim. */
export const sideInWords = (words: string): string => (words === 'refused' ? 'facts refused' : words);

export const changeInWords = ({ before, after }: Pair<string>): string =>
  `${sideInWords(before)} → ${sideInWords(after)}`;
