import { Fragment, useState } from 'react';
import { findFact } from '../../../../src/engine/facts/fact-paths.ts';
import type { Field } from '../../../../src/kb/model.ts';
import { fewOf } from '../../../../src/util/wording.ts';
import { LinkButton } from '../../../kit/controls/Button.tsx';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { labelAt } from '../../../state/try/item-names.ts';
import { focusFact } from './focus-fact.ts';

export const useInputs = (): readonly Field[] => useReasoning(({ rules }) => rules?.kb.inputs) ?? [];

/** A link to the field of a fact. Its tooltip has the label in full. */
export function FactLink({ path, label }: { path: string; label?: string | undefined }) {
  const inputs = useInputs();
  return (
    <LinkButton
      className="fact-link"
      label={label || labelAt(inputs, path)}
      title={findFact(inputs, path)?.label}
      onClick={() => focusFact(path)}
    />
  );
}

const FIRST_LINKS = 5;

/** Links within a sentence. */
export function FactLinks({ paths, labelOf }: { paths: readonly string[]; labelOf?(path: string): string }) {
  const [shown, setShown] = useState(FIRST_LINKS);
  const few = fewOf(paths, shown);
  return (
    <>
      {few.map((path, at) => (
        <Fragment key={path}>
          {at > 0 && (at === paths.length - 1 ? ' and ' : ', ')}
          <FactLink path={path} label={labelOf?.(path)} />
        </Fragment>
      ))}
      {paths.length > few.length && (
        <>
          {' and '}
          <LinkButton label={`${paths.length - few.length} more`} onClick={() => setShown(shown + 50)} />
        </>
      )}
    </>
  );
}
