import { groupBy } from '../../util/collections.ts';
import { escapeMarkup } from '../../util/escape-markup.ts';
import type { CaseResult } from '../case.ts';
import { faultsOf, type TestReport } from './report.ts';

function countsOf(cases: CaseResult[]): string {
  const errors = cases.filter(({ error }) => error !== undefined).length;
  const failures = cases.filter(({ ok }) => !ok).length - errors;
  return `tests="${cases.length}" failures="${failures}" errors="${errors}" skipped="${cases.filter(({ skipped }) => skipped).length}"`;
}

function propertiesOf(values: Record<string, string | true | undefined>): string {
  const properties = Object.entries(values).flatMap(([name, value]) =>
    value ? `<property name="${name}" value="${value}"/>` : [],
  );
  return properties.length > 0 ? `<properties>${properties.join('')}</properties>` : '';
}

function testCase(result: CaseResult): string {
  const { name, file, line, ok, error, skipped, notes, generated, why } = result;
  const faults = faultsOf(result);
  const details = [...faults, ...(why ? ['', why.text] : [])].join('\n');
  const element = error === undefined ? 'failure' : 'error';
  const content = [
    propertiesOf({ generated }),
    skipped ? '<skipped message="It expects nothing."/>' : '',
    ok ? '' : `<${element} message="${escapeMarkup(faults[0] ?? '')}">${escapeMarkup(details)}</${element}>`,
    notes ? `<system-out>${escapeMarkup(notes.join('\n'))}</system-out>` : '',
  ].join('');
  const opening = `    <testcase name="${escapeMarkup(name)}" classname="${escapeMarkup(file)}" file="${escapeMarkup(file)}" line="${line}"`;
  return content ? `${opening}>${content}</testcase>` : `${opening}/>`;
}

/** A suite for each file. A file that cannot be used shows as one case in error, so that CI never looks green. */
export function junitReport({ date, hash, cases, errors }: TestReport): string {
  const all = [
    ...cases,
    ...errors.map(({ file, message }) => ({ name: file, file, line: 1, ok: false, differences: [], error: message })),
  ];
  const suites = [...groupBy(all, ({ file }) => file)].flatMap(([file, results]) => [
    `  <testsuite name="${escapeMarkup(file)}" ${countsOf(results)}>${propertiesOf({ date, hash })}`,
    ...results.map(testCase),
    '  </testsuite>',
  ]);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="hornbook" ${countsOf(all)}>`,
    ...suites,
    '</testsuites>',
    '',
  ].join('\n');
}
