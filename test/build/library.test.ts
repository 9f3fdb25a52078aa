import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageFolder } from '../../src/disk/package-folder.ts';
import { BUILT_IN_HELP } from '../../src/kb/built-ins.ts';
import { compileSources } from '../../src/language/compile.ts';
import { scratch } from '../disk/scratch.ts';

const RULES = 'input age: number\noutput adult: boolean\nage >= 18 -> adult = true';

/** A project of someone else's that has the built package installed. */
function consumer(files: Record<string, string>): string {
  const folder = scratch(files);
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(packageFolder(), join(folder, 'node_modules/hornbook'), 'junction');
  return folder;
}

function node(cwd: string, ...args: string[]): string {
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  return (stdout + stderr).trim();
}

test('runtime.js decides when copied out by itself, with eval forbidden', () => {
  const { kb } = compileSources([{ path: 'a.rules', text: RULES }]);
  const folder = scratch({
    'use.mjs': `import { load } from './runtime.mjs';
      console.log(JSON.stringify(load(${JSON.stringify(kb)}).decide({ age: 20 }).values));`,
  });
  copyFileSync(join(packageFolder(), 'dist/runtime.js'), join(folder, 'runtime.mjs'));
  expect(node(folder, '--disallow-code-generation-from-strings', 'use.mjs')).toBe('{"adult":true}');
});

test('runtime.js holds the built-in functions, but neither their help nor the solver', () => {
  const runtime = readFileSync(join(packageFolder(), 'dist/runtime.js'), 'utf8');
  const solver = ['built-ins.ts', '../solver/solver.ts', '../solver/z3.ts']
    .map((file) => readFileSync(join(packageFolder(), 'src/analysis/encoding', file), 'utf8'))
    .join();
  for (const [name, [, about]] of Object.entries(BUILT_IN_HELP)) {
    expect(runtime).toContain(`${name}:`);
    expect(runtime).not.toContain(about);
  }
  // Minifying leaves strings as they are.
  for (const mark of ['prefixof', 'check-sat', 'z3-solver']) {
    expect(solver).toContain(mark);
    expect(runtime).not.toContain(mark);
  }
});

test('both entry points throw the same error classes', () => {
  const folder = consumer({
    'use.mjs': `import { compile } from 'hornbook';
      import { FactError } from 'hornbook/runtime';
      try { compile(${JSON.stringify(RULES)}).kb.decide({ age: 'old' }); }
      catch (error) { console.log(error instanceof FactError); }`,
  });
  expect(node(folder, 'use.mjs')).toBe('true');
});

test('the declarations type-check in a strict project, and catch a misuse', () => {
  const folder = consumer({
    'use.mts': `import { compile } from 'hornbook';
      import { type Decision, load } from 'hornbook/runtime';
      import { consult, type Turn } from 'hornbook/consult';
      export const turn: Promise<Turn> = consult(load('')).tell('yes');
      export const decision: Decision = (compile('').kb ?? load('')).decide({}, { today: '2026-01-31' });
      // @ts-expect-error
      compile(5);`,
  });
  const tsc = join(packageFolder(), 'node_modules/typescript/bin/tsc');
  expect(node(folder, tsc, '--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2023', 'use.mts')).toBe('');
});
