import { withoutPositions } from '../../../../src/kb/blocks.ts';
import { showDetail } from '../../../state/navigation.ts';
import type { Answer } from '../../../state/try/answer.ts';
import type { ListResult } from '../../../state/try/item-results.ts';
import { useTry } from '../../../state/try/store.ts';

/** The list that an item such as `lines[2]` is in, if the decision went through it. */
export const listHolding = (answer: Answer | undefined, item: string): ListResult | undefined =>
  answer?.kind === 'decided' ? answer.lists.find(({ name }) => `${name}[]` === withoutPositions(item)) : undefined;

/** Shows why one item has its results. The empty path stands for the whole case. */
export function explainItem(path: string): void {
  useTry.setState({ explained: path });
  showDetail('explanation');
}
