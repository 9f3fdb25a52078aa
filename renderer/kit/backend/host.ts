import { create } from 'zustand';
import type { StartupState } from '../../../main/protocol/api.ts';

interface Host {
  start?: Omit<StartupState, 'project' | 'notice'>;
  /** Why the backend could not be reached at launch. */
  fault?: string | undefined;
}

export const useHost = create<Host>(() => ({}));

export const isDesktop = (): boolean => useHost.getState().start?.host === 'desktop';

export const isMac = (): boolean => /Mac/.test(navigator.userAgent);
