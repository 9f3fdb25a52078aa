import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** @param {string} path relative to the repository */
export const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));

/**
 * npm passes the `allow-scripts` of an .npmrc to its scripts as a variable, and refuses to install a project when it
 * finds that variable (EALLOWSCRIPTS). The npm that we start reads the same .npmrc for itself.
 */
export const envForNpm = () =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_config_allow[_-]scripts$/i.test(name)));

/**
 * Runs a program in the repository and tells whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(program, args, options) {
  return spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options }).status === 0;
}

/**
 * Runs a package's command through Node itself, which needs no shell on Windows.
 * @param {string} name the package
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function runTool(name, command, args, options) {
  const { bin } = readJson(`node_modules/${name}/package.json`);
  const script = join(root, 'node_modules', name, typeof bin === 'string' ? bin : bin[command]);
  return run(process.execPath, [script, ...args], options);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(2);
}
