import type { CaseResult } from '../../../src/cases/case.ts';
import { Status, type StatusName } from '../../kit/controls/Status.tsx';
import { useCases } from '../../state/cases/store.ts';

function nameOf({ ok, skipped, error }: CaseResult): StatusName {
  if (error !== undefined) return 'case-error';
  return skipped ? 'case-skipped' : ok ? 'case-passed' : 'case-failed';
}

/** A case's result, or that it is not known yet because the rules or the cases have changed. */
export function CaseStatus({ result }: { result: CaseResult }) {
  const pending = useCases(({ working, blocked }) => (blocked ? 'case-not-run' : working ? 'case-running' : undefined));
  return <Status name={pending ?? nameOf(result)} />;
}
