#!/usr/bin/env node
import { existsSync } from 'node:fs';

const cli = new URL('../dist/cli.js', import.meta.url);

if (existsSync(cli)) {
  await import(cli.href);
} else {
  console.error('Hornbook has not been built. Run `npm ci` in its folder.');
  process.exitCode = 2;
}
