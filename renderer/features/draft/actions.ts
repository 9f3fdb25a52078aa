import { showView } from '../../state/navigation.ts';
import { policyInHand } from './current-draft.ts';
import { useDraft } from './store.ts';

export const draftActions = {
  'add-policy'() {
    showView('draft');
    if (policyInHand() !== undefined) useDraft.setState({ dialog: 'add-policy' });
  },
};
