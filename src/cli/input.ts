import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { KnowledgeBase } from '../engine/knowledge-base.ts';
import { readRuleFiles } from '../files/rule-files.ts';
import { decodeText, readTextFile } from '../files/text-file.ts';
import { HornbookError } from '../kb/errors.ts';
import { readExport } from '../kb/exported.ts';
import type { CompiledKb } from '../kb/model.ts';
import { counted } from '../kb/text.ts';
import type { Diagnostic, Source } from '../language/diagnostic.ts';
import { describeDiagnostics } from './diagnostics.ts';
import { note } from './output.ts';

export const nameOf = (path: string): string => (path === '-' ? 'standard input' : path);

export async function readInput(path: string): Promise<string> {
  return (path === '-' ? await decodeText(await buffer(process.stdin), nameOf(path)) : await readTextFile(path)).text;
}

/** Runs `read`, and starts the message of any refusal with the file that it is about. */
export function naming<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof HornbookError ? new HornbookError(`${nameOf(path)}: ${error.message}`) : error;
  }
}

export interface ReadKb {
  kb?: CompiledKb;
  /** With paths as the user would type them, so that a terminal can link to them. */
  diagnostics: Diagnostic[];
  sources: Source[];
}

export async function readKb(path: string): Promise<ReadKb> {
  const isFolder = path !== '-' && (await stat(path).catch(() => undefined))?.isDirectory();
  const sources = isFolder ? await readRuleFiles(path) : [{ path: nameOf(path), text: await readInput(path) }];
  const text = sources[0]?.text ?? '';
  if (!isFolder && (/\.json$/i.test(path) || /^\s*\{\s*"/.test(text))) {
    return { kb: naming(path, () => readExport(text)), diagnostics: [], sources: [] };
  }
  const { compileSources } = await import('../language/compile.ts');
  const { kb, diagnostics } = compileSources(sources);
  const typed = (file: string) => (isFolder ? join(path, file) : file);
  return {
    kb,
    diagnostics: diagnostics.map((diagnostic) => ({ ...diagnostic, file: typed(diagnostic.file) })),
    sources: sources.map((source) => ({ ...source, path: typed(source.path) })),
  };
}

/** For every command but `check`: problems go to standard error, and errors stop the command. */
export async function openKb(path: string): Promise<KnowledgeBase> {
  const { kb, diagnostics, sources } = await readKb(path);
  if (diagnostics.length > 0) note(describeDiagnostics(diagnostics, sources));
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  if (!kb) throw new HornbookError(`${nameOf(path)}: the rules have ${counted(errors, 'error')}`);
  if (kb.rules.length === 0) throw new HornbookError(`${nameOf(path)}: there are no rules here`);
  return new KnowledgeBase(kb);
}
