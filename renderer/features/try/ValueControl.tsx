import { Calendar } from 'lucide-react';
import { type AriaAttributes, type CSSProperties, createContext, use, useId, useRef } from 'react';
import { signOf } from '../../../src/kb/amounts.ts';
import { parseDay } from '../../../src/kb/dates.ts';
import { writeJson } from '../../../src/kb/json.ts';
import type { Type } from '../../../src/kb/model.ts';
import { IconButton } from '../../kit/controls/Button.tsx';
import { optionsOf, Select, TextInput } from '../../kit/controls/inputs.tsx';
import type { ValueChoice } from '../../kit/values/choices.ts';
import type { TextSuggestions } from '../../state/reasoning/text-suggestions.ts';
import { type Entry, literal, NONE, textOf, typed } from '../../state/try/entries.ts';
import { readEntry } from '../../state/try/read-entries.ts';

export const SuggestionsContext = createContext<TextSuggestions>(new Map());

interface Control extends AriaAttributes {
  id?: string;
  type: Type;
  entry: Entry;
  /** What an empty control stands for. */
  placeholder: string;
  onChange(entry: Entry): void;
}

/** Which option an entry stands for, as the engine would read it. */
export function optionFor(entry: Entry, type: Type, choices: ValueChoice[]): string {
  const { value, problem } = readEntry(entry, type);
  if (problem) return 'unreadable';
  if (value === undefined) return 'unknown';
  if (value === null) return 'none';
  const isSame = ({ text }: ValueChoice) =>
    writeJson(readEntry(literal(text), type).value ?? null) === writeJson(value);
  return String(choices.findIndex(type.kind === 'text' ? ({ text }) => text === value : isSame));
}

export function entryFor(option: string, choices: ValueChoice[]): Entry {
  const choice = choices[Number(option)];
  return choice ? literal(choice.text) : option === 'none' ? NONE : undefined;
}

export function ChoiceControl(props: Control & { choices: ValueChoice[] }) {
  const { type, entry, placeholder, choices, onChange, ...rest } = props;
  const option = optionFor(entry, type, choices);
  return (
    <Select
      {...rest}
      data-unknown={option === 'unknown'}
      value={option}
      onChange={(value) => onChange(entryFor(value, choices))}
    >
      <option value="unknown">{placeholder}</option>
      {option === 'unreadable' && (
        <option value="unreadable" disabled>
          {entry?.kind === 'typed' ? entry.text : `A ${entry?.kind}`}
        </option>
      )}
      {optionsOf(choices.map(({ label }, at) => [String(at), label]))}
      {type.optional && <option value="none">None (has no value)</option>}
    </Select>
  );
}

/** The date stays text, because a native date field reports a half-typed date as no date at all. */
function CalendarButton({ text, onPick }: { text: string; onPick(text: string): void }) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <input
        ref={picker}
        type="date"
        className="calendar"
        tabIndex={-1}
        aria-hidden="true"
        value={parseDay(text) ? text : ''}
        onChange={({ target }) => onPick(target.value)}
      />
      <IconButton
        icon={Calendar}
        label="Pick from a calendar"
        tabIndex={-1}
        onClick={() => picker.current?.showPicker()}
      />
    </>
  );
}

const FORMATS: Partial<Record<Type['kind'], string>> = { date: 'YYYY-MM-DD', datetime: 'YYYY-MM-DD hh:mm+hh:mm' };

/** The currency or the % sign that a field shows around its text, unless the text has it already. */
function signsFor(type: Type, text: string): { before?: string; after?: string } {
  if (type.kind !== 'number' || !type.unit) return {};
  const sign = type.unit === 'percent' ? '%' : signOf(type.currency ?? '');
  return text.includes(sign) ? {} : type.unit === 'money' ? { before: sign } : { after: sign };
}

export function TypedControl({ name, type, entry, placeholder, onChange, ...rest }: Control & { name: string }) {
  const list = useId();
  const known = use(SuggestionsContext).get(name);
  const suggestions = type.kind === 'text' ? known : undefined;
  const text = textOf(entry, type);
  const { before, after } = signsFor(type, text);
  const write = (written: string) => onChange(written === '' ? undefined : typed(written));
  const { value } = readEntry(entry, type);
  const format = FORMATS[type.kind];
  const blank =
    value === null ? 'None' : value === '' ? 'Empty text' : format ? `${placeholder} (${format})` : placeholder;
  return (
    <div className="typed" style={{ '--sign': before?.length ?? 0 } as CSSProperties}>
      {before && <span className="sign">{before}</span>}
      <TextInput
        {...rest}
        autoComplete="off"
        spellCheck={false}
        list={suggestions && list}
        placeholder={blank}
        value={text}
        onChange={write}
      />
      {after && <span className="sign after">{after}</span>}
      {type.kind === 'date' && <CalendarButton text={text} onPick={write} />}
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </div>
  );
}
