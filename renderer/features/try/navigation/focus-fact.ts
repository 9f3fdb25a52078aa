import { flushSync } from 'react-dom';
import { isWithin } from '../../../../src/data/values/names.ts';
import { ITEMS_ON_A_PAGE, showPage } from './layout-store.ts';

/** Brings the field for a fact into view and puts the caret in it. */
export function focusFact(path: string): void {
  flushSync(() => {
    for (const { 1: position, index } of path.matchAll(/\[(\d+)\]/g))
      showPage(path.slice(0, index), Math.floor((Number(position) - 1) / ITEMS_ON_A_PAGE));
  });
  // The form has no field for a part of something that is unknown or assumed as a whole, so that whole is taken.
  const field = [...document.querySelectorAll<HTMLElement>('[data-fact]')].findLast(({ dataset: { fact = '' } }) =>
    isWithin(path, fact),
  );
  const control = field?.querySelector<HTMLElement>('input[type="text"], select, input:checked');
  field?.scrollIntoView({ block: 'nearest' });
  (control ?? field?.querySelector<HTMLElement>('input'))?.focus({ focusVisible: true } as FocusOptions);
}
