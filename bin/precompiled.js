// Loads the command line's chunks with the bytecode that the build kept for them. Compiling them is a third of a small run.
const { existsSync, readFileSync } = require('node:fs');
const { Module } = require('node:module');
const { dirname, join } = require('node:path');
const { Script } = require('node:vm');

const MAIN = join(__dirname, '../dist/cli/main.cjs');

/** A package is built on one machine and run on others. V8 may take bytecode from another platform, and then crash. */
const HOST = `${process.version}-${process.platform}-${process.arch}`;

const bytecodeOf = (/** @type {string} */ chunk) => `${chunk}.${HOST}.v8`;

/**
 * V8 turns down bytecode that was made under other flags, and then compiles as usual.
 * @param {string} chunk
 * @param {Map<string, Script>} [scripts] Collects every chunk that is loaded, so that the build can keep its bytecode.
 * @returns {unknown}
 */
function loadChunk(chunk, scripts) {
  if (require.cache[chunk] || !(scripts || existsSync(bytecodeOf(chunk)))) return require(chunk);
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(chunk, 'utf8')}\n})`;
  const script = new Script(source, {
    filename: chunk,
    ...(!scripts && { cachedData: readFileSync(bytecodeOf(chunk)) }),
  });
  scripts?.set(chunk, script);
  const [folder, loaded] = [dirname(chunk), new Module(chunk)];
  const need = (/** @type {string} */ name) =>
    name.startsWith('./') ? loadChunk(join(folder, name), scripts) : require(name);
  require.cache[chunk] = loaded;
  script.runInThisContext()(loaded.exports, need, loaded, chunk, folder);
  loaded.loaded = true;
  return loaded.exports;
}

module.exports = { MAIN, bytecodeOf, loadChunk };
