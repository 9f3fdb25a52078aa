import { useId, useMemo } from 'react';
import { optionsOf, Select } from '../../kit/controls/inputs.tsx';
import { Message } from '../../kit/controls/Message.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { loadCase, sampleKey } from '../../state/cases/open-in-try.ts';
import { useCases } from '../../state/cases/store.ts';
import { useTry } from '../../state/try/store.ts';

/** How many cases of each file are listed. The Cases view can open any of the rest. */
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
      <label className="soft" htmlFor={id}>
        Sample
      </label>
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
            {optionsOf(rows.flatMap((row, at) => (row.path === path ? [[String(at), row.content.name] as const] : [])))}
          </optgroup>
        ))}
      </Select>
    </>
  );
}

/** Lists the facts of a sample that could not be read, so that the answer does not seem to have used them. */
export function SampleProblems() {
  const problems = useTry(({ sample }) => sample?.problems);
  return problems?.map((problem) => (
    <Note key={problem} tone="open">
      Left out of this sample: <Message text={withoutFlags(problem)} />
    </Note>
  ));
}
