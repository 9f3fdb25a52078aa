/** What `diff` prints for people, as paragraphs of lines. */
import { type Difference, SIDES, type VersionComparison } from '../../../analysis/diff/difference.ts';
import { editHeading, markedIn } from '../../../analysis/diff/edits/edit-words.ts';
import type { Edit } from '../../../analysis/diff/edits/edits.ts';
import { changeInWords, coverageOf } from '../../../analysis/diff/group-words.ts';
import type { Impact } from '../../../analysis/diff/impact.ts';
import type { OutputImpact } from '../../../analysis/diff/impact-tally.ts';
import { headlineOn, remarksOn, rowsInGroup, rowsInNoGroup } from '../../../analysis/diff/impact-words.ts';
import { verdictOn } from '../../../analysis/diff/summary.ts';
import { writeJson } from '../../../kb/json.ts';
import { withCommas } from '../../../kb/limits.ts';
import { listed } from '../../../util/wording.ts';
import { noteLines } from '../../support/analysis.ts';
import { chart } from '../../support/charts.ts';

const MAX_EDITS = 15;
const MAX_ROWS = 5;

const SIDE_WORDS = { before: 'was', after: 'now' };
const MARKS = { kept: ['', ''], removed: ['[-', '-]'], added: ['{+', '+}'] };

function editLines(edits: readonly Edit[], most: number, count = edits.length): string[] {
  const lines = edits.slice(0, most).flatMap((edit) => {
    const { label, kind, place, rows = [], rowCount } = edit;
    const where = place && kind !== 'row' ? ` (${place.file ? `${place.file}, ` : ''}line ${place.line})` : '';
    const said = SIDES.flatMap((side) => {
      const parts = markedIn(edit, side)?.map(({ is, words }) => MARKS[is].join(words));
      return parts ? `${SIDE_WORDS[side]}: ${parts.join('').replaceAll('\n', ' ')}` : [];
    });
    const inside = [...said, ...editLines(rows, MAX_ROWS, rowCount)];
    return [`${editHeading(edit)}: ${label}${where}`, ...inside.map((line) => `  ${line}`)];
  });
  return count > most ? [...lines, `and ${withCommas(count - most)} more; --json lists more of them`] : lines;
}

function comparisonLines(comparison: VersionComparison, data: Impact | undefined): string[][] {
  const { differences, inputs, outputs, inconclusive, alike, same } = comparison;
  const differenceLines = (difference: Difference) => {
    const rows = rowsInGroup(difference, data);
    return [difference.message, ...(rows ? [`  That is ${rows}.`] : []), `  Example: ${writeJson(difference.facts)}`];
  };
  return [
    ...differences.map(differenceLines),
    [coverageOf(comparison), rowsInNoGroup(data)].flatMap((line) => line ?? []),
    ...inputs.flatMap(({ message, facts }) => (facts ? [[message, `  Example: ${writeJson(facts)}`]] : [])),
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

function countLines(name: string, impact: Impact): string[] {
  const { changed, changedRows } = impact;
  const lines = changedRows.slice(0, 10).map(({ row }) => row);
  const where =
    changed > 0
      ? `: line${changed > 1 ? 's' : ''} ${lines.join(', ')}${changed > lines.length ? ' and more' : ''}`
      : '';
  return [`${headlineOn(name, impact)}${where}.`, ...remarksOn(impact)];
}

/** `name` is that of the data file. */
export function report(comparison: VersionComparison, edits: Edit[], name: string, data?: Impact): string[][] {
  return [
    data ? countLines(name, data) : [],
    data?.changed && comparison.same ? ['Those rows lack facts, and one version can decide more without them.'] : [],
    ...comparisonLines(comparison, data),
    // Versions that decide alike need no more than their verdict.
    comparison.same && !data?.changed ? [] : editLines(edits, MAX_EDITS),
    ...(data?.outputs.map(outputLines) ?? []),
    [verdictOn(comparison), ...noteLines(comparison)],
  ];
}
