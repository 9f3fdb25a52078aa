import { useMemo } from 'react';
import { useProject } from '../../../state/project/store.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import type { FormKb } from './rule-form.ts';

/** The names as they are typed, with the rest of the rules as they last compiled. */
export function useFormKb(): FormKb {
  const names = useReasoning((state) => state.names);
  const compiled = useReasoning((state) => state.rules?.kb);
  const name = useProject(({ project }) => project?.name);
  return useMemo(
    () => ({ inputs: [], variables: [], tables: [], rules: [], ...compiled, ...names, name }),
    [names, compiled, name],
  );
}
