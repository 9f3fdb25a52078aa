import { ruleLabel } from '../../engine/explain/phrases.ts';
import { writeJson } from '../../kb/json.ts';
import type { CompiledKb, Place } from '../../kb/model.ts';
import { escapeMarkup } from '../../util/escape-markup.ts';
import { counted } from '../../util/wording.ts';
import type { CaseResult } from '../case.ts';
import { differenceInWords } from '../contrast.ts';
import {
  branchInWords,
  type ConditionCoverage,
  type Coverage,
  type CoverageCount,
  isTestedBothWays,
  neverWas,
  untakenIn,
} from '../coverage.ts';
import { faultsOf, type TestReport, totalsOf } from './report.ts';
import { placeInWords, shareInWords } from './terminal.ts';

const STYLE = `
:root { color-scheme: light dark; --ink: #1c2726; --soft: #566564; --line: #d9e0df; --paper: #fff; --good: #0f6b4f; --bad: #b3261e; --open: #8a5a00 }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e4ecea; --soft: #9fb0ad; --line: #33403f; --paper: #141b1b; --good: #6fd3ad; --bad: #ff9d94; --open: #e8c06a }
}
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 62rem; margin: 2rem auto; padding: 0 1.5rem }
h1 { font-size: 1.6rem; margin-bottom: 0 }
h2 { font-size: 1.15rem; margin-top: 2.2rem }
table { border-collapse: collapse; width: 100% }
table + table { margin-top: 1.5rem }
th, td { text-align: left; vertical-align: top; padding: .45rem 1rem .45rem 0; border-top: 1px solid var(--line); overflow-wrap: break-word }
th, small { color: var(--soft); font-weight: 500 }
code { font: .9em ui-monospace, monospace }
pre { font: 11px/1.45 ui-monospace, monospace; margin: 0; white-space: pre-wrap }
meter { width: 12rem; margin-right: .75rem }
summary { cursor: pointer; margin-bottom: .5rem }
.total { font-size: 1.2rem; margin-top: .2rem }
.good { color: var(--good); font-weight: 600 }
.open { color: var(--open) }
.bad { color: var(--bad); font-weight: 600 }`;

/** Escapes a message, and sets the names in its backticks as code. */
const worded = (message: string): string => escapeMarkup(message).replace(/`([^`]+)`/g, '<code>$1</code>');

const table = (headings: string[], rows: string[][]): string =>
  `<table><thead><tr>${headings.map((heading) => `<th scope="col">${heading}</th>`).join('')}</tr></thead><tbody>
