import type { Command } from 'commander';

export function addFmt(_program: Command): void {}
