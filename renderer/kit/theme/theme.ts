import { create } from 'zustand';
import type { Settings } from '../../../main/protocol/api.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { call } from '../backend/call.ts';
import { notify } from '../controls/notices.tsx';

export type Theme = Settings['theme'];

const systemIsDark = window.matchMedia('(prefers-color-scheme: dark)');

export const useTheme = create<{ theme: Theme; isDark: boolean }>(() => ({
  theme: 'system',
  isDark: systemIsDark.matches,
}));

export function applyTheme(theme: Theme): void {
  const isDark = theme === 'system' ? systemIsDark.matches : theme === 'dark';
  document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
  useTheme.setState({ theme, isDark });
}

systemIsDark.addEventListener('change', () => applyTheme(useTheme.getState().theme));

export function chooseTheme(theme: Theme): void {
  applyTheme(theme);
  call('saveSettings', { theme }).catch((error) =>
    notify('theme', 'open', `The theme will not be remembered. ${messageOf(error)}`),
  );
}
