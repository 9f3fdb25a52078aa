import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { encode } from '../../disk/encodings.ts';
import { isRuleFile, readRuleTexts } from '../../disk/rule-files.ts';
import { decodeText, readTextFile, type TextFile, writeTextFile } from '../../disk/text-file.ts';
import { HornbookError } from '../../kb/errors.ts';
import { formatRules } from '../../language/editing/format.ts';
import type { Diagnostic } from '../../language/syntax/diagnostic.ts';
import { counted } from '../../util/wording.ts';
import { describeDiagnostics } from '../support/diagnostics.ts';
import { namedEncoding } from '../support/encoding.ts';
import { nameOf, readStdin } from '../support/input.ts';
import { EXIT, type Exit, note, print } from '../support/output.ts';

interface Options {
  check?: boolean;
  json?: boolean;
}

/** `changed` is what `--check` would have changed. A file that is `refused` is as it was, for the `reason` given. */
interface Outcome {
  file: string;
  status: 'unchanged' | 'changed' | 'refused';
  reason?: string;
  diagnostics?: Diagnostic[];
  /** Only for standard input, which has no file to write to. */
  text?: string;
}

async function filesAt(path: string): Promise<string[]> {
  const found = await stat(path).catch(() => undefined);
  if (found?.isDirectory()) return (await readRuleTexts(path, namedEncoding)).map((source) => join(path, source.path));
  // Without this, a policy or an export would be reported as rules full of syntax errors.
  if (found && !isRuleFile(path)) throw new HornbookError(`${path}: only .rules files can be formatted`);
  return [path];
}

function formatText(file: string, { text: before }: TextFile, { json }: Options): Outcome & { text: string } {
  const source = { path: file, text: before };
  const { text, errors } = formatRules(source);
  if (errors.length === 0) return { file, status: text === before ? 'unchanged' : 'changed', text };
  if (!json) note(describeDiagnostics(errors, [source]));
  const reason = `${file}: left as it is, because of ${counted(errors.length, 'error')}`;
  return { file, status: 'refused', reason, diagnostics: errors, text: before };
}

/** One file that cannot be read or written does not stop the others. */
async function formatFile(file: string, options: Options): Promise<Outcome> {
  try {
    const read = await readTextFile(file, namedEncoding());
    const { text, ...outcome } = formatText(file, read, options);
    if (outcome.status !== 'changed' || options.check) return outcome;
    if ((await readTextFile(file, namedEncoding())).text !== read.text)
      throw new HornbookError(`${file}: it was changed meanwhile, so it is left as it is`);
    await writeTextFile(file, text, read);
    return outcome;
  } catch (error) {
    if (error instanceof HornbookError) return { file, status: 'refused', reason: error.message };
    throw error;
  }
}

async function formatStdin(options: Options): Promise<Outcome> {
  const bytes = await readStdin();
  const read = await decodeText(bytes, nameOf('-'), namedEncoding());
  const { text, ...outcome } = formatText(nameOf('-'), read, options);
  if (options.check) return outcome;
  if (options.json) return { ...outcome, text };
  // An editor puts whatever comes out in place of its text, so rules with errors come back as they went in.
  const lines = text.replaceAll('\n', read.lineEnd);
  process.stdout.write(outcome.status === 'changed' ? (encode(lines, read) ?? lines) : bytes);
  return outcome;
}

export async function run(path: string, options: Options): Promise<Exit> {
  const files: Outcome[] = path === '-' ? [await formatStdin(options)] : [];
  for (const file of path === '-' ? [] : await filesAt(path)) files.push(await formatFile(file, options));
  const [changed = [], refused = []] = ['changed', 'refused'].map((is) => files.filter(({ status }) => status === is));
  for (const { reason } of refused) note(`error: ${reason}`);
  if (options.json) print(JSON.stringify({ files }, null, 2));
  else if (path !== '-' || options.check) {
    for (const { file } of changed) print(file);
    const share = `${changed.length} of ${counted(files.length, 'file')}`;
    if (changed.length > 0)
      note(options.check ? `${share} to format; run this without --check.` : `Formatted ${share}.`);
    else if (refused.length === 0) note(`${counted(files.length, 'file')} already formatted.`);
  }
  if (refused.length > 0) return EXIT.couldNotRun;
  return options.check && changed.length > 0 ? EXIT.findings : EXIT.clean;
}
