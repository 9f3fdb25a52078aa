/**
 * A backup of unsaved text in the browser's storage, for when the backend cannot be reached.
 * Storage is separate for each port but cookies are shared, so a cookie, which holds no text, names the port.
 */
import { type UnsavedWork, unsavedWorkSchema } from '../../../main/protocol/files.ts';
import { openStored } from '../../../src/kb/stored.ts';

const FORMAT = 'hornbook-unsaved';
const YEAR_IN_SECONDS = 31_536_000;
/** A cookie's value when the window's text was saved or discarded, so that the backend's backup is out of date. */
const NOTHING = 'nothing';

const keyOf = (project: string, window = ''): string => `${FORMAT}-${project}-${window}`;

function setCookie(key: string, value: string, seconds: number): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is too late for a page that is closing
  document.cookie = `${key}=${value}; max-age=${seconds}; path=/; samesite=strict`;
}

const readWork = (text: string): UnsavedWork =>
  unsavedWorkSchema.parse(openStored(text, FORMAT, 1, 'record of unsaved text'));

/** False if the browser has no room, or allows no storage. */
export function writeBrowserBackup(project: string, work: UnsavedWork): boolean {
  const key = keyOf(project, work.window);
  try {
    localStorage.setItem(key, JSON.stringify({ format: FORMAT, version: 1, ...work }));
    setCookie(key, work.files.length > 0 ? location.port : NOTHING, YEAR_IN_SECONDS);
    return true;
  } catch {
    return false;
  }
}

export function removeBrowserBackup(project: string, window: string): void {
  const key = keyOf(project, window);
  // The list is empty if the browser allows no storage, where `removeItem` would throw.
  if (!listBrowserBackups(project).includes(window)) return;
  localStorage.removeItem(key);
  removeBackupCookie(project, window);
}

/** The ids of the windows that left a backup of the project on this port. */
export function listBrowserBackups(project: string): string[] {
  try {
    const prefix = keyOf(project);
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
  } catch {
    return [];
  }
}

export function readBrowserBackup(project: string, window: string): UnsavedWork | undefined {
  const text = listBrowserBackups(project).includes(window) && localStorage.getItem(keyOf(project, window));
  return text ? readWork(text) : undefined;
}

/** The windows of this browser that have a backup of the project, on any port. No port means nothing is unsaved. */
export function readBackupCookies(project: string): { window: string; port: string | undefined }[] {
  const pattern = new RegExp(`(?:^|; )${keyOf(project)}([a-z\\d-]+)=(\\d+|${NOTHING})`, 'g');
  return [...document.cookie.matchAll(pattern)].map(([, window = '', port]) => ({
    window,
    port: port === NOTHING ? undefined : port,
  }));
}

export const removeBackupCookie = (project: string, window: string): void => setCookie(keyOf(project, window), '', 0);
