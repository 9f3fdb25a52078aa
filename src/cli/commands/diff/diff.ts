import { existsSync } from 'node:fs';
import { editsBetween } from '../../../analysis/diff/edits/edits.ts';
import { groupsToCount, type ImpactOptions, impactOn } from '../../../analysis/diff/impact.ts';
import type { DataFile } from '../../../data/files/data-file.ts';
import { writeAtomically } from '../../../disk/atomic-write.ts';
import { readAtRevision } from '../../../disk/git.ts';
import { prefixError } from '../../../kb/error-prefix.ts';
import { HornbookError } from '../../../kb/errors.ts';
import type { CompiledKb } from '../../../kb/model.ts';
import { type AnalysisFlags, limitsOf, printReport, runAnalysis, withProgress } from '../../support/analysis.ts';
import { withCancellation } from '../../support/cancellation.ts';
import { namedEncoding } from '../../support/encoding.ts';
import { kbFrom, loadKb, nameOf, refuseSharedInput, requireUsable } from '../../support/input.ts';
import { EXIT, type Exit, note } from '../../support/output.ts';
import { refuseOverwriting } from '../../support/overwriting.ts';
import { outputFormat, withRows } from '../../support/rows.ts';
import { report } from './report.ts';

interface DiffFlags extends AnalysisFlags {
  data?: string;
  groupBy?: string;
  out?: string;
  where?: string;
}

const isPath = (name: string): boolean => name === '-' || existsSync(name);

/** `REVISION:PATH`, or a revision alone. A Windows drive letter is no revision. */
function splitRevision(name: string): { revision: string; path: string | undefined } {
  const [, revision = name, path] = /^([^:]{2,}|@):(.*)$/s.exec(name) ?? [];
  return { revision, path: path === '' ? '.' : path };
}

/** A revision alone stands for the other version's path as it was then. */
async function openVersion(name: string, other: string): Promise<CompiledKb> {
  const { revision, path = isPath(other) ? other : splitRevision(other).path } = splitRevision(name);
  const isMeantAsFile = !name.includes(':') && /\.(rules|json)$/i.test(name);
  if (isPath(name) || isMeantAsFile || path === undefined || path === '-') return loadKb(name);
  const refuse = prefixError(`${name}: there is no such file or folder, and `);
  const { sources, isFolder } = await readAtRevision(revision, path, namedEncoding).catch(refuse);
  return requireUsable(name, await kbFrom(`${revision}:${path}`, sources, isFolder));
}

/** Where the rows that change are to go. The files of a version from git are guarded as they stand today. */
async function destination(out: string, versions: string[], data: string): Promise<ImpactOptions['out']> {
  if (out === '-') throw new HornbookError('--out needs the name of a file, since the report goes to standard output');
  const to = outputFormat(out);
  const paths = versions.flatMap((name) => (isPath(name) ? name : (splitRevision(name).path ?? [])));
  await refuseOverwriting(out, paths.filter(isPath), [data]);
  return { to, save: (bytes) => writeAtomically(out, bytes) };
}

export async function run(oldName: string, newName: string, flags: DiffFlags): Promise<Exit> {
  const { data: path, sheet, groupBy, where } = flags;
  refuseSharedInput(oldName, newName, path);
  for (const [flag, value] of Object.entries({ sheet, 'group-by': groupBy, out: flags.out }))
    if (value !== undefined && path === undefined) throw new HornbookError(`--${flag} goes with --data`);
  const out = path && flags.out !== undefined ? await destination(flags.out, [oldName, newName], path) : undefined;
  const kbs = { before: await openVersion(oldName, newName), after: await openVersion(newName, oldName) };
  const [limits, name] = [limitsOf(flags), nameOf(path ?? '')];

  async function compare(signal: AbortSignal, file?: DataFile): Promise<Exit> {
    const decideRows = (more: Pick<ImpactOptions, 'out' | 'groups'>) =>
      file &&
      withProgress((showProgress) =>
        impactOn(file, kbs, {
          ...flags,
          out: undefined,
          ...more,
          today: limits.today,
          signal,
          onProgress: (done, total) => showProgress({ doing: `Deciding ${name}`, done, total }),
        }),
      );
    // The rows come first, so that a fault in the file is told, and the changed rows are safe, however long the proof takes.
    const rows = await decideRows({ out });
    for (const remark of rows?.notes ?? []) note(`note: ${name}: ${remark}`);
    for (const { row, message } of rows?.badRows.slice(0, 100) ?? []) note(`error: ${name}, line ${row}: ${message}`);
    if (out) note(`Wrote ${flags.out}.`);
    const comparison = await runAnalysis<'diff'>({ kind: 'diff', ...kbs, where }, limits, signal);
    const groups = rows && groupsToCount(comparison, rows);
    const data = groups ? await decideRows({ groups }) : rows;
    const [same, edits] = [data?.changed ? false : comparison.same, editsBetween(kbs)];
    printReport({ ...comparison, same, edits, data }, flags, () => report(comparison, edits, name, data));
    return data?.badRowCount ? EXIT.couldNotRun : same ? EXIT.clean : EXIT.findings;
  }

  return withCancellation(
    (signal) =>
      path === undefined
        ? compare(signal)
        : withRows(path, { signal, lineByLine: false }, (file) => compare(signal, file)),
    'Cancelled; nothing is proved.',
  );
}
