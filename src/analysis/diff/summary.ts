import { capitalised, counted, ticked } from '../../util/wording.ts';
import { someOf } from '../examples/words.ts';
import type { Difference, ResponsibleRule, VersionComparison } from './difference.ts';
import { changeOf, sharedOutcomes } from './group-words.ts';

const CHANGES: Record<ResponsibleRule['change'], string> = {
  added: ' (new)',
  removed: ' (removed)',
  changed: ' (changed)',
  same: '',
};

/** Beside a group, the facts of a longer one would only bury it. They are in `facts`. */
export const LONGEST_EXAMPLE = 120;

/** It says from what to what only where that holds for the whole group, and otherwise as an example. */
export function differenceInWords(difference: Omit<Difference, 'message'>): string {
  const { label, words, group, example, throughout, rules } = difference;
  const named = rules.map(({ label: title, change }) => `“${title}”${CHANGES[change]}`);
  const because = rules.length > 0 ? `, because of ${someOf(named)}` : '';
  const fromTo = `from ${words.before} to ${words.after}`;
  if (!group) return `For example, ${label} goes ${fromTo} ${example}${because}.`;
  if (throughout.before && throughout.after) return `${label} goes ${fromTo} ${group}${because}.`;
  const instance =
    example.length > LONGEST_EXAMPLE
      ? `In the example, it goes ${fromTo}.`
      : `For example, it goes ${fromTo} ${example}.`;
  return `${changeOf(label, sharedOutcomes(difference))} ${group}${because}. ${instance}`;
}

function findingOf({ same, where, differences, inputs, outputs, inconclusive }: VersionComparison): string {
  if (same)
    return `the two versions decide alike, and that is proved for all complete facts${where ? ' that meet this condition' : ''}.`;
  if (same === null) return 'no difference was found, but it is not proved that there is none.';
  const changed = new Set([...differences, ...outputs].map(({ variable }) => variable)).size;
  const assumptions = inputs.filter(({ kind }) => kind === 'assumption').length;
  const ways = [
    ...(changed > 0 ? [`differ in ${counted(changed, 'output')}`] : []),
    ...(inputs.length > assumptions ? ['accept different facts'] : []),
    ...(assumptions > 0 ? ['assume different things'] : []),
  ];
  const isOtherwiseAlike = changed === 0 && inconclusive.length === 0;
  const rest = isOtherwiseAlike
    ? ` On ${assumptions > 0 ? 'complete ' : ''}facts that both accept, they decide alike.`
    : '';
  return `the two versions ${ways.join(', and ')}.${rest}`;
}

export function verdictOn(comparison: VersionComparison): string {
  const { where } = comparison;
  if (!where) return capitalised(findingOf(comparison));
  return `Where ${where.includes('`') ? where : ticked(where)}, ${findingOf(comparison)}`;
}
