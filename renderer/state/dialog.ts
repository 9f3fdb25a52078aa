import { create } from 'zustand';

/** The dialogs that belong to the whole window. A feature keeps its own dialogs in its own store. */
type WindowDialog = 'new' | 'new-from-policy' | 'import' | 'export' | 'open' | 'settings' | 'palette';

export const useDialog = create<{ dialog?: WindowDialog }>(() => ({}));

export const showDialog = (dialog: WindowDialog | undefined): void => useDialog.setState({ dialog });