${rows.map((cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`).join('\n')}</tbody></table>`;

const section = (title: string, content: string): string => `<h2>${title}</h2>\n${content}`;

const UNCONFIRMED = '<br><span class="open">Generated, and not yet confirmed</span>';

const nameOf = ({ name, file, line, generated }: CaseResult): string =>
  `${escapeMarkup(name)}<br><small>${escapeMarkup(file)}:${line}</small>${generated ? UNCONFIRMED : ''}`;

const whyOf = ({ why }: CaseResult, isOpen: boolean): string =>
  why ? `<details${isOpen ? ' open' : ''}><summary>Why</summary><pre>${escapeMarkup(why.text)}</pre></details>` : '';

function resultOf({ ok, skipped, error }: CaseResult): string {
  if (skipped) return 'Skipped: it expects nothing';
  return ok
    ? '<span class="good">✓ Passed</span>'
    : `<span class="bad">✗ ${error === undefined ? 'Failed' : 'Could not run'}</span>`;
}

const meter = (share: CoverageCount, what: string): string =>
  `<p><meter aria-label="${what}" max="${share.total || 1}" value="${share.total ? share.covered : 1}"></meter>${what}: ${shareInWords(share)}</p>`;

const code = (text: string): string => `<code>${escapeMarkup(text)}</code>`;

const placed = (name: string, place: Place): string => `${name}<br><small>${escapeMarkup(placeInWords(place))}</small>`;

const leftToTest = (conditions: ConditionCoverage[]): string =>
  conditions
    .filter((test) => !isTestedBothWays(test))
    .map((test) => `${code(test.text)} ${neverWas(test)}`)
    .join('<br>');

function coverageSection(coverage: Coverage, kb: CompiledKb | undefined): string {
  const { overall, fired, branches, conditions, rules, blocks, functions } = coverage;
  const labels = new Map(kb?.rules.map((rule) => [rule.id, ruleLabel(rule)]));
  const ruleRows = rules.map((rule) => [
    placed(escapeMarkup(labels.get(rule.id) ?? rule.id), rule.place),
    rule.fired === 0 ? '<span class="bad">Never</span>' : String(rule.fired),
    leftToTest(rule.conditions),
  ]);
  const blockRows = blocks.map((block) => [placed(code(block.text), block.place), leftToTest(block.conditions)]);
  const functionRows = functions.map((each) => [
    placed(code(each.name), each.place),
    `${each.branches.length - untakenIn(each).length} of ${each.branches.length}`,
    untakenIn(each)
      .map((branch) => branchInWords(branch, code))
      .join('<br>'),
  ]);
  const parts = [
    branches.total > 0 && meter(overall, 'Rules and branches together'),
    meter(fired, 'Rules that fired'),
    branches.total > 0 && meter(branches, 'Branches of functions that were taken'),
    meter(conditions, 'Conditions that were both true and false'),
    table(['Rule', 'Cases in which it fired', 'Conditions left to test'], ruleRows),
    blocks.length > 0 && table(['Block', 'Conditions left to test'], blockRows),
    functions.length > 0 && table(['Function', 'Branches taken', 'Never taken'], functionRows),
  ];
  return section('Coverage', parts.filter(Boolean).join(''));
}

/** The tolerance and the date that the run supplied, where the case files did not. */
function conditionsOf({ cases, tolerance }: TestReport): string {
  const dated = cases.flatMap(({ unpinnedToday }) => unpinnedToday ?? []);
  const margin =
    tolerance === undefined
      ? ''
      : `<p>Numbers may be off by ${escapeMarkup(writeJson(tolerance))}, unless a case has its own tolerance.</p>`;
  if (!dated[0]) return margin;
  return `${margin}<p>The date is not pinned in ${counted(dated.length, 'case')} whose result depends on it; ${escapeMarkup(dated[0])} was used.</p>`;
}

/**
 * One page with no script and nothing to fetch, fit to mail or to archive. `slips` are the lines about the cases' strength,
 * and `kb` has the labels.
 */
export function htmlReport(report: TestReport, title: string, slips: string[] = [], kb?: CompiledKb): string {
  const { date, hash, cases, errors, coverage, passed, failed } = report;
  const faults = (result: CaseResult) =>
    kb && !result.error ? result.differences.map((each) => differenceInWords(each, kb)) : faultsOf(result);
  const failures = cases
    .filter(({ ok }) => !ok)
    .map((result, at) => [nameOf(result), faults(result).map(worded).join('<br>') + whyOf(result, at === 0)]);
  const unusable = errors.map(({ file, message }) => [escapeMarkup(file), worded(message)]);
  const every = cases.map((result) => [
    nameOf(result),
    resultOf(result),
    (result.notes ?? []).map(worded).join('<br>'),
  ]);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escapeMarkup(title)}: cases</title>
<style>${STYLE}
</style>
</head>
<body>
<h1>${escapeMarkup(title)}</h1>
<p class="total ${passed > 0 && failed + errors.length === 0 ? 'good' : 'bad'}">${totalsOf(report)}</p>
${date ? `<p>Run on ${date}${hash ? `, against the rules with the hash ${code(hash)}` : ''}.</p>` : ''}
${conditionsOf(report)}
${unusable.length > 0 ? section('Files that could not be used', table(['File', 'Why'], unusable)) : ''}
${failures.length > 0 ? section('Failures', table(['Case', 'Expected against actual'], failures)) : ''}
${coverage ? coverageSection(coverage, kb) : ''}
${slips.length > 0 ? section('Strength', slips.map((line) => `<p>${escapeMarkup(line)}</p>`).join('\n')) : ''}
${section('All cases', `<details${cases.length <= 50 ? ' open' : ''}><summary>${cases.length} in all</summary>${table(['Case', 'Result', 'Notes'], every)}</details>`)}
</body>
</html>
`;
}
