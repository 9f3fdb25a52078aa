import type { CaseDifference } from '../../../src/cases/case.ts';
import { itemPathsOf } from '../../../src/cases/item-paths.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { contrastOf } from '../../kit/values/words.ts';

/** What a case expects beside what it got. An item's field is called as its column is. */
export function caseContrast(difference: CaseDifference, kb: CompiledKb): ReturnType<typeof contrastOf> {
  const { kind, variable = '', expected, actual, noSuchItem } = difference;
  if (kind === 'refused')
    return {
      subject: 'Refused',
      expected: expected === true ? 'Yes' : String(expected),
      actual: (actual as string[]).join('; ') || 'No',
    };
  const items = itemPathsOf(kb);
  const ofItem = items.named(variable);
  return {
    ...contrastOf(difference, kb),
    ...(ofItem && { subject: items.labelOf(ofItem) }),
    ...(noSuchItem && { actual: 'No such item' }),
  };
}
