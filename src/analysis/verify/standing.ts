/** Puts together how a verification stands. It is right at any moment, so the work can be stopped at any moment. */
import { ensuresOf } from '../../kb/ensures.ts';
import { withCommas } from '../../kb/limits.ts';
import type { CompiledKb, Place } from '../../kb/model.ts';
import { groupBy } from '../../util/collections.ts';
import { notKnown } from '../examples/words.ts';
import {
  CHECKS,
  FINDING_KINDS,
  type Finding,
  type FindingSubject,
  type ProofStatus,
  type Verification,
  type VerifyCheck,
} from './finding.ts';

/** A question without a full answer. */
export interface Unsettled {
  check: VerifyCheck | { place: Place };
  subject: FindingSubject;
  whether(): string;
  reason: string;
  bounded?: number | undefined;
}

export const OUT_OF_TIME = 'there was not enough time';

/** More questions than this, of one check and with one reason, are one finding. */
const MAX_APART = 3;

const CHECK_OF: Partial<Record<Finding['kind'], VerifyCheck>> = {
  conflict: 'conflicts',
  gap: 'gaps',
  failure: 'failures',
  'dead-rule': 'rules',
  'redundant-rule': 'rules',
};

function inconclusive(group: Unsettled[]): Finding[] {
  const [{ check, reason, subject: first }] = group as [Unsettled];
  if (group.length <= MAX_APART)
    return group.map(({ subject, whether }) => ({
      kind: 'inconclusive',
      ...subject,
      message: notKnown(whether(), reason),
    }));
  const named = group.slice(0, MAX_APART);
  const question = named.map(({ whether }) => whether()).join(', or whether ');
  return [
    {
      kind: 'inconclusive',
      ...(first.variable !== undefined && { variable: first.variable }),
      questions: group.length,
      ...(check !== 'rules' && { variables: group.flatMap(({ subject }) => subject.variable ?? []) }),
      rules: group.flatMap(({ subject }) => subject.rules),
      places: named.flatMap(({ subject }) => subject.places),
      message: `${notKnown(question, reason)} The same goes for ${withCommas(group.length - MAX_APART)} more.`,
    },
  ];
}

/** A finding that stays, whatever else is settled later. */
export const isFinal = ({ kind, facts }: Finding): boolean => kind !== 'inconclusive' || !!facts;

/** Marks the checks that these findings belong to. */
function withFindings(verification: Verification, findings: Finding[]): Verification {
  const found = new Set(findings.map(({ kind }) => CHECK_OF[kind]));
  const checks = CHECKS.map((check) => [check, found.has(check) ? 'found' : verification.checks[check]]);
  const ensures = verification.ensures.map((ensure) => {
    const place = JSON.stringify(ensure.place);
    const own = findings.find((each) => each.ensure === ensure.title && JSON.stringify(each.places[0]) === place);
    return own ? { ...ensure, standing: own.kind === 'loophole' ? 'found' : 'inconclusive' } : ensure;
  }) as Verification['ensures'];
  const proved = verification.proved && findings.length === 0;
  return {
    ...verification,
    proved,
    findings: [...findings, ...verification.findings],
    checks: Object.fromEntries(checks),
    ensures,
  };
}

/** `otherwise` is how a check stands that has no finding and no unsettled question. */
export function standingOf(
  kb: CompiledKb,
  findings: Finding[],
  unsettled: Unsettled[],
  otherwise: ProofStatus = 'proved',
): Verification {
  const byCheck = groupBy(unsettled, ({ check }) => (typeof check === 'string' ? check : check.place));
  const statusOf = (check: VerifyCheck | Place): ProofStatus => {
    const own = byCheck.get(check);
    return !own ? otherwise : own.every(({ bounded }) => bounded !== undefined) ? 'bounded' : 'inconclusive';
  };
  const open = [...byCheck.values()].flatMap((own) => [
    ...groupBy(
      own.filter(({ bounded }) => bounded === undefined),
      ({ reason }) => reason,
    ).values(),
  ]);
  const verification = {
    proved: unsettled.length === 0 && otherwise === 'proved',
    findings: open.flatMap(inconclusive),
    bounded: unsettled.flatMap(({ subject: { places: _, ...subject }, whether, reason, bounded }) =>
      bounded === undefined ? [] : { ...subject, message: notKnown(whether(), reason), items: bounded },
    ),
    checks: Object.fromEntries(CHECKS.map((check) => [check, statusOf(check)])) as Verification['checks'],
    ensures: ensuresOf(kb).map(({ title = '', place }) => ({ title, standing: statusOf(place), place })),
    notes: [],
  };
  return withFindings(verification, findings);
}

/** How it stands before even the questions are known. */
export function nothingChecked(kb: CompiledKb): Verification {
  const message = notKnown('the rules have any fault', OUT_OF_TIME);
  const finding: Finding = { kind: 'inconclusive', rules: [], places: [], message };
  return { ...standingOf(kb, [finding], [], 'inconclusive'), unfinished: true };
}

/** Adds what an earlier attempt on the same rules had found. */
export function withEarlier(verification: Verification, earlier: Verification): Verification {
  const keyOf = ({ kind, variable, rules, places }: Finding) => JSON.stringify([kind, variable, rules, places]);
  const kept = earlier.findings.filter(isFinal);
  const keys = new Set(kept.map(keyOf));
  return withFindings(
    { ...verification, findings: verification.findings.filter((each) => !keys.has(keyOf(each))) },
    kept,
  );
}

export const mostSeriousFirst = (verification: Verification): Verification => ({
  ...verification,
  findings: verification.findings.toSorted((a, b) => FINDING_KINDS.indexOf(a.kind) - FINDING_KINDS.indexOf(b.kind)),
});
