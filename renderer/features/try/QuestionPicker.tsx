import { useId } from 'react';
import type { Variable } from '../../../src/kb/model.ts';
import { labelOf } from '../../../src/kb/text.ts';
import { isCompound } from '../../../src/kb/types.ts';
import { optionGroups, Select } from '../../kit/controls/inputs.tsx';
import { choicesOf } from '../../kit/values/choices.ts';
import { Meanings } from '../../kit/values/Meanings.tsx';
import { entryFrom, typed } from '../../state/try/entries.ts';
import { readEntry } from '../../state/try/read-entries.ts';
import { setQuestion, useTry } from '../../state/try/store.ts';
import { ChoiceControl, TypedControl } from './ValueControl.tsx';

export function QuestionPicker({ variables }: { variables: readonly Variable[] }) {
  const id = useId();
  const asked = useTry((state) => state.asked);
  const variable = variables.find(({ name }) => name === asked?.variable);

  const pick = (name: string) => {
    const picked = variables.find((candidate) => candidate.name === name);
    setQuestion(picked && { variable: name, value: picked.type.kind === 'boolean' ? typed('true') : undefined });
  };

  const group = (label: string, isOutput: boolean) => {
    const members = variables.filter(({ output }) => output === isOutput);
    return members.length > 0 && optionGroups([[label, members.map((member) => [member.name, labelOf(member)])]]);
  };

  const valueControl = () => {
    if (!asked || !variable) return null;
    const { name, type } = variable;
    const isSingle = !isCompound(type) && type.kind !== 'open';
    // A value left from before the type changed stays in sight, so that it can be removed.
    if (!isSingle && !asked.value) return null;
    const control = {
      'aria-label': 'Value to test',
      entry: asked.value,
      placeholder: 'Any value',
      onChange: (value: typeof asked.value) => setQuestion({ variable: name, value }),
    };
    const choices = choicesOf(type);
    return (
      <>
        <span aria-hidden="true">=</span>
        {choices ? (
          <ChoiceControl {...control} type={{ ...type, optional: true }} choices={choices} />
        ) : (
          <TypedControl {...control} type={type} name={name} />
        )}
      </>
    );
  };

  return (
    <>
      <label className="soft" htmlFor={id}>
        Question
      </label>
      <div className="question row">
        <Select id={id} emptyLabel="All outputs" value={asked?.variable ?? ''} onChange={pick}>
          {asked && !variable && <option value={asked.variable}>{labelOf({ name: asked.variable })} (gone)</option>}
          {group('Outputs', true)}
          {group('Steps on the way', false)}
        </Select>
        {valueControl()}
      </div>
      {variable && (
        <Meanings
          meanings={readEntry(asked?.value, variable.type).meanings}
          onChoose={(meant) => setQuestion({ variable: variable.name, value: entryFrom(meant) })}
        />
      )}
    </>
  );
}
