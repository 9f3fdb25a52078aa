import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';
import { fail, run, runTool } from './run.js';

/**
 * @param {(string | undefined)[]} folders
 * @param {string[]} names
 */
const within = (folders, names) => names.flatMap((name) => folders.flatMap((each) => (each ? [join(each, name)] : [])));

function usualPlaces() {
  const { env, platform } = process;
  if (platform === 'win32') {
    return within(
      [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA],
      [
        'Google/Chrome/Application/chrome.exe',
        'Chromium/Application/chrome.exe',
        'Microsoft/Edge/Application/msedge.exe',
      ],
    );
  }
  if (platform === 'darwin') {
    const apps = ['Google Chrome', 'Chromium', 'Microsoft Edge'].map((name) => `${name}.app/Contents/MacOS/${name}`);
    return within(['/Applications', join(homedir(), 'Applications')], apps);
  }
  // The shell opens no window around each page, and so runs the tests in two thirds of the time.
  const names = [
    'chromium-headless-shell',
    'google-chrome',
    'google-chrome-stable',
    'chromium',
    'chromium-browser',
    'microsoft-edge',
  ];
  return within((env.PATH ?? '').split(delimiter), names);
}

/**
 * Ubuntu ships a `chromium-browser` that only says to install a snap, so on Linux a browser has to prove itself.
 * @param {string} path
 */
const works = (path) =>
  existsSync(path) && (process.platform !== 'linux' || run(path, ['--version'], { stdio: 'ignore' }));

/** The browser named by HORNBOOK_TEST_BROWSER, else an installed Chrome, Chromium or Edge, else Playwright's. */
export function findBrowser() {
  return process.env.HORNBOOK_TEST_BROWSER || [...usualPlaces(), chromium.executablePath()].find(works);
}

/** Finds a browser or gets one. If neither can be done the run ends, because the browser tests are never skipped. */
export function ensureBrowser() {
  return (
    findBrowser() ??
    installFromDebian() ??
    installFromPlaywright() ??
    fail(
      'The browser tests need Chrome, Chromium or Edge, and none could be found or installed.\n' +
        'Install one, or set HORNBOOK_TEST_BROWSER to the path of its program.',
    )
  );
}

function installFromDebian() {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return undefined;
  console.error("No Chrome, Chromium or Edge was found. Running as root, so installing Debian's headless Chromium.");
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium-headless-shell', 'fonts-liberation'], {
    env,
  });
  return findBrowser();
}

function installFromPlaywright() {
  console.error("No Chrome, Chromium or Edge was found. Downloading Playwright's Chromium.");
  const libraries = process.getuid?.() === 0 ? ['--with-deps'] : [];
  runTool('@playwright/test', 'playwright', ['install', ...libraries, '--no-shell', 'chromium']);
  return findBrowser();
}
