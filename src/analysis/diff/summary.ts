import { capitalised, counted, ticked } from '../../util/wording.ts';
import type { VersionComparison } from './difference.ts';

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
