import { stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { withSheetsRead } from '../../data/sheets/sheet-file.ts';
import { failAt } from '../../disk/file-error.ts';
import { readRuleFiles } from '../../disk/rule-files.ts';
import { filesInside } from '../../disk/sheet-files.ts';
import { decodeText, readTextFile } from '../../disk/text-file.ts';
import { readStream, readWhole } from '../../disk/whole-file.ts';
import { withFileName } from '../../kb/error-prefix.ts';
import { HornbookError } from '../../kb/errors.ts';
import { isExport, readExport } from '../../kb/exported.ts';
import type { CompiledKb } from '../../kb/model.ts';
import { type Diagnostic, isError, type Source } from '../../language/syntax/diagnostic.ts';
import { counted } from '../../util/wording.ts';
import { describeDiagnostics, withFilesAs } from './diagnostics.ts';
import { namedEncoding } from './encoding.ts';
import { note } from './output.ts';

export const nameOf = (path: string): string => (path === '-' ? 'standard input' : path);

/** The name of a knowledge base that declares none. */
export const stemOf = (path: string): string =>
  path === '-' ? 'rules' : basename(resolve(path)).replace(/(\.kb)?\.(rules|json)$/i, '');

export const readStdin = () => readStream(process.stdin, nameOf('-'));

export async function readInput(path: string): Promise<string> {
  if (path !== '-') return (await readTextFile(path, namedEncoding())).text;
  return (await decodeText(await readStdin(), nameOf(path), namedEncoding())).text;
}

/** A text, Word or PDF file. */
export async function readDocumentAt(path: string): Promise<{ text: string; bytes: Uint8Array }> {
  const bytes = path === '-' ? await readStdin() : await readWhole(path).catch(failAt(path));
  const { readPolicy } = await import('../../documents/read-policy.ts');
  const { text, notes } = await readPolicy(nameOf(path), bytes, namedEncoding());
  for (const remark of notes) note(`note: ${remark}`);
  return { text, bytes };
}

export const isFolder = async (path: string): Promise<boolean> =>
  path !== '-' && !!(await stat(path).catch(() => undefined))?.isDirectory();

interface KbWithDiagnostics {
  kb?: CompiledKb;
  /** With paths as the user would type them, so that a terminal can link to them. */
  diagnostics: Diagnostic[];
  sources: Source[];
  /** Always true for an export, which does not record this. */
  declaresOutputs: boolean;
}

export async function kbFrom(path: string, sources: Source[], isFolder: boolean): Promise<KbWithDiagnostics> {
  const text = sources[0]?.text ?? '';
  if (!isFolder && isExport(path, text)) {
    return {
      kb: withFileName(nameOf(path), () => readExport(text)),
      diagnostics: [],
      sources: [],
      declaresOutputs: true,
    };
  }
  // Most rules have no sheet, and start sooner without the code that reads one.
  const compile = sources.some(({ sheets }) => sheets)
    ? (await import('../../tables/sheets/compile-project.ts')).compileProject
    : (await import('../../language/compile.ts')).compileSources;
  const { kb, diagnostics, declaresOutputs } = compile(sources);
  const displayPath = (file: string) => (isFolder ? join(path, file) : file);
  return {
    kb,
    diagnostics: withFilesAs(displayPath, diagnostics),
    sources: sources.map((source) => ({ ...source, path: displayPath(source.path) })),
    declaresOutputs,
  };
}

export async function readKb(path: string): Promise<KbWithDiagnostics> {
  if (await isFolder(path)) return kbFrom(path, await readRuleFiles(path, namedEncoding), true);
  const file = { path: basename(path), text: await readInput(path) };
  const [source = file] = isExport(path, file.text) ? [] : await withSheetsRead([file], filesInside(dirname(path)));
  return kbFrom(path, [{ ...source, path: nameOf(path) }], false);
}

/** For every command but `check`: problems go to standard error, and errors stop the command. */
export function requireUsable(path: string, { kb, diagnostics, sources }: KbWithDiagnostics): CompiledKb {
  if (diagnostics.length > 0) note(describeDiagnostics(diagnostics, sources));
  const errors = diagnostics.filter(isError).length;
  if (!kb) throw new HornbookError(`${nameOf(path)}: the rules have ${counted(errors, 'error')}`);
  if (kb.rules.length === 0) throw new HornbookError(`${nameOf(path)}: there are no rules here`);
  return kb;
}

export const loadKb = async (path: string): Promise<CompiledKb> => requireUsable(path, await readKb(path));

export function refuseSharedInput(...paths: (string | undefined)[]): void {
  if (paths.filter((path) => path === '-').length > 1)
    throw new HornbookError('standard input can stand for only one file');
}
