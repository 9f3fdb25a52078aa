import type { UnsavedFile, UnsavedWork } from '../../../main/protocol/files.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { call } from '../../kit/backend/call.ts';
import { isDesktop } from '../../kit/backend/host.ts';
import { removeBrowserBackup, writeBrowserBackup } from './browser-backup.ts';
import { useSafety } from './safety-store.ts';

/** A long text is backed up less often, since each backup takes the window's time. */
const delayFor = (files: UnsavedFile[]): number =>
  Math.min(1500, 300 + files.reduce((size, { text }) => size + text.length, 0) / 2000);
const TIMEOUT_MS = 10_000;

/** Keeps a copy of one window's unsaved text for one project: with the backend, or failing that in the browser. */
export class UnsavedBackup {
  readonly project: string;
  readonly window = crypto.randomUUID();
  #work: UnsavedWork = { window: this.window, files: [], replaces: [] };
  #withBackend: UnsavedWork | undefined = this.#work;
  #inBrowser: UnsavedWork | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #last: Promise<void> = Promise.resolve();

  constructor(project: string) {
    this.project = project;
  }

  update(files: UnsavedFile[]): void {
    const before = this.#work.files;
    const isSame = (key: keyof UnsavedFile) =>
      files.length === before.length && files.every((file, at) => file[key] === before[at]?.[key]);
    const isTyping = isSame('path') && isSame('revision');
    if (isTyping && isSame('text')) return;
    this.#work = { ...this.#work, files };
    // Typing does not restart the timer, or no backup would be made until it paused. A save or discard is sent at once.
    if (!isTyping && files.length <= before.length) void this.flush();
    else this.#timer ??= setTimeout(() => this.flush(), delayFor(files));
  }

  /** Deletes the backups of these windows, but only after this one, which holds their text, has been written. */
  takeOver(windows: string[]): Promise<void> {
    this.#work = { ...this.#work, replaces: [...this.#work.replaces, ...windows] };
    return this.flush();
  }

  /** Retries after a failure, or if the backup has gone: a window in another browser may have taken it over. */
  confirm(isKept: boolean): void {
    if (!isKept && this.#work.files.length > 0 && this.#withBackend === this.#work) this.#withBackend = undefined;
    if (!this.#timer) void this.flush();
  }

  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#last = this.#last.then(() => this.#send());
    return this.#last;
  }

  /** Synchronous, so that it works while the page closes. Not on the desktop, whose storage is on the backend's disk. */
  storeInBrowser(): boolean {
    const work = this.#work;
    if (work === this.#withBackend || work === this.#inBrowser) return true;
    if (isDesktop() || !writeBrowserBackup(this.project, work)) return false;
    this.#inBrowser = work;
    return true;
  }

  async #send(): Promise<void> {
    const work = this.#work;
    if (work === this.#withBackend) return;
    try {
      // Another program may have the port by now, so no text goes there until Hornbook has answered again.
      const { connectionError } = useSafety.getState();
      if (connectionError && !isDesktop()) throw new Error(connectionError);
      await call('keepUnsaved', { project: this.project, ...work }, TIMEOUT_MS);
    } catch (error) {
      const backupFailure = { reason: messageOf(error), inBrowser: this.storeInBrowser() };
      useSafety.setState({ backupFailure: this.#work.files.length > 0 ? backupFailure : undefined });
      return;
    }
    this.#withBackend = { ...work, replaces: [] };
    const replaces = this.#work.replaces.filter((window) => !work.replaces.includes(window));
    const isLatest = this.#work === work;
    this.#work = isLatest ? this.#withBackend : { ...this.#work, replaces };
    for (const window of work.replaces) removeBrowserBackup(this.project, window);
    // If the page began to close meanwhile, its backup in the browser is newer than what was sent, and stays.
    if (isLatest || this.#inBrowser?.files !== this.#work.files) removeBrowserBackup(this.project, this.window);
    useSafety.setState({ backupFailure: undefined });
  }
}
