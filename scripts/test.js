import { getReady } from './lib/ready.js';
import { runTool } from './lib/run.js';

getReady();

const unitsPassed = runTool('vitest', 'vitest', ['run']);

// Imported only now, because it needs the installed packages.
const { ensureBrowser } = await import('./lib/browser.js');
const env = { ...process.env, HORNBOOK_TEST_BROWSER: ensureBrowser() };
const windowsPassed = runTool('@playwright/test', 'playwright', ['test'], { env });

const verdict = (/** @type {boolean} */ passed) => (passed ? 'passed' : 'FAILED');
console.log(`\nVitest ${verdict(unitsPassed)}. Playwright ${verdict(windowsPassed)}.`);
process.exitCode = unitsPassed && windowsPassed ? 0 : 1;
