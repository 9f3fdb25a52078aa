import { useId, useMemo } from 'react';
import { Select } from '../../kit/controls/inputs.tsx';
import { Message } from '../../kit/controls/Message.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { loadCase, sampleKey } from '../../state/cases/open-in-try.ts';
import { useCases } from '../../state/cases/store.ts';
import { useTry } from '../../state/try/store.ts';

/** From each file. A longer list is no way to find a case, and the Cases view opens any of them. */
const SAMPLES_LISTED = 200;

export function SamplePicker() {
  const id = useId();
  const run = useCases((state) => state.run);
  const working = useCases((state) => state.working);
  const loaded = useTry(({ sample }) => sample?.key);
  const rows = useMemo(() => run?.rows.filter(({ index }) => index < SAMPLES_LISTED) ?? [], [run]);
  const keys = useMemo(() => rows.map(sampleKey), [rows]);
  const chosen = keys.indexOf(loaded ?? '');
  return (
    <>
      <label htmlFor={id}>Sample</label>
      <Select
        id={id}
        data-unknown={chosen < 0}
        disabled={rows.length === 0}
        value={chosen}
        onChange={(value) => {
          const row = rows[Number(value)];
          if (row && run) loadCase(row, run.kb);
        }}
      >
        <option value={-1} disabled>
          {rows.length === 0 && !working ? 'No cases to load' : 'Load sample facts…'}
        </option>
        {run?.files.map(({ path, cases }) => (
          <optgroup key={path} label={cases.length > SAMPLES_LISTED ? `${path} (the first ${SAMPLES_LISTED})` : path}>
            {rows.map(
              (row, at) =>
                row.path === path && (
                  <option key={row.index} value={at}>
                    {row.content.name}
                  </option>
                ),
            )}
          </optgroup>
        ))}
      </Select>
    </>
  );
}

/** What could not be read of a case is not in the form; the answer must not seem to have used it. */
export function SampleProblems() {
  const problems = useTry(({ sample }) => sample?.problems);
  return problems?.map((problem) => (
    <Note key={problem} tone="open">
      Left out of this sample: <Message text={withoutFlags(problem)} />
    </Note>
  ));
}
