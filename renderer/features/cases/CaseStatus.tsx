import type { CaseResult } from '../../../src/cases/case.ts';
import { Status, type StatusName } from '../../kit/controls/Status.tsx';
import { useCases } from '../../state/cases/store.ts';

function nameOf({ ok, skipped, error }: CaseResult): StatusName {
  if (error !== undefined) return 'case-error';
  return skipped ? 'case-skipped' : ok ? 'case-passed' : 'case-failed';
}

/** A result is shown only while it holds for the text as it stands. */
export function CaseStatus({ result }: { result: CaseResult }) {
  const instead = useCases(({ working, blocked }) => (blocked ? 'case-not-run' : working ? 'case-running' : undefined));
  return <Status name={instead ?? nameOf(result)} />;
}
