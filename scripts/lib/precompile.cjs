// Runs the command in its arguments, and keeps the bytecode of all that it compiled.
const { readFileSync, writeFileSync } = require('node:fs');
const { bytecodeOf, loadChunk, MAIN } = require('../../bin/precompiled.js');

/** @type {Map<string, import('node:vm').Script>} */
const scripts = new Map();

process.on('exit', () => {
  for (const [chunk, script] of scripts) {
    // Only Node's own loader can serve an `import()`.
    if (!/^[^*/\n]*\bimport\(/m.test(readFileSync(chunk, 'utf8')))
      writeFileSync(bytecodeOf(chunk), script.createCachedData());
  }
});
loadChunk(MAIN, scripts);
