#!/usr/bin/env node
import { existsSync } from 'node:fs';
import module from 'node:module';
import { fileURLToPath } from 'node:url';

const main = new URL('../dist/cli/main.js', import.meta.url);

// Node runs what it finds in this cache, and by default keeps it in the temporary folder, which other users can write to.
// Inside the package, only those who could change the code itself can. If the package is read-only, nothing is cached.
// @ts-expect-error Node has this from version 22.8.
module.enableCompileCache?.(fileURLToPath(new URL('../node_modules/.cache/hornbook', import.meta.url)));

if (existsSync(main)) {
  await import(main.href);
} else {
  console.error('Hornbook has not been built. Run `npm ci` in its folder.');
  process.exitCode = 2;
}
