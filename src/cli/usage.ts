import { InvalidArgumentError } from 'commander';
import type { Exit } from './output.ts';

export const KB = 'a .rules file, a folder of them, an exported .json, or - for standard input';

export function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a whole number from 0 to 65535.');
}

export function percent(text: string): number {
  if (/^\d+(\.\d+)?%?$/.test(text) && Number.parseFloat(text) <= 100) return Number.parseFloat(text);
  throw new InvalidArgumentError('A share is a number from 0 to 100.');
}

export function finish(exit: Exit): void {
  process.exitCode = exit;
}
