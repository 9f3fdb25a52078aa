import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { flushSync } from 'react-dom';
import type { Json } from '../../../src/kb/json.ts';
import type { Field, Type } from '../../../src/kb/model.ts';
import { labelOf } from '../../../src/kb/text.ts';
import { counted } from '../../../src/util/wording.ts';
import { IconButton, LinkButton } from '../../kit/controls/Button.tsx';
import { Checkbox } from '../../kit/controls/inputs.tsx';
import { type Segment, Segments } from '../../kit/controls/Segments.tsx';
import { choicesOf } from '../../kit/values/choices.ts';
import { Meanings } from '../../kit/values/Meanings.tsx';
import { inWords } from '../../kit/values/words.ts';
import { useReasoning } from '../../state/reasoning/store.ts';
import { type Entry, entryFrom, fieldsOf, itemsOf, NONE, withEntry } from '../../state/try/entries.ts';
import { readEntry } from '../../state/try/read-entries.ts';
import { focusFact } from './focus-fact.ts';
import { ChoiceControl, entryFor, optionFor, TypedControl } from './ValueControl.tsx';

interface Props<Kind extends Type['kind'] = Type['kind']> {
  field: Field & { type: { kind: Kind } };
  /** As the engine names the fact, such as `bags[2].weight`. */
  path: string;
  entry: Entry;
  onChange(entry: Entry): void;
  /** Shown at the end of the heading, such as the button that removes an item. */
  action?: ReactNode;
}

const UNKNOWN: Segment<string> = { value: 'unknown', label: 'Unknown', quiet: true };

const noneIfOptional = (type: Type): Segment<string>[] => (type.optional ? [{ value: 'none', label: 'None' }] : []);

function Needed({ path }: { path: string }) {
  const isNeeded = useReasoning(({ answer }) => answer?.kind === 'decided' && answer.missing.has(path));
  return isNeeded && <span className="needed">Needed</span>;
}

function Unreadable({ id, problem, onClear }: { id?: string; problem: string; onClear(): void }) {
  return (
    <p className="fact-problem">
      <span id={id}>{problem} For now it counts as unknown.</span> <LinkButton label="Clear" onClick={onClear} />
    </p>
  );
}

function SingleField({ field, path, entry, onChange, action }: Props) {
  const id = useId();
  const { type, name, about } = field;
  const label = labelOf(field);
  const { value, problem, meanings } = readEntry(entry, type, field);
  const choices = choicesOf(type);
  const shared = { id, type, entry, onChange, placeholder: 'Unknown' };
  const described = { 'aria-invalid': problem !== undefined, 'aria-describedby': problem && `${id}-problem` };
  const written = entry?.kind === 'typed' && !choices && !problem ? entry.text.trim() : '';
  const words = value === undefined ? 'unknown' : inWords(value);
  const isReworded = written !== '' && written !== words && !/^-?\d+\.?\d*$/.test(written);

  const choose = (meant: Json) => {
    onChange(entryFrom(meant));
    focusFact(path);
  };

  let control = <TypedControl {...shared} {...described} name={name} />;
  if (choices && type.kind === 'boolean') {
    const answers = choices.map((choice, at) => ({ value: String(at), label: choice.label }));
    control = (
      <Segments
        label={label}
        segments={[...answers, ...noneIfOptional(type), UNKNOWN]}
        chosen={optionFor(entry, type, choices)}
        onChoose={(option) => onChange(entryFor(option, choices))}
      />
    );
  } else if (choices) control = <ChoiceControl {...shared} {...described} choices={choices} />;

  return (
    <div
      className="fact"
      data-fact={path}
      data-wide={type.kind === 'datetime' || (type.optional && (!choices || type.kind === 'boolean'))}
    >
      <div className="fact-name" title={field.ask}>
        {type.kind === 'boolean' ? <span>{label}</span> : <label htmlFor={id}>{label}</label>} <Needed path={path} />
      </div>
      <div className="fact-control row">
        {control}
        {type.optional && !choices && (
          <Checkbox
            label="None"
            className="none row soft"
            title="Known to have no value"
            aria-label={`${label} is none`}
            checked={value === null}
            onChange={(checked) => onChange(checked ? NONE : undefined)}
          />
        )}
        {action}
      </div>
      {about && <p className="fact-about">{about}</p>}
      {isReworded && <p className="fact-about">Read as {words}.</p>}
      {problem && <Unreadable id={`${id}-problem`} problem={problem} onClear={() => onChange(undefined)} />}
      <Meanings meanings={meanings} onChoose={choose} />
    </div>
  );
}

