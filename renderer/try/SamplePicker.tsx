import { useId, useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { readSampleFacts } from '../../src/cases/sample-facts.ts';
import type { Field } from '../../src/kb/model.ts';
import { listed, ticked } from '../../src/kb/text.ts';
import { Message } from '../design/Message.tsx';
import { Note } from '../design/Note.tsx';
import { reasonOf } from '../design/notices.tsx';
import { type OpenFile, useProject } from '../project/store.ts';
import { unusedEntries } from './entries.ts';
import { loadSample, useTrial } from './store.ts';

function samplesIn({ path, text }: OpenFile) {
  try {
    // The facts are part of the key, so a case that has been edited no longer passes as the one in the form.
    const samples = readSampleFacts(path, text).map((sample, at) => ({
      key: JSON.stringify([path, at, sample]),
      sample,
    }));
    return { path, samples, fault: undefined };
  } catch (error) {
    return { path, samples: [], fault: reasonOf(error) };
  }
}

export function SamplePicker({ inputs }: { inputs: readonly Field[] | undefined }) {
  const id = useId();
  const files = useProject(useShallow((state) => state.files.filter(({ kind }) => kind === 'cases')));
  const loaded = useTrial((state) => state.sample);
  const groups = useMemo(() => files.map(samplesIn), [files]);
  const all = groups.flatMap(({ samples }) => samples);
  const chosen = all.findIndex(({ key }) => key === loaded);
  let position = 0;
  return (
    <>
      <label htmlFor={id}>Sample</label>
      <select
        id={id}
        className="control"
        data-unknown={chosen < 0}
        disabled={all.length === 0 || !inputs}
        value={chosen}
        onChange={({ target }) => {
          const found = all[Number(target.value)];
          if (found && inputs) loadSample(found.key, found.sample, inputs);
        }}
      >
        <option value={-1} disabled>
          {all.length === 0 ? 'This project has no sample facts' : 'Load sample facts…'}
        </option>
        {groups.map(({ path, samples }) => (
          <optgroup key={path} label={path}>
            {samples.map(({ key, sample }) => (
              <option key={key} value={position++}>
                {sample.name}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      {groups.map(
        ({ path, fault }) =>
          fault && (
            <Note key={path} tone="open">
              <Message text={fault} />
            </Note>
          ),
      )}
    </>
  );
}

/** A sample may name facts that these rules do not have; the answer must not seem to have used them. */
export function UnusedFacts({ inputs }: { inputs: readonly Field[] }) {
  const unused = useTrial(
    useShallow(({ entries, sample }) => (sample === undefined ? [] : unusedEntries(entries, inputs))),
  );
  if (unused.length === 0) return null;
  return (
    <Note tone="open">
      <Message text={`The sample gives ${listed(unused.map(ticked))}, which the rules do not have as an input.`} />
    </Note>
  );
}
