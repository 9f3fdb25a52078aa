// Draws resources/icon.png from resources/icon.svg. The packager derives each system's own icon format from the PNG.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { ensureBrowser } from './lib/browser.js';
import { root } from './lib/run.js';

const browser = await chromium.launch({ executablePath: ensureBrowser() });
const page = await browser.newPage({ viewport: { width: 1024, height: 1024 } });
await page.setContent(`<body style="margin: 0">${readFileSync(join(root, 'resources/icon.svg'), 'utf8')}</body>`);
await page.screenshot({ path: join(root, 'resources/icon.png'), omitBackground: true });
await browser.close();
