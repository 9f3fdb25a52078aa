import type { SettledValue } from '../../engine/evaluation/run.ts';
import type { Formula } from '../../kb/model.ts';
import { KbAnalysis } from '../examples/kb-analysis.ts';
import type { InconclusiveReason } from '../examples/search.ts';
import { notKnown } from '../examples/words.ts';
import type { Bound, Finding, ProofStatus, VerifyCheck } from './finding.ts';

type FindingSubject = Pick<Finding, 'variable' | 'ensure' | 'rules' | 'places'>;

/** Names the item of an example in a finding. */
export const pathOf = ({ item, path }: SettledValue): Pick<Finding, 'path'> =>
  item && !item.group.gap ? { path } : {};

const WORST_FIRST: ProofStatus[] = ['found', 'inconclusive', 'bounded', 'proved'];

/** One verification of a knowledge base, with what its checks have found so far. */
export class VerificationRun extends KbAnalysis {
  readonly findings: Finding[] = [];
  readonly bounded: Bound[] = [];
  readonly notes: string[] = [];
  readonly #statuses = new Map<VerifyCheck | Formula, ProofStatus>();

  mark(check: VerifyCheck | Formula, status: ProofStatus): void {
    if (WORST_FIRST.indexOf(status) < WORST_FIRST.indexOf(this.statusOf(check))) this.#statuses.set(check, status);
  }

  statusOf(check: VerifyCheck | Formula): ProofStatus {
    return this.#statuses.get(check) ?? 'proved';
  }

  report(check: VerifyCheck | Formula, finding: Finding): void {
    this.mark(check, finding.kind === 'inconclusive' ? 'inconclusive' : 'found');
    this.findings.push(finding);
  }

  /** `question` completes "It is not known whether". */
  reportInconclusive(
    check: VerifyCheck | Formula,
    { places, ...subject }: FindingSubject,
    question: string,
    { reason, bounded }: InconclusiveReason,
  ): void {
    const message = notKnown(question, reason);
    if (bounded === undefined) this.report(check, { kind: 'inconclusive', ...subject, message, places });
    else {
      this.mark(check, 'bounded');
      this.bounded.push({ ...subject, message, items: bounded });
    }
  }

  /** A finding about a variable is marked at its first rule, or at the first line of that rule's table. */
  subjectFor(variable: string): FindingSubject {
    const [rule] = this.rulesFor(variable);
    const place = (this.kb.tables.find(({ name }) => name === rule?.table) ?? rule)?.place;
    return { variable, rules: [], places: place ? [place] : [] };
  }
}
