import { showView } from '../../state/navigation.ts';
import { currentPolicy } from './current-draft.ts';
import { useDraft } from './store.ts';

export const draftActions = {
  'add-policy'() {
    showView('draft');
    if (currentPolicy() !== undefined) useDraft.setState({ dialog: 'add-policy' });
  },
};
