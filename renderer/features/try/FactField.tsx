import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { flushSync } from 'react-dom';
import { asTyped } from '../../../src/data/values/in-words.ts';
import type { Json } from '../../../src/kb/json.ts';
import type { Field, Type } from '../../../src/kb/model.ts';
import { labelOf } from '../../../src/kb/text.ts';
import { counted } from '../../../src/util/wording.ts';
import { IconButton, LinkButton } from '../../kit/controls/Button.tsx';
import { Checkbox } from '../../kit/controls/inputs.tsx';
import { type Segment, Segments } from '../../kit/controls/Segments.tsx';
import { choicesOf } from '../../kit/values/choices.ts';
import { Meanings } from '../../kit/values/Meanings.tsx';
import { type Entry, entryFrom, fieldsOf, itemsOf, NONE, UNKNOWN, withEntry } from '../../state/try/entries.ts';
import { itemNoun } from '../../state/try/item-names.ts';
import { readEntry } from '../../state/try/read-entries.ts';
import { followRemoval } from '../../state/try/store.ts';
import { Assumption, Needed, UnmetTitles, Unreadable, useUnmet } from './FactNotes.tsx';
import { ItemResults } from './items/ItemResults.tsx';
import { Pager } from './items/Pager.tsx';
import { focusFact } from './navigation/focus-fact.ts';
import { ITEMS_ON_A_PAGE, useTryLayout } from './navigation/layout-store.ts';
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

/** The choice that leaves a fact out, and so lets it be assumed if it can be. */
const notGiven = (field: Field, entry: Entry): Segment<string> => ({
  value: 'unknown',
  label: field.assume && entry?.kind !== 'unknown' ? 'Assumed' : 'Unknown',
  quiet: true,
});

const noneIfOptional = (type: Type): Segment<string>[] => (type.optional ? [{ value: 'none', label: 'None' }] : []);

function SingleField({ field, path, entry, onChange, action }: Props) {
  const id = useId();
  const { type, name, about } = field;
  const label = labelOf(field);
  const { value, problem, meanings } = readEntry(entry, type, field);
  const choices = choicesOf(type);
  const shared = { id, type, entry, onChange, placeholder: notGiven(field, entry).label };
  const unmet = useUnmet(path);
  const faultId = problem ? `${id}-problem` : unmet.length > 0 ? `${id}-unmet` : undefined;
  const described = { 'aria-invalid': faultId !== undefined, 'aria-describedby': faultId };
  const written = entry?.kind === 'typed' && !choices && !problem ? entry.text.trim() : '';
  const words = value === undefined ? 'unknown' : asTyped(value, type);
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
        segments={[...answers, ...noneIfOptional(type), notGiven(field, entry)]}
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
      <Assumption field={field} entry={entry} onChange={onChange} />
      <UnmetTitles id={`${id}-unmet`} titles={unmet} />
      {isReworded && <p className="fact-about">Read as {words}.</p>}
      {problem && <Unreadable id={`${id}-problem`} problem={problem} onClear={() => onChange(undefined)} />}
      <Meanings meanings={meanings} type={type} onChoose={choose} />
    </div>
  );
}

function Group(props: Props & { switcher: ReactNode; children: ReactNode }) {
  const { field, path, entry, onChange, action, switcher, children } = props;
  const id = useId();
  const unmet = useUnmet(path);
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
      <Assumption field={field} entry={entry} onChange={onChange} />
      <UnmetTitles titles={unmet} />
      {children}
      {action && <ItemResults path={path} />}
    </fieldset>
  );
}

function RecordField(props: Props<'record'>) {
  const { field, path, entry, onChange } = props;
  const { type } = field;
  const fields = entry?.kind === 'unknown' ? new Map(type.fields.map(({ name }) => [name, UNKNOWN])) : fieldsOf(entry);
  // While the whole record is assumed, what its parts would assume plays no part.
  const parts = field.assume && !entry ? type.fields.map(({ assume: _, ...part }) => part) : type.fields;
  const setPart = (name: string, to: Entry) => {
    const changed = withEntry(fields, name, to);
    onChange(changed.size === 0 && field.assume && !type.optional ? undefined : { kind: 'record', fields: changed });
  };
  const { problem } = readEntry(entry, type);
  const state = entry?.kind === 'record' || !type.optional ? 'given' : entry?.kind === 'none' ? 'none' : 'unknown';
  const switcher = type.optional && (
    <Segments
      label={`${labelOf(field)} is`}
      segments={[{ value: 'given', label: 'Given' }, ...noneIfOptional(type), notGiven(field, entry)]}
      chosen={state}
      onChoose={(to) => onChange(to === 'given' ? { kind: 'record', fields } : to === 'none' ? NONE : undefined)}
    />
  );
  return (
    <Group {...props} switcher={switcher}>
      {problem && <Unreadable problem={problem} onClear={() => onChange(undefined)} />}
      {state === 'given' && (
        <div className="fact-parts">
          {parts.map((part) => (
            <FactField
              key={part.name}
              field={part}
              path={`${path}.${part.name}`}
              entry={fields.get(part.name)}
              onChange={(to) => setPart(part.name, to)}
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
  const noun = itemNoun(type.item);
  const lastPage = Math.max(0, Math.ceil(items.length / ITEMS_ON_A_PAGE) - 1);
  const page = useTryLayout(({ pages }) => Math.min(pages.get(path) ?? 0, lastPage));
  const first = page * ITEMS_ON_A_PAGE;
  const isList = entry?.kind === 'list' || items.length > 0;
  const state = isList ? 'empty' : entry?.kind === 'none' && type.optional ? 'none' : 'unknown';
  const setItems = (to: readonly Entry[]) => onChange({ kind: 'list', items: to });

  const add = () => {
    flushSync(() => setItems([...items, undefined]));
    focusFact(`${path}[${items.length + 1}]`);
  };
  const remove = (at: number) => {
    flushSync(() => {
      setItems(items.toSpliced(at, 1));
      followRemoval(path, at + 1);
    });
    if (at === items.length - 1) focusFact(path);
  };

  // With items there is no switch, so that an arrow key cannot wipe them.
  const switcher =
    items.length > 0 ? (
      <>
        <span className="soft">{counted(items.length, 'item')}</span>
        <LinkButton label="Make unknown" onClick={() => onChange(field.assume && UNKNOWN)} />
      </>
    ) : (
      <Segments
        label={`${labelOf(field)} is`}
        segments={[{ value: 'empty', label: 'Empty' }, ...noneIfOptional(type), notGiven(field, entry)]}
        chosen={state}
        onChoose={(to) => (to === 'empty' ? setItems([]) : onChange(to === 'none' ? NONE : undefined))}
      />
    );
  return (
    <Group {...props} switcher={switcher}>
      <Pager list={path} label={labelOf(field)} page={page} count={items.length} />
      {items.slice(first, first + ITEMS_ON_A_PAGE).map((item, onPage) => {
        const at = first + onPage;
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
      {page < lastPage && (
        <LinkButton
          className="later-items"
          label={`Go on to ${noun} ${first + ITEMS_ON_A_PAGE + 1} of ${items.length}`}
          onClick={() => focusFact(`${path}[${first + ITEMS_ON_A_PAGE + 1}]`)}
        />
      )}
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
