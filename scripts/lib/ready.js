// This runs before anything is installed, so it may import only Node's own modules.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { envForNpm, fail, readJson, root, run } from './run.js';

/** Progress goes to standard error, leaving standard output to the command that the user asked for. */
const TO_STDERR = { stdio: /** @type {['ignore', 2, 2]} */ (['ignore', 2, 2]) };

/** Installs and builds, each only if it is out of date. */
export function getReady() {
  requireNode();
  if (!isInstalled()) install();
  if (!run(process.execPath, ['scripts/build.js'], TO_STDERR)) fail('Hornbook could not be built; see above.');
}

function requireNode() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  // Vite needs `require()` of ES modules, which Node 21 and early 22 lack.
  if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) return;
  fail(`Building Hornbook needs Node 20.19, or 22.12 or later. This is Node ${process.versions.node}.`);
}

/** npm records what it installed in node_modules/.package-lock.json, as its last step. */
function isInstalled() {
  if (!existsSync(join(root, 'node_modules/.package-lock.json'))) return false;
  const installed = readJson('node_modules/.package-lock.json').packages;
  return Object.entries(readJson('package-lock.json').packages).every(
    ([path, wanted]) => path === '' || (installed[path] ? installed[path].version === wanted.version : wanted.optional),
  );
}

function install() {
  console.error('Installing what Hornbook needs. This happens once.');
  // The build tools are development packages, which NODE_ENV=production would leave out.
  const args = ['ci', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'];
  const options = { ...TO_STDERR, env: envForNpm() };
  const npm = process.env.npm_execpath;
  const installed = npm?.endsWith('npm-cli.js')
    ? run(process.execPath, [npm, ...args], options)
    : run(`npm ${args.join(' ')}`, [], { ...options, shell: true });
  if (!installed) fail('The packages could not be installed; see above.');
}
