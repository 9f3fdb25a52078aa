import type { ProjectNames } from '../../../../src/language/editing/completion.ts';
import { type KnownNames, SymbolTable } from '../../../../src/language/editing/symbol-table.ts';
import { sourcesOf, useProject } from '../../../state/project/store.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { rulesWorker } from '../workers/rules-client.ts';

const NOTHING: KnownNames = { inputs: [], variables: [], functions: [] };
const symbolTables = new WeakMap<KnownNames, SymbolTable>();

/** Until the reply comes, later askers share it: in a large project, keys come faster than replies. */
function shared<T>(ask: () => Promise<T>): () => Promise<T> {
  let pending: Promise<T> | undefined;
  return () => {
    pending ??= ask().finally(() => {
      pending = undefined;
    });
    return pending;
  };
}

const records = shared(() => rulesWorker.call('recordsIn', sourcesOf(useProject.getState(), 'rules')));
const rules = shared(() => rulesWorker.call('namedRulesIn', sourcesOf(useProject.getState(), 'rules')));

export function projectNames(): ProjectNames {
  const names = useReasoning.getState().names ?? NOTHING;
  const vocabulary = symbolTables.get(names) ?? new SymbolTable(names);
  symbolTables.set(names, vocabulary);
  return {
    symbols: vocabulary,
    records,
    rules,
    policies: sourcesOf(useProject.getState(), 'policy').map(({ path }) => path),
  };
}
