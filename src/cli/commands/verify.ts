import type { Finding } from '../../analysis/verify/finding.ts';
import { KIND_WORDS, PROOF_STATUS_WORDS, searchesIn, verdictOn } from '../../analysis/verify/summary.ts';
import { placeInWords } from '../../cases/reports/terminal.ts';
import { writeJson } from '../../kb/json.ts';
import { type AnalysisFlags, limitsOf, noteLines, printReport, runAnalysis } from '../support/analysis.ts';
import { withCancellation } from '../support/cancellation.ts';
import { readKb, requireUsable } from '../support/input.ts';
import { EXIT, type Exit } from '../support/output.ts';

function findingLines({ kind, message, places, facts, others = [] }: Finding): string[] {
  return [
    `${KIND_WORDS[kind]}${places.length > 0 ? ` (${places.slice(0, 4).map(placeInWords).join(', ')})` : ''}: ${message}`,
    ...others.map((other) => `  ${other.message}`),
    ...(facts ? [`  Example: ${writeJson(facts)}`] : []),
  ];
}

export async function run(path: string, flags: AnalysisFlags): Promise<Exit> {
  const read = await readKb(path);
  const task = { kind: 'verify', kb: requireUsable(path, read), declaresOutputs: read.declaresOutputs } as const;
  const limits = limitsOf(flags);
  return withCancellation(async (signal) => {
    const result = await runAnalysis<'verify'>(task, limits, signal);
    const { findings, bounded } = result;
    printReport(result, flags, () => [
      ...findings.map(findingLines),
      bounded.map(({ message }) => `Bounded: ${message}`),
      searchesIn(result).map(({ sought, standing }) => `${sought}: ${PROOF_STATUS_WORDS[standing].toLowerCase()}`),
      [verdictOn(result), ...noteLines(result)],
    ]);
    return findings.length > 0 ? EXIT.findings : EXIT.clean;
  }, 'Cancelled; nothing is proved.');
}
