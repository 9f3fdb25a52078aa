import { useRef } from 'react';
import type { Answer, Decided } from '../../../state/try/answer.ts';

/** The lists whose items have results, and those that only the rules know the items of. */
export const tabledLists = ({ lists, asked }: Decided) =>
  lists.filter(
    ({ items, isBuilt, variables }) =>
      items.length > 0 &&
      (isBuilt ||
        variables.some((name) => asked.includes(name)) ||
        items[0]?.fields.some(({ isResult, isAsked }) => isResult && !isAsked)),
  );

/** In pixels. `rest` is the header, the padding, and two lines for a caveat or a long label. */
const HEIGHTS = { rest: 100, value: 29, heading: 30, item: 37 };

/**
 * The height that the result needs to show its items. It goes by their number, and not by what is said of them, so that
 * the form stays still while facts are filled in.
 */
export function useResultRoom(answer: Answer | undefined): number {
  const room = useRef({ subject: '', height: 0 });
  if (answer?.kind !== 'decided') return room.current.height;
  const lists = tabledLists(answer);
  const values = answer.asked.filter((name) => !name.includes('[')).length;
  const tables = lists.reduce((sum, { items }) => sum + HEIGHTS.heading + items.length * HEIGHTS.item, 0);
  const needed = tables && HEIGHTS.rest + values * HEIGHTS.value + tables;
  // A list that the rules build may change its length with any fact, so its room is not given back.
  const subject = JSON.stringify([answer.asked, lists.flatMap(({ isBuilt, items }) => (isBuilt ? [] : items.length))]);
  room.current = { subject, height: Math.max(needed, subject === room.current.subject ? room.current.height : 0) };
  return room.current.height;
}
