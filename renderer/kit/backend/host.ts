import { create } from 'zustand';
import type { StartupState } from '../../../main/protocol/api.ts';

interface Host {
  start?: Omit<StartupState, 'project' | 'notice'>;
  /** Why the backend could not be reached at launch. */
  fault?: string | undefined;
  dialog?: 'new' | 'new-from-policy' | 'import' | 'export' | 'open' | 'settings' | 'palette' | undefined;
}

export const useHost = create<Host>(() => ({}));

export const showDialog = (dialog: Host['dialog']): void => useHost.setState({ dialog });

export const isDesktop = (): boolean => useHost.getState().start?.host === 'desktop';
