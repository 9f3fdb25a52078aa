import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { type BrowserContext, test as base, expect } from '@playwright/test';
import { withoutModelSettings } from '../llm/clean-environment.ts';

export { expect };

/** The built command line; run it with `process.execPath`. */
export const bin = fileURLToPath(new URL('../../bin/hornbook.js', import.meta.url));

interface Launch {
  /** Added to the studio's environment, which holds none of this computer's own model settings. */
  env?: Record<string, string>;
  port?: number;
  /** Options for Node itself, such as `--import`. */
  node?: string[];
}

export interface Studio {
  /** This test's own HORNBOOK_HOME. */
  home: string;
  /** Starts the built studio, on a project if given one, and shows it in `page`. Gives its address. */
  open(path?: string, options?: Launch): Promise<string>;
  /** Kills every studio, then starts one as the last was started, on any free port, and shows it in `page`. */
  restart(options?: Launch): Promise<string>;
  /** Starts a studio without showing it. Gives its address. */
  start(path?: string, options?: Launch): Promise<string>;
  /** Writes files into a new folder and gives its path. */
  writeProject(files: Record<string, string | Uint8Array>, name?: string): Promise<string>;
  /** Where the user's copy of a sample lies once it has been opened. */
  sampleFolder(id: string): string;
  /** Ends every studio that this test has started. */
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Playwright's `test` with a `studio`. An uncaught error or a breach of the content security policy fails the test. */
export const test = base.extend<{ studio: Studio }>({
  studio: async ({ page, context }, use) => {
    const home = await realpath(await mkdtemp(join(tmpdir(), 'hornbook-')));
    const faults = await watchForFaults(context);
    const started: ChildProcess[] = [];

    async function stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
      const running = started.filter((child) => child.exitCode === null && child.signalCode === null);
      await Promise.all(running.map((child) => child.kill(signal) && once(child, 'exit')));
    }

    let last: { path: string | undefined; env: Record<string, string> } = { path: undefined, env: {} };

    async function start(path?: string, { env = {}, port, node = [] }: Launch = {}): Promise<string> {
      last = { path, env };
      const options = [...(path ? [path] : []), '--no-open', ...(port ? ['--port', String(port)] : [])];
      const child = spawn(process.execPath, [...node, bin, 'studio', ...options], {
        env: { ...withoutModelSettings(), HORNBOOK_HOME: home, ...env },
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      started.push(child);
      for await (const address of createInterface(child.stdout)) return address;
      throw new Error('The studio ended without printing its address.');
    }

    async function open(path?: string, options?: Launch): Promise<string> {
      const address = await start(path, options);
      await page.goto(address);
      return address;
    }

    await use({
      home,
      stop,
      sampleFolder: (id) => join(home, 'projects', `${id} sample`),
      start,
      open,
      async restart(options) {
        await stop('SIGKILL');
        return open(last.path, { env: last.env, ...options });
      },
      async writeProject(files, name = 'project') {
        const folder = join(home, name);
        for (const [path, content] of Object.entries(files)) {
          await mkdir(dirname(join(folder, path)), { recursive: true });
          await writeFile(join(folder, path), content);
        }
        return folder;
      },
    });

    const seen = [...faults];
    await stop('SIGKILL');
    await rm(home, { recursive: true, force: true });
    expect(seen, 'uncaught errors and breaches of the content security policy').toEqual([]);
  },
});

async function watchForFaults(context: BrowserContext): Promise<string[]> {
  const faults: string[] = [];
  context.on('weberror', (fault) => faults.push(fault.error().stack ?? fault.error().message));
  context.on('console', (message) => {
    if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
  });
  // A blocked `eval` that the page catches is not logged, but it does raise this event.
  await context.addInitScript(() => {
    document.addEventListener('securitypolicyviolation', (event) => {
      console.error(`Content Security Policy: ${event.violatedDirective} blocked ${event.blockedURI}`);
    });
  });
  return faults;
}
