import { isError } from '../../../language/syntax/diagnostic.ts';
import { counted } from '../../../util/wording.ts';
import { describeDiagnostics } from '../../support/diagnostics.ts';
import { readKb } from '../../support/input.ts';
import { EXIT, type Exit, note, print, withoutControls } from '../../support/output.ts';
import { checkPolicyChanges } from './policy-changes.ts';
import { checkQuotes, findQuotes } from './quotes.ts';

export async function run(path: string, { json }: { json?: boolean }): Promise<Exit> {
  const { kb, diagnostics: own, sources } = await readKb(path);
  const quotes = await findQuotes(path, sources);
  const { warnings, policies } = quotes ? await checkPolicyChanges(quotes) : { warnings: [], policies: [] };
  const diagnostics = [...own, ...(quotes ? await checkQuotes(quotes) : []), ...warnings];
  const errors = diagnostics.filter(isError).length;
  if (json) print(JSON.stringify({ diagnostics }, null, 2));
  else if (diagnostics.length === 0) print(`No problems in ${counted(kb?.rules.length ?? 0, 'rule')}.`);
  else {
    print(withoutControls(describeDiagnostics(diagnostics, [...sources, ...policies])));
    note(`${counted(errors, 'error')}, ${counted(diagnostics.length - errors, 'warning')}.`);
  }
  return errors > 0 ? EXIT.findings : EXIT.clean;
}
