import type { Place } from '../../kb/model.ts';
import { ticked } from '../../util/wording.ts';
import {
  branchInWords,
  type Coverage,
  type CoverageCount,
  isTestedBothWays,
  neverWas,
  percentOf,
  untakenIn,
} from '../coverage.ts';
import { faultsOf, MOST_EXPLAINED, type TestReport, totalsOf } from './report.ts';

// Past this many the first ones scroll out of sight; the other reports hold them all.
const SHOWN = 50;

export function shortened(entries: string[], flags = '--json, --junit and --html'): string[] {
  const hidden = entries.length - SHOWN;
  return hidden > 2 ? [...entries.slice(0, SHOWN), `… and ${hidden} more; ${flags} list them all`] : entries;
}

export const shareInWords = (share: CoverageCount): string =>
  `${share.covered} of ${share.total} (${percentOf(share)}%)`;

export const placeInWords = ({ file, line }: Place): string => (file ? `${file}:${line}` : `line ${line}`);

function branchLines({ overall, branches, functions }: Coverage): string[] {
  if (branches.total === 0) return [];
  const untaken = functions.flatMap((each) =>
    untakenIn(each).map(
      (branch) =>
        `  ${placeInWords({ ...each.place, line: branch.line })}: in ${ticked(each.name)}, ${branchInWords(branch, ticked)} was never taken`,
    ),
  );
  return [
    `Branches of functions that were taken: ${shareInWords(branches)}`,
    ...shortened(untaken),
    `Rules and branches together: ${shareInWords(overall)}`,
  ];
}

function coverageLines(coverage: Coverage): string[] {
  const { fired, conditions, rules, blocks } = coverage;
  const idle = rules
    .filter((rule) => rule.fired === 0)
    .map(({ id, place }) => `  ${placeInWords(place)}: ${ticked(id)} never fired`);
  const oneSided = [...blocks.map((block) => ({ ...block, id: block.text })), ...rules].flatMap(
    ({ id, place, conditions: tests }) =>
      tests
        .filter((test) => !isTestedBothWays(test))
        .map((test) => `  ${placeInWords(place)}: ${ticked(test.text)} in ${ticked(id)} ${neverWas(test)}`),
  );
  return [
    `Rules that fired: ${shareInWords(fired)}`,
    ...shortened(idle),
    ...branchLines(coverage),
    `Conditions that were both true and false: ${shareInWords(conditions)}`,
    ...shortened(oneSided),
  ];
}

/** `more` are further paragraphs, each as its lines. */
export function terminalReport(report: TestReport, more: string[][] = []): string {
  const entries = (mark: string, linesOf: (result: TestReport['cases'][number]) => string[]) =>
    shortened(
      report.cases.flatMap((result) => {
        const lines = linesOf(result).map((line) => (line ? `\n     ${line}` : '\n'));
        return lines.length > 0 ? [`${mark} ${result.name} (${result.file}:${result.line})${lines.join('')}`] : [];
      }),
    );
  const explained = report.cases.filter(({ why }) => why).slice(0, MOST_EXPLAINED.terminal);
  const isCut = explained.length === MOST_EXPLAINED.terminal && report.failed > explained.length;
  const sections = [
    entries('note', ({ notes = [] }) => notes),
    entries('FAIL', (result) => [
      ...faultsOf(result),
      ...(explained.includes(result) ? ['', ...(result.why?.text.split('\n') ?? []), ''] : []),
    ]).map((entry, at, all) => (at === all.length - 1 ? entry.trimEnd() : entry)),
    isCut
      ? [
          `This says why for the first ${explained.length} failures; --json, --junit and --html do for ${MOST_EXPLAINED.report}.`,
        ]
      : [],
    report.coverage ? coverageLines(report.coverage) : [],
    ...more,
    [totalsOf(report)],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
