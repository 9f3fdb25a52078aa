import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { HornbookError } from '../../../src/kb/errors.ts';
import { cached } from '../../../src/util/cache.ts';
import type { Project, RecentProject } from '../../protocol/api.ts';
import { HttpError } from '../http/http-error.ts';
import type { AppPaths } from '../storage/app-paths.ts';
import type { SettingsStore } from '../storage/settings-store.ts';
import { OpenProject, projectId, projectName } from './open-project.ts';
import { Recovery } from './recovery.ts';

const RECENT_KEPT = 12;

/** The projects that have been opened since launch, and the list of recent ones. */
export class Workspace {
  readonly recovery: Recovery;
  readonly #store: SettingsStore;
  readonly #appPaths: AppPaths;
  /** Closing a project leaves it here: another tab may still be editing it. */
  readonly #projects = new Map<string, OpenProject>();
  #current: OpenProject | undefined;
  #notice: string | undefined;

  constructor(store: SettingsStore, appPaths: AppPaths) {
    this.recovery = new Recovery(dirname(appPaths.settingsFile));
    this.#store = store;
    this.#appPaths = appPaths;
  }

  async open(path: string): Promise<Project> {
    const opened = await this.#register(path).catch((error) => this.#rescueUnsaved(path, error));
    const project = await opened.read().catch((error) => this.#rescueUnsaved(opened.location, error));
    this.#current = opened;
    // A list that cannot be written must not keep anyone from their rules.
    await this.#changeRecent((recent) => [opened.location, ...recent.filter((each) => each !== opened.location)]).catch(
      (error: Error) => project.notices.push(`Not added to your recent projects. ${error.message}`),
    );
    return project;
  }

  /** Opens the path named at launch. If it cannot be opened, the welcome screen says why. */
  async openAtLaunch(path: string): Promise<void> {
    await this.open(path).catch((error) => this.#setNotice(error));
  }

  /** Gives an id to a path from the operating system, so that the window can open it with `openRecent`. */
  async registerPath(path: string): Promise<string> {
    return (await this.#register(path)).id;
  }

  async openRecent(id: string): Promise<Project> {
    const { recent } = await this.#store.read();
    const location = recent.find((each) => projectId(each) === id) ?? this.#projects.get(id)?.location;
    if (location === undefined) throw new HttpError(404, 'That project is no longer among your recent ones.');
    return this.open(location);
  }

  project(id: string): OpenProject {
    const project = this.#projects.get(id);
    if (!project) throw new HttpError(404, 'That project is not open. Copy any unsaved text, then open it again.');
    return project;
  }

  /** Like `project`, but also for a window that was left open from an earlier launch. */
  async resume(id: string): Promise<OpenProject> {
    if (!this.#projects.has(id)) {
      const location = (await this.#store.read()).recent.find((each) => projectId(each) === id);
      if (location !== undefined) await (await this.#register(location)).read();
    }
    return this.project(id);
  }

  close(id: string | undefined): void {
    if (id === undefined || id === this.#current?.id) this.#current = undefined;
  }

  async readCurrent(): Promise<Project | null> {
    try {
      return (await this.#current?.read()) ?? null;
    } catch (error) {
      this.#setNotice(error);
      this.#current = undefined;
      return null;
    }
  }

  takeNotice(): string | undefined {
    const notice = this.#notice;
    this.#notice = undefined;
    return notice;
  }

  async recent(): Promise<RecentProject[]> {
    return (await this.#store.read()).recent.map((location) => ({
      id: projectId(location),
      name: projectName(location),
      location,
      missing: !existsSync(location),
    }));
  }

  async forget(id: string): Promise<void> {
    await this.#changeRecent((recent) => recent.filter((location) => projectId(location) !== id));
  }

  async #register(path: string): Promise<OpenProject> {
    const found = await OpenProject.at(path, dirname(this.#appPaths.settingsFile));
    return cached(this.#projects, found.id, () => found);
  }

  /** If a project cannot be opened, its unsaved text cannot be restored either, so it is written to a folder. */
  async #rescueUnsaved(location: string, error: Error): Promise<never> {
    const folder = join(this.#appPaths.projects, `${projectName(location)} unsaved text`);
    if (!(await this.recovery.copyOut(projectId(location), folder).catch(() => false))) throw error;
    throw new HornbookError(`${error.message}. The text that you had not saved there is now in ${folder}.`);
  }

  #changeRecent(change: (recent: string[]) => string[]) {
    return this.#store.update((stored) => ({ ...stored, recent: change(stored.recent).slice(0, RECENT_KEPT) }));
  }

  #setNotice(error: unknown): void {
    if (!(error instanceof HornbookError)) throw error;
    this.#notice = `Could not open ${error.message}`;
  }
}
