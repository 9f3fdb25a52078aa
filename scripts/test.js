import { getReady } from './lib/ready.js';
import { runTool } from './lib/run.js';

getReady();

// No test leaves this computer, and to read certificates would slow each of the hundreds of processes that they start.
const local = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

const unitsPassed = runTool('vitest', 'vitest', ['run'], { env: local });

// Imported only now, because it needs the installed packages.
const { ensureBrowser } = await import('./lib/browser.js');
const env = { ...local, HORNBOOK_TEST_BROWSER: ensureBrowser() };
const windowsPassed = runTool('@playwright/test', 'playwright', ['test'], { env });

const verdict = (/** @type {boolean} */ passed) => (passed ? 'passed' : 'FAILED');
console.log(`\nVitest ${verdict(unitsPassed)}. Playwright ${verdict(windowsPassed)}.`);
process.exitCode = unitsPassed && windowsPassed ? 0 : 1;
