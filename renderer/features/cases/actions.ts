import { useCases } from '../../state/cases/store.ts';
import { showDetail, showView } from '../../state/navigation.ts';

export function openDialog(dialog: 'add' | 'generate' | 'options'): void {
  showView('cases');
  useCases.setState({ dialog });
}

export const closeDialog = (): void => useCases.setState({ dialog: undefined });

export const casesActions = {
  'add-case': () => openDialog('add'),
  'generate-cases': () => openDialog('generate'),
  'show-coverage': () => showDetail('coverage'),
};
