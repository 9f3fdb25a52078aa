import { showDetail, showView, useNavigation } from '../../state/navigation.ts';

export const tryActions = {
  try() {
    if (useNavigation.getState().panesCovered) showView('rules');
    setTimeout(() =>
      document.querySelector<HTMLElement>('.facts :is(input:checked, input[type="text"], select, button)')?.focus(),
    );
  },
  'show-explanation': () => showDetail('explanation'),
};
