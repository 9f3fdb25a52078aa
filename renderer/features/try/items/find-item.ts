import { withoutPositions } from '../../../../src/kb/blocks.ts';
import { showDetail, useNavigation } from '../../../state/navigation.ts';
import type { Answer } from '../../../state/try/answer.ts';
import type { ListResult } from '../../../state/try/item-results.ts';
import { useTry } from '../../../state/try/store.ts';

/** The list that an item such as `lines[2]` is in, if the decision went through it. */
export const listHolding = (answer: Answer | undefined, item: string): ListResult | undefined =>
  answer?.kind === 'decided' ? answer.lists.find(({ name }) => `${name}[]` === withoutPositions(item)) : undefined;

/** Makes the explanation one about this item. The empty path stands for the whole case. */
export const explainItem = (path: string): void => useTry.setState({ explained: path });

/** Shows what decided the results of an item, or of the whole case, with room to read it. */
export function showWhy(path: string): void {
  useTry.setState({ explained: path, showsEveryRule: false });
  showDetail('explanation');
  useNavigation.setState({ detailTall: true });
}
