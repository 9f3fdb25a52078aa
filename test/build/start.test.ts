import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../disk/scratch.ts';

test('the first start installs without the variable that npm refuses, and with npm’s others', () => {
  const folder = scratch({
    'package.json': '{"type": "module"}',
    'npm-cli.js':
      'console.log(Object.keys(process.env).filter((name) => /^npm_config/i.test(name)).join()); process.exit(1)',
  });
  cpSync('scripts', join(folder, 'scripts'), { recursive: true });
  const env = {
    npm_execpath: join(folder, 'npm-cli.js'),
    npm_config_allow_scripts: 'esbuild',
    npm_config_fund: 'false',
  };
  const { stderr } = spawnSync(process.execPath, ['scripts/start.js'], { cwd: folder, env, encoding: 'utf8' });
  expect(stderr.split('\n')[1]).toBe('npm_config_fund');
});
