import { useCases } from '../../state/cases/store.ts';
import { showDetail, showView } from '../../state/navigation.ts';

function openDialog(dialog: 'add' | 'generate'): void {
  showView('cases');
  useCases.setState({ dialog });
}

export const casesActions = {
  'add-case': () => openDialog('add'),
  'generate-cases': () => openDialog('generate'),
  'show-coverage': () => showDetail('coverage'),
};
