#!/usr/bin/env node
// CommonJS, since to start Node's loader of ES modules takes a tenth of a small run.
const { existsSync } = require('node:fs');
const { loadChunk, MAIN } = require('./precompiled.js');

if (existsSync(MAIN)) {
  loadChunk(MAIN);
} else {
  console.error('Hornbook has not been built. Run `npm ci` in its folder.');
  process.exitCode = 2;
}
