import { existsSync } from 'node:fs';
import type { VersionComparison } from '../../analysis/diff/difference.ts';
import { type Impact, impactOn, type OutputImpact } from '../../analysis/diff/impact.ts';
import { changeInWords, headlineOn, remarksOn } from '../../analysis/diff/impact-words.ts';
import { verdictOn } from '../../analysis/diff/summary.ts';
import { readAtRevision } from '../../disk/git.ts';
import { prefixError } from '../../kb/error-prefix.ts';
import { HornbookError } from '../../kb/errors.ts';
import { writeJson } from '../../kb/json.ts';
import { withCommas } from '../../kb/limits.ts';
import type { CompiledKb } from '../../kb/model.ts';
import { listed } from '../../util/wording.ts';
import {
  type AnalysisFlags,
  limitsOf,
  noteLines,
  printReport,
  runAnalysis,
  withProgress,
} from '../support/analysis.ts';
import { withCancellation } from '../support/cancellation.ts';
import { chart } from '../support/charts.ts';
import { namedEncoding } from '../support/encoding.ts';
import { kbFrom, loadKb, nameOf, refuseSharedInput, requireUsable } from '../support/input.ts';
import { EXIT, type Exit, note } from '../support/output.ts';
import { withRows } from '../support/rows.ts';

interface DiffFlags extends AnalysisFlags {
  data?: string;
  groupBy?: string;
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

function comparisonLines({ differences, inputs, outputs, inconclusive, alike, same }: VersionComparison): string[][] {
  return [
    ...[...differences, ...inputs].flatMap(({ message, facts }) =>
      facts ? [[message, `  Example: ${writeJson(facts)}`]] : [],
    ),
    [...inputs.filter(({ facts }) => !facts), ...outputs].map(({ message }) => message),
    inconclusive.map(({ message }) => `Inconclusive: ${message}`),
    !same && alike.length > 0 ? [`Proved to come out alike: ${listed(alike)}.`] : [],
  ];
}

function outputLines({ label, list, compared, changed, transitions, others, amounts }: OutputImpact): string[] {
  if (changed === 0) return [];
  const bars = transitions.map((each) => ({ label: changeInWords(each), count: each.count }));
  const sums =
    amounts &&
    `  Up in ${withCommas(amounts.up)}, down in ${withCommas(amounts.down)}; the changes add up to ${amounts.totalInWords}.`;
  if (others > 0) bars.push({ label: '(other changes)', count: others });
  return [
    ...chart(
      `${label}: ${withCommas(changed)}${list ? ` of ${withCommas(compared)} items` : ''} changed`,
      bars,
      changed,
    ).slice(1),
    ...(sums ? [sums] : []),
    ...(amounts && others > 0 ? chart(`${label}, by how much`, amounts.bars, changed) : []),
  ];
}

function impactLines(name: string, impact: Impact): string[][] {
  const { changed, outputs, changedRows } = impact;
  const lines = changedRows.slice(0, 10).map(({ row }) => row);
  const where =
    changed > 0
      ? `: line${changed > 1 ? 's' : ''} ${lines.join(', ')}${changed > lines.length ? ' and more' : ''}`
      : '';
  return [[`${headlineOn(name, impact)}${where}.`, ...remarksOn(impact)], ...outputs.map(outputLines)];
}

export async function run(oldName: string, newName: string, flags: DiffFlags): Promise<Exit> {
  const { data: path } = flags;
  refuseSharedInput(oldName, newName, path);
  if (flags.sheet !== undefined && path === undefined) throw new HornbookError('--sheet goes with --data');
  if (flags.groupBy !== undefined && path === undefined) throw new HornbookError('--group-by goes with --data');
  const kbs = { before: await openVersion(oldName, newName), after: await openVersion(newName, oldName) };
  const limits = limitsOf(flags);
  return withCancellation(async (signal) => {
    const name = nameOf(path ?? '');
    const data =
      path === undefined
        ? undefined
        : await withRows(path, { signal, lineByLine: false }, (file) =>
            withProgress((showProgress) =>
              impactOn(file, kbs, {
                ...flags,
                today: limits.today,
                signal,
                onProgress: (done, total) => showProgress({ doing: `Deciding ${name}`, done, total }),
              }),
            ),
          );
    for (const remark of data?.notes ?? []) note(`note: ${name}: ${remark}`);
    for (const { row, message } of data?.badRows.slice(0, 100) ?? []) note(`error: ${name}, line ${row}: ${message}`);
    const comparison = await runAnalysis<'diff'>({ kind: 'diff', ...kbs, where: flags.where }, limits, signal);
    const rowsChange = !!data?.changed;
    const same = rowsChange ? false : comparison.same;
    printReport({ ...comparison, same, data }, flags, () => [
      ...comparisonLines(comparison),
      [verdictOn(comparison), ...noteLines(comparison)],
      ...(data ? impactLines(name, data) : []),
      rowsChange && comparison.same ? ['Those rows lack facts, and one version can decide more without them.'] : [],
    ]);
    return data?.badRowCount ? EXIT.couldNotRun : same ? EXIT.clean : EXIT.findings;
  }, 'Cancelled; nothing is proved.');
}
