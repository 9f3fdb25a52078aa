import type { SettledValue } from '../../engine/evaluation/run.ts';
import { concludedBy } from '../../kb/expressions.ts';
import type { Formula, Rule } from '../../kb/model.ts';
import { KbAnalysis, type RunTest } from '../examples/kb-analysis.ts';
import type { InconclusiveReason } from '../examples/search.ts';
import type { BandPoint } from '../flat/boxes.ts';
import type { FlatTable } from '../flat/flat-table.ts';
import type { Finding, FindingSubject, VerifyCheck } from './finding.ts';
import { Trials } from './trials.ts';

/** A piece of the work. One that is no question proves nothing that is reported, but helps those that are. */
export interface Step {
  doing: string;
  /** It may be called again with more time, if the solver left something unanswered. */
  ask(): Promise<void>;
  /** Whether a case that was tried shows a fault which this step will report. Such steps are taken first. */
  isLikelyIn?: RunTest;
}

/** One thing that must be settled before the rules count as proved. */
export interface Question extends Step {
  check: VerifyCheck | Formula;
  subject(): FindingSubject;
  /** Completes "It is not known whether". */
  whether(): string;
}

/** Why a question has no answer, and which part of it that is about. */
export interface Doubt extends InconclusiveReason {
  whether?: string | undefined;
}

/** Names the item of an example in a finding. */
export const pathOf = ({ item, path }: SettledValue): Pick<Finding, 'path'> =>
  item && !item.group.gap ? { path } : {};

/** One verification of a knowledge base, with what its checks have found so far. */
export class VerificationRun extends KbAnalysis {
  /** In the order in which they were found. */
  readonly findings: Finding[] = [];
  readonly notes: string[] = [];
  readonly trials = new Trials(this.program, this.context.today);
  /** Set by the question that is being asked. */
  doubt: Doubt | undefined;
  onFinding = (_: Finding): void => {};

  report(finding: Finding): void {
    this.findings.push(finding);
    this.onFinding(finding);
  }

  /** `whether` takes the place of the question's own words. */
  reportInconclusive({ reason, bounded }: InconclusiveReason, whether?: string): void {
    this.doubt = { reason, whether, ...(bounded !== undefined && { bounded }) };
  }

  /** The flat table of each variable that a rule concludes, if it has one. */
  tablesOf(rule: Rule): (FlatTable | undefined)[] {
    return concludedBy([rule]).map((name) => (rule.kind === 'default' ? undefined : this.tableFor(name)));
  }

  /** Whether the point stands for facts, and those meet every `require`. */
  isReal(table: FlatTable, point: BandPoint): boolean {
    return table.testsOnlyInputs && (!this.kb.requirements || this.accepts(this.factsAt(table, point)));
  }

  /** A finding about a variable is marked at its first rule, or at the first line of that rule's table. */
  subjectFor(variable: string): FindingSubject {
    const [rule] = this.rulesFor(variable);
    const place = (this.kb.tables.find(({ name }) => name === rule?.table) ?? rule)?.place;
    return { variable, rules: [], places: place ? [place] : [] };
  }
}
