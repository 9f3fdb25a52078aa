// Usage: node scripts/build.js [--force] [PART...]. Builds the parts whose sources changed.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { fingerprint } from './lib/fingerprint.js';
import { workerNotices } from './lib/notices.js';
import { fail, root, runTool } from './lib/run.js';

const COMMON = ['src', 'schemas', 'package.json', 'package-lock.json', 'tsconfig.json', 'scripts/build.js'];

/** V8 folds a `const` into the code that reads it, but not the `var` that the bundler would make of it. */
const FOR_SPEED = { topLevelVar: false };

/**
 * Each file takes Node time to load, so what most commands need is kept in a few.
 * @type {import('vite').Rolldown.CodeSplittingOptions}
 */
const FEW_CHUNKS = {
  groups: [
    // What `--help` needs stays apart.
    { name: 'start', tags: ['$initial'], priority: 4 },
    { name: 'engine', test: /src[\\/](kb|engine)[\\/]/, priority: 3 },
    { name: 'files', test: /src[\\/](data[\\/]values|cli[\\/]support[\\/]input)/, priority: 2 },
    { name: 'compiler', test: /src[\\/]language[\\/]compile\.ts/, priority: 1 },
  ],
};

/** @type {Record<string, { sources: string[], outputs: string[], make(): Promise<unknown> }>} */
const PARTS = {
  cli: {
    sources: ['main'],
    outputs: ['cli'],
    async make() {
      // `open` runs a helper script that lies beside its own code.
      await bundleForNode('main/cli.ts', 'dist/cli', 'main.js', ['open'], { codeSplitting: FEW_CHUNKS });
      await bundleForNode('src/service/worker.ts', 'dist/cli', 'service-worker.mjs', []);
    },
  },
  analysis: {
    sources: [],
    outputs: ['analysis'],
    // One file, and a module by its name alone, so that it also runs outside the desktop app's archive.
    make: () =>
      bundleForNode('src/analysis/thread/worker.ts', 'dist/analysis', 'worker.mjs', [], { codeSplitting: false }),
  },
  library: {
    sources: ['tsconfig.types.json'],
    outputs: [...['index', 'runtime', 'consult'].flatMap((name) => [`${name}.js`, `${name}.d.ts`]), 'types'],
    async make() {
      if (!runTool('typescript', 'tsc', ['-p', 'tsconfig.types.json'])) fail('The type declarations were not written.');
      // One at a time, so that they share no chunk and runtime.js can be copied anywhere by itself.
      await bundleForAnywhere('runtime', []);
      await bundleForAnywhere('index', [errorsFromRuntime()]);
      // For Node only, since its questions start the solver's thread.
      await bundleForNode('src/consult.ts', 'dist', 'consult.js', [], { codeSplitting: false }, [errorsFromRuntime()]);
      for (const name of ['index', 'runtime', 'consult'])
        writeFileSync(join(root, `dist/${name}.d.ts`), `export * from './types/${name}.js';\n`);
    },
  },
  desktop: {
    sources: ['main'],
    outputs: ['desktop'],
    make: () => bundleForNode('main/desktop/main.ts', 'dist/desktop', 'main.js', ['electron']),
  },
  renderer: {
    sources: ['renderer', 'grammars', 'main', 'docs/reference/language.md', 'vite.config.ts', 'NOTICES.md'],
    outputs: ['renderer'],
    async make() {
      const { plugins, write } = workerNotices();
      const build = { license: { fileName: 'licenses.md' } };
      await vite({ configFile: join(root, 'vite.config.ts'), build, worker: { plugins } });
      write('dist/renderer');
    },
  },
};

/** @param {import('vite').InlineConfig} config */
async function vite(config) {
  const { build } = await import('vite');
  await build({ logLevel: 'warn', ...config });
}

/**
 * Packages are bundled in: commands start sooner, and the desktop app ships with no package but Z3.
 * @param {string} entry
 * @param {string} outDir
 * @param {string} name
 * @param {string[]} external
 * @param {{ codeSplitting?: boolean | typeof FEW_CHUNKS }} output
 * @param {import('vite').Plugin[]} plugins
 */
function bundleForNode(entry, outDir, name, external, output = {}, plugins = []) {
  return vite({
    root,
    plugins,
    configFile: false,
    publicDir: false,
    // unpdf looks with this for fonts in a package that we do not ship, and does without.
    define: { 'import.meta.resolve': 'undefined' },
    ssr: { noExternal: true, external },
    build: {
      ssr: entry,
      outDir,
      emptyOutDir: false,
      target: 'node20',
      license: { fileName: name.replace(/\.m?js$/, '.licenses.md') },
      rolldownOptions: {
        output: { ...FOR_SPEED, entryFileNames: name, chunkFileNames: 'chunks/[name]-[hash].js', ...output },
      },
    },
  });
}

/**
 * @param {string} name
 * @param {import('vite').Plugin[]} plugins
 */
function bundleForAnywhere(name, plugins) {
  return vite({
    root,
    plugins,
    configFile: false,
    publicDir: false,
    build: {
      lib: { entry: `src/${name}.ts`, formats: ['es'], fileName: () => `${name}.js` },
      emptyOutDir: false,
      target: 'es2023',
      minify: false,
      // Compressing would merge statements that are kept apart for speed.
      rolldownOptions: {
        output: { ...FOR_SPEED, minify: { compress: false, mangle: { keepNames: { class: true, function: false } } } },
      },
      license: { fileName: `${name}.licenses.md` },
    },
  });
}

/**
 * Makes a bundle throw the error classes of runtime.js, so that `instanceof` holds whichever a caller imported.
 * @returns {import('vite').Plugin}
 */
function errorsFromRuntime() {
  const shared = '\0shared-errors';
  const original = join(root, 'src/kb/errors.ts');
  return {
    name: 'errors-from-runtime',
    enforce: 'pre',
    resolveId(id, importer) {
      if (importer === shared) return id === './runtime.js' ? { id, external: true } : null;
      return importer && join(importer, '..', id) === original ? shared : null;
    },
    load: (id) =>
      id === shared
        ? `export * from ${JSON.stringify(original)}; export { FactError, HornbookError } from './runtime.js';`
        : null,
  };
}

const { values, positionals } = parseArgs({ options: { force: { type: 'boolean' } }, allowPositionals: true });
process.chdir(root);
// Under a test runner this would otherwise be "test", and React's slow development build would ship.
process.env.NODE_ENV = 'production';
mkdirSync('dist/.built', { recursive: true });

for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  const part = PARTS[name] ?? fail(`There is no part called ${name}. The parts: ${Object.keys(PARTS).join(', ')}.`);
  const stamp = `dist/.built/${name}`;
  const outputs = part.outputs.map((output) => `dist/${output}`);
  const sources = fingerprint([...COMMON, ...part.sources]);
  if (!values.force && [stamp, ...outputs].every(existsSync) && readFileSync(stamp, 'utf8') === sources) continue;

  console.error(`Building the ${name}`);
  for (const path of [stamp, ...outputs]) rmSync(path, { recursive: true, force: true });
  await part.make();
  writeFileSync(stamp, sources);
}