function Group({ field, path, action, switcher, children }: Props & { switcher: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <fieldset className="fact-group" aria-labelledby={id} data-fact={path}>
      <div className="fact-heading row">
        <div className="fact-name" title={field.ask}>
          <span id={id}>{labelOf(field)}</span> <Needed path={path} />
        </div>
        {switcher}
        {action}
      </div>
      {field.about && <p className="fact-about">{field.about}</p>}
      {children}
    </fieldset>
  );
}

function RecordField(props: Props<'record'>) {
  const { field, path, entry, onChange } = props;
  const { type } = field;
  const fields = fieldsOf(entry);
  const { problem } = readEntry(entry, type);
  const state = entry?.kind === 'record' || !type.optional ? 'given' : entry?.kind === 'none' ? 'none' : 'unknown';
  const switcher = type.optional && (
    <Segments
      label={`${labelOf(field)} is`}
      segments={[{ value: 'given', label: 'Given' }, ...noneIfOptional(type), UNKNOWN]}
      chosen={state}
      onChoose={(to) => onChange(to === 'given' ? { kind: 'record', fields } : to === 'none' ? NONE : undefined)}
    />
  );
  return (
    <Group {...props} switcher={switcher}>
      {problem && <Unreadable problem={problem} onClear={() => onChange(undefined)} />}
      {state === 'given' && (
        <div className="fact-parts">
          {type.fields.map((part) => (
            <FactField
              key={part.name}
              field={part}
              path={`${path}.${part.name}`}
              entry={fields.get(part.name)}
              onChange={(to) => onChange({ kind: 'record', fields: withEntry(fields, part.name, to) })}
            />
          ))}
        </div>
      )}
    </Group>
  );
}

function ListField(props: Props<'list'>) {
  const { field, path, entry, onChange } = props;
  const { type } = field;
  const items = itemsOf(entry);
  const noun = type.item.kind === 'record' && type.item.name ? labelOf({ name: type.item.name }) : 'Item';
  const isList = entry !== undefined && entry.kind !== 'none';
  const state = isList ? 'empty' : entry && type.optional ? 'none' : 'unknown';
  const setItems = (to: readonly Entry[]) => onChange({ kind: 'list', items: to });

  const add = () => {
    flushSync(() => setItems([...items, undefined]));
    focusFact(`${path}[${items.length + 1}]`);
  };
  const remove = (at: number) => {
    flushSync(() => setItems(items.toSpliced(at, 1)));
    if (at === items.length - 1) focusFact(path);
  };

  // With items there is no switch, so that an arrow key cannot wipe them.
  const switcher =
    items.length > 0 ? (
      <>
        <span className="soft">{counted(items.length, 'item')}</span>
        <LinkButton label="Make unknown" onClick={() => onChange(undefined)} />
      </>
    ) : (
      <Segments
        label={`${labelOf(field)} is`}
        segments={[{ value: 'empty', label: 'Empty' }, ...noneIfOptional(type), UNKNOWN]}
        chosen={state}
        onChoose={(to) => (to === 'empty' ? setItems([]) : onChange(to === 'none' ? NONE : undefined))}
      />
    );
  return (
    <Group {...props} switcher={switcher}>
      {items.map((item, at) => {
        const itemPath = `${path}[${at + 1}]`;
        const label = `${noun} ${at + 1}`;
        return (
          <div key={itemPath} className="fact-item">
            <FactField
              field={{ name: field.name, label, type: type.item }}
              path={itemPath}
              entry={item}
              onChange={(to) => setItems(items.with(at, to))}
              action={<IconButton icon={Trash2} label={`Remove ${label}`} onClick={() => remove(at)} />}
            />
          </div>
        );
      })}
      <LinkButton icon={Plus} className="add-item" onClick={add}>
        Add {noun.toLowerCase()}
      </LinkButton>
    </Group>
  );
}

/** The field for one fact, chosen by its type. */
export function FactField(props: Props) {
  const { type } = props.field;
  if (type.kind === 'record') return <RecordField {...props} field={{ ...props.field, type }} />;
  if (type.kind === 'list') return <ListField {...props} field={{ ...props.field, type }} />;
  return <SingleField {...props} />;
}
