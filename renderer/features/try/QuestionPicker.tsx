import { useId, useMemo } from 'react';
import { findFact } from '../../../src/engine/facts/fact-paths.ts';
import { caseVariablesOf, itemVariablesOf, withItemFields } from '../../../src/kb/item-fields.ts';
import type { CompiledKb, Variable } from '../../../src/kb/model.ts';
import { labelOf, ownNameOf } from '../../../src/kb/text.ts';
import { isCompound } from '../../../src/kb/types.ts';
import { optionGroups, Select } from '../../kit/controls/inputs.tsx';
import { choicesOf } from '../../kit/values/choices.ts';
import { Meanings } from '../../kit/values/Meanings.tsx';
import { useReasoning } from '../../state/reasoning/store.ts';
import { type Entry, entryFrom, typed } from '../../state/try/entries.ts';
import { subjectOf } from '../../state/try/question.ts';
import { readEntry } from '../../state/try/read-entries.ts';
import { setQuestion, useTry } from '../../state/try/store.ts';
import { ChoiceControl, TypedControl } from './ValueControl.tsx';

function questionGroups(kb: CompiledKb): [string, [string, string][]][] {
  const [ofCase, shapes] = [caseVariablesOf(kb), withItemFields(kb)];
  const ofItems = [...itemVariablesOf(kb)].map(([list, fields]): [string, Variable[]] => [
    `For each item of ${labelOf(findFact(shapes, list.replaceAll('[]', '[1]'))?.field ?? { name: list })}`,
    fields.toSorted((a, b) => Number(b.output) - Number(a.output)),
  ]);
  const groups: [string, Variable[]][] = [
    ['Outputs', ofCase.filter(({ output }) => output)],
    ...ofItems,
    ['Steps on the way', ofCase.filter(({ output }) => !output)],
  ];
  return groups
    .filter(([, members]) => members.length > 0)
    .map(([label, members]) => [label, members.map((member) => [member.name, labelOf(member)])]);
}

/** A yes-or-no question starts as a hypothesis. A hypothesis about a field needs one item. */
const startingValue = ({ type }: Variable) => (type.kind === 'boolean' ? typed('true') : undefined);

/** Which item a question about a field is for. The items come from the answer, since the rules may build the list. */
function ItemPicker({ variable, item = '', value }: { variable: Variable; item: string | undefined; value: Entry }) {
  const id = useId();
  const list = useReasoning(({ answer }) =>
    answer?.kind === 'decided' ? answer.lists.find(({ name }) => name === variable.list) : undefined,
  );
  const items = list?.items ?? [];
  const pick = (path: string) =>
    setQuestion(
      path
        ? { variable: `${path}.${ownNameOf(variable)}`, value: item ? value : startingValue(variable) }
        : { variable: variable.name, value: undefined },
    );
  return (
    <>
      <label className="soft" htmlFor={id}>
        For
      </label>
      <Select
        id={id}
        emptyLabel="Every item"
        value={item}
        options={items.map(({ path, label }) => [path, label] as const)}
        onChange={pick}
      >
        {item && !items.some(({ path }) => path === item) && (
          <option value={item}>
            Item {item.match(/\d+(?=\]$)/)} {list && '(not in the list)'}
          </option>
        )}
      </Select>
    </>
  );
}

export function QuestionPicker({ kb }: { kb: CompiledKb | undefined }) {
  const id = useId();
  const asked = useTry((state) => state.asked);
  const variables = kb?.variables ?? [];
  const { variable, item } = (asked && subjectOf(asked, variables)) ?? {};

  const pick = (name: string) => {
    const picked = variables.find((candidate) => candidate.name === name);
    if (!picked) return setQuestion(undefined);
    if (picked.list === undefined) return setQuestion({ variable: name, value: startingValue(picked) });
    const keepsItem = item !== undefined && picked.list === variable?.list;
    setQuestion({
      variable: keepsItem ? `${item}.${ownNameOf(picked)}` : name,
      value: keepsItem ? startingValue(picked) : undefined,
    });
  };

  const groups = useMemo(() => (kb ? optionGroups(questionGroups(kb)) : []), [kb]);

  const valueControl = () => {
    if (!asked || !variable) return null;
    const { name, type, list } = variable;
    const isSingle = !isCompound(type) && type.kind !== 'open' && (list === undefined || item !== undefined);
    // A value left from before the type changed stays in sight, so that it can be removed.
    if (!isSingle && !asked.value) return null;
    const control = {
      'aria-label': 'Value to test',
      entry: asked.value,
      placeholder: 'Any value',
      onChange: (value: typeof asked.value) => setQuestion({ ...asked, value }),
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
        <Select id={id} emptyLabel="All outputs" value={variable?.name ?? asked?.variable ?? ''} onChange={pick}>
          {asked && !variable && <option value={asked.variable}>{labelOf({ name: asked.variable })} (gone)</option>}
          {groups}
        </Select>
        {valueControl()}
      </div>
      {variable?.list !== undefined && <ItemPicker variable={variable} item={item} value={asked?.value} />}
      {asked && variable && (
        <Meanings
          meanings={readEntry(asked.value, variable.type).meanings}
          type={variable.type}
          onChoose={(meant) => setQuestion({ ...asked, value: entryFrom(meant) })}
        />
      )}
    </>
  );
}
