import type { Command } from 'commander';

export function addDraft(_program: Command): void {}
