import { once } from 'node:events';
import { type BulkOptions, type BulkSummary, runBulk } from '../../../bulk/run-bulk.ts';
import { rowsByStatus } from '../../../bulk/statuses.ts';
import type { DataFile } from '../../../data/files/data-file.ts';
import { closestName, pathsNamed } from '../../../data/values/names.ts';
import { writeAtomically } from '../../../disk/atomic-write.ts';
import type { KnowledgeBase } from '../../../engine/knowledge-base.ts';
import { ownNameOf } from '../../../kb/text.ts';
import { listed, ticked } from '../../../util/wording.ts';
import { withCancellation } from '../../support/cancellation.ts';
import { charts, progress } from '../../support/charts.ts';
import { nameOf } from '../../support/input.ts';
import { EXIT, type Exit, note } from '../../support/output.ts';
import { refuseOverwriting } from '../../support/overwriting.ts';
import { outputFormat, withRows } from '../../support/rows.ts';

// More would only scroll the first ones away, and the output has them all.
const MAX_SHOWN = 100;

/** Prints what is new in each summary to standard error, above a line of progress if that is a terminal. */
function reporter(kb: KnowledgeBase, name: string, showProgress: boolean) {
  const { inputs, variables } = kb.toJSON();
  const results = variables.map((variable) => ({ ...variable, name: ownNameOf(variable) }));
  const noted = new Set<string>();
  const reported = { ignored: 0, problems: 0 };
  const clear = () => showProgress && process.stderr.write('\r\x1b[K');

  function reportIgnored(columns: string[]): void {
    const concluded = columns.filter((column) => pathsNamed(results, column).paths.length > 0);
    const unlike: string[] = [];
    for (const column of columns.filter((each) => !concluded.includes(each))) {
      const closest = closestName(inputs, column, true);
      if (!closest) unlike.push(column);
      else
        note(
          `warning: ${name}: ${ticked(column)} is not an input and was ignored; the closest name is ${ticked(closest)}`,
        );
    }
    const noteColumns = (names: string[], one: string, many: string) => {
      if (names.length > 0) note(`note: ${name}: ${listed(names.map(ticked))} ${names.length > 1 ? many : one}`);
    };
    noteColumns(unlike, 'is not an input and was ignored', 'are not inputs and were ignored');
    noteColumns(
      concluded,
      'is concluded by the rules, and was ignored',
      'are concluded by the rules, and were ignored',
    );
  }

  function report(summary: BulkSummary): void {
    const { notes, ignored, badRows, stage } = summary;
    clear();
    for (const remark of notes) if (!noted.has(remark)) note(`note: ${name}: ${remark}`);
    for (const remark of notes) noted.add(remark);
    reportIgnored(ignored.slice(reported.ignored, MAX_SHOWN));
    for (const { row, message } of badRows.slice(reported.problems, MAX_SHOWN))
      note(`error: ${name}, line ${row}: ${message}`);
    if (reported.problems <= MAX_SHOWN && badRows.length > MAX_SHOWN) note('Further bad rows are only in the output.');
    [reported.ignored, reported.problems] = [ignored.length, badRows.length];
    if (showProgress && stage !== 'done') process.stderr.write(progress(summary));
  }

  return { report, clear };
}

export async function runEach(
  kb: KnowledgeBase,
  { from, out, kbPath }: { from: string; out: string; kbPath: string },
  options: Omit<BulkOptions, 'to'>,
): Promise<Exit> {
  const toFile = out !== '-';
  const to = outputFormat(out);
  if (toFile) await refuseOverwriting(out, kbPath, [from]);
  const name = nameOf(from);
  // An id may come back on the last line, so a pipe is kept until it ends before any of its groups is decided.
  const lineByLine = to === 'jsonl' && options.groupBy === undefined;
  const onTerminal = process.stderr.isTTY === true;
  // Results that scroll by on the same screen are progress enough.
  const { report, clear } = reporter(kb, name, onTerminal && (toFile || !process.stdout.isTTY));

  async function decideAll(file: DataFile, signal: AbortSignal): Promise<Exit> {
    const run = runBulk(kb, file, { ...options, to, signal, onProgress: report });
    try {
      if (toFile) await writeAtomically(out, run.output);
      else {
        for await (const chunk of run.output) {
          if (!process.stdout.write(chunk)) await once(process.stdout, 'drain', { signal });
        }
      }
    } finally {
      clear();
    }
    const summary = run.summary();
    const exit = summary.badRowCount > 0 ? EXIT.couldNotRun : summary.messages.ERROR > 0 ? EXIT.findings : EXIT.clean;
    if (toFile || onTerminal) for (const line of charts(summary)) note(line);
    if (toFile || onTerminal || exit !== EXIT.clean || summary.rows === 0) note(`${rowsByStatus(summary)}.`);
    if (toFile) note(`Wrote ${out}.`);
    return exit;
  }

  return withCancellation(
    (signal) => withRows(from, { signal, lineByLine }, (file) => decideAll(file, signal)),
    toFile ? `Cancelled; ${out} was not written.` : 'Cancelled.',
  );
}
