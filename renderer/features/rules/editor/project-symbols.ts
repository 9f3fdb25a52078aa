import type { ProjectNames } from '../../../../src/language/editing/completion.ts';
import { type KnownNames, SymbolTable } from '../../../../src/language/editing/symbol-table.ts';
import { cached } from '../../../../src/util/cache.ts';
import { sourcesOf, useProject } from '../../../state/project/store.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { rulesWorker } from '../workers/rules-client.ts';

const NOTHING: KnownNames = { inputs: [], variables: [], functions: [] };
const symbolTables = new WeakMap<KnownNames, SymbolTable>();

/** Calls made while a reply is pending share it, since in a large project keys come faster than replies. */
function sharingPending<T>(ask: () => Promise<T>): () => Promise<T> {
  let pending: Promise<T> | undefined;
  return () => {
    pending ??= ask().finally(() => {
      pending = undefined;
    });
    return pending;
  };
}

const records = sharingPending(() => rulesWorker.call('recordsIn', sourcesOf(useProject.getState(), 'rules')));
const rules = sharingPending(() => rulesWorker.call('namedRulesIn', sourcesOf(useProject.getState(), 'rules')));

export function projectNames(): ProjectNames {
  const names = useReasoning.getState().names ?? NOTHING;
  const symbols = cached(symbolTables, names, () => new SymbolTable(names));
  return { symbols, records, rules, policies: sourcesOf(useProject.getState(), 'policy').map(({ path }) => path) };
}
