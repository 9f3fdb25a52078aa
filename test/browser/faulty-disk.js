// Loaded into the studio's backend with --import. The file `fault` in its home says what goes wrong with writing.
import { existsSync, readFileSync } from 'node:fs';
import disk from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';

const order = join(process.env.HORNBOOK_HOME ?? '', 'fault');
const fault = () => existsSync(order) && readFileSync(order, 'utf8');
const die = () => process.kill(process.pid, 'SIGKILL');
const { writeFile, rename } = disk;

disk.writeFile = async (file, bytes, ...options) => {
  const isRules = String(bytes).startsWith('input');
  const dies = fault() === 'death halfway' && isRules;
  if (!dies && fault() !== 'full') return writeFile(file, bytes, ...options);
  await writeFile(file, bytes.slice(0, bytes.length / 2), ...options);
  if (dies) die();
  throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
};

disk.rename = async (from, to) => {
  await rename(from, to);
  if (fault() === 'death before replying' && to.endsWith('.rules')) die();
};

syncBuiltinESMExports();
