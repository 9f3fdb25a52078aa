import { type RefObject, useEffect } from 'react';
import { type ReviewEntry, type ReviewedClause, relevantClauses } from '../../../src/draft/review/review.ts';
import { type DraftSelection, useDraft } from './store.ts';

/** `part` is the tab to show with the selection, if that should change. */
const select = (from: DraftSelection['from'], clauses: number[], entries: string[], part = useDraft.getState().part) =>
  useDraft.setState({ part, selection: { from, clauses, entries } });

export const selectClause = ({ number, entries }: ReviewedClause): void =>
  select('policy', [number], entries, entries.length > 0 ? 'rules' : undefined);

export const selectEntry = (entry: ReviewEntry): void => select('rules', relevantClauses(entry), [entry.id]);

export const showEntry = (entry: ReviewEntry): void => select('checks', relevantClauses(entry), [entry.id], 'rules');

export const showClauses = (clauses: number[]): void => select('rules', clauses, []);

/** Brings the first selected row of a list into view when the other side was clicked. */
export function useScrollToSelection(list: RefObject<HTMLElement | null>, side: DraftSelection['from']): void {
  const selection = useDraft((state) => state.selection);
  useEffect(() => {
    if (selection?.from === side) return;
    list.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: 'center' });
  }, [list, side, selection]);
}
