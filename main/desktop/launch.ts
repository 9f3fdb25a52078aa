import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { packageFolder } from '../../src/disk/package-folder.ts';
import { HornbookError } from '../../src/kb/errors.ts';
import { downloadElectron, electronBinary, electronPackage, hasDisplay } from './binary.ts';
import { REPORT_VARIABLE, WINDOW_IS_UP } from './handshake.ts';

/** `why` completes the sentence "The desktop app is not available because …". */
type DesktopRun = { ran: true } | { ran: false; why: string };

const NOTICEABLE_MS = 5000;

/** Chromium's error when user namespaces are forbidden, and its setuid helper lacks the rights to do without them. */
const NO_SANDBOX = /SUID sandbox helper binary|No usable sandbox/;

function sandboxRemedy(binary: string): string {
  const helper = `'${join(dirname(binary), 'chrome-sandbox').replaceAll("'", "'\\''")}'`;
  return (
    'this system does not let Electron set up its sandbox; on Ubuntu 24.04 and later, AppArmor forbids it. ' +
    `Install Hornbook’s .deb package, or run \`sudo chown root ${helper} && sudo chmod 4755 ${helper}\` and start again`
  );
}

/** Runs the desktop app until the user quits it, fetching Electron first if need be. */
export async function runDesktop(path: string | undefined, say: (line: string) => void): Promise<DesktopRun> {
  const folder = electronPackage();
  if (!folder) return { ran: false, why: 'Electron is not installed' };
  let binary = electronBinary();
  if (!hasDisplay()) return { ran: false, why: 'there is no display for an Electron window' };
  if (!binary) {
    const slow = setTimeout(() => say('Downloading Electron for the desktop app. This happens once.'), NOTICEABLE_MS);
    binary = await downloadElectron(folder);
    clearTimeout(slow);
  }
  return binary
    ? runElectron(binary, path)
    : { ran: false, why: 'Electron could not be downloaded; behind a proxy, set HTTPS_PROXY to its address' };
}

async function runElectron(binary: string, path: string | undefined): Promise<DesktopRun> {
  // Terminals inside editors built on Electron set ELECTRON_RUN_AS_NODE, which would start it without a window.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined, [REPORT_VARIABLE]: '1' };
  const child = spawn(binary, [packageFolder(), ...(path ? [path] : [])], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  let windowWasUp = false;
  let errorOutput = '';
  child.stdout.on('data', (data) => {
    windowWasUp ||= String(data).includes(WINDOW_IS_UP);
  });
  child.stderr.on('data', (data) => {
    errorOutput = (errorOutput + data).slice(-20_000);
  });

  let stopped = false;
  const stop = () => {
    stopped = true;
    child.kill();
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  const [code] = await once(child, 'close').catch((error: Error) => {
    errorOutput = error.message;
    return [1];
  });
  process.off('SIGINT', stop).off('SIGTERM', stop);

  if (code === 0 || stopped) return { ran: true };
  const lastLine = errorOutput.trim().split(/\r?\n/).at(-1) || 'it gave no reason';
  if (windowWasUp) throw new HornbookError(`the desktop app stopped unexpectedly (${lastLine})`);
  if (NO_SANDBOX.test(errorOutput)) return { ran: false, why: sandboxRemedy(binary) };
  return { ran: false, why: `Electron could not start (${lastLine})` };
}
