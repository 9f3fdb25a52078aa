import type { Formula, Rule } from '../../kb/model.ts';
import { KbAnalysis } from '../examples/kb-analysis.ts';
import type { InconclusiveReason } from '../examples/search.ts';
import type { Bound, Finding, ProofStatus, VerifyCheck } from './finding.ts';

export type FindingSubject = Pick<Finding, 'variable' | 'ensure' | 'rules' | 'places'>;

const WORST_FIRST: ProofStatus[] = ['found', 'inconclusive', 'bounded', 'proved'];

/** A survey, with what its checks have found so far. */
export class VerificationRun extends KbAnalysis {
  readonly findings: Finding[] = [];
  readonly bounded: Bound[] = [];
  readonly notes: string[] = [];
  readonly #standings = new Map<VerifyCheck | Formula, ProofStatus>();

  #mark(check: VerifyCheck | Formula, standing: ProofStatus): void {
    if (WORST_FIRST.indexOf(standing) < WORST_FIRST.indexOf(this.statusOf(check))) this.#standings.set(check, standing);
  }

  statusOf(check: VerifyCheck | Formula): ProofStatus {
    return this.#standings.get(check) ?? 'proved';
  }

  report(check: VerifyCheck | Formula, finding: Finding): void {
    this.#mark(check, finding.kind === 'inconclusive' ? 'inconclusive' : 'found');
    this.findings.push(finding);
  }

  /** `question` completes "It is not known whether". */
  reportInconclusive(
    check: VerifyCheck | Formula,
    { places, ...subject }: FindingSubject,
    question: string,
    { reason, bounded }: InconclusiveReason,
  ): void {
    const message = `It is not known whether ${question}: ${reason}.`;
    if (bounded === undefined) this.report(check, { kind: 'inconclusive', ...subject, message, places });
    else {
      this.#mark(check, 'bounded');
      this.bounded.push({ ...subject, message, items: bounded });
    }
  }

  subjectFor(variable: string): FindingSubject {
    return {
      variable,
      rules: [],
      places: this.rulesFor(variable)
        .slice(0, 1)
        .map((rule) => this.placeOf(rule)),
    };
  }

  /** A table is marked at its first line, unless the point is one row. */
  placeOf({ table, place }: Rule) {
    return this.kb.tables.find(({ name }) => name === table)?.place ?? place;
  }
}
