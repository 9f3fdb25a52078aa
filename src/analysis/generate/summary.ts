import { counted, listed } from '../../util/wording.ts';
import type { Generated } from './generated.ts';

export function coverageInWords({ cases, slips, rules, branches }: Generated): string {
  const deeds = listed([
    `notice ${slips.covered} of ${counted(slips.total, 'slip')}`,
    `fire ${rules.covered} of ${counted(rules.total, 'rule')}`,
    ...(branches.total > 0 ? [`take ${branches.covered} of the ${branches.total} branches of functions`] : []),
  ]);
  return cases.length > 0
    ? `With ${counted(cases.length, 'new case')}, the cases ${deeds}.`
    : `There is nothing to add: the cases ${deeds}.`;
}
