import { isWorkbookName } from '../../../src/data/files/data-file.ts';
import { HOW_TO_SETTLE, type ReadingOptions, type Settling } from '../../../src/data/values/options.ts';
import { Select, TextInput } from '../controls/inputs.tsx';

const THIS_YEAR = new Date().getFullYear();

export const READING_QUESTIONS = {
  dates: {
    label: 'Dates',
    ways: [
      ['day-first', 'Day first: 31/12/2025'],
      ['month-first', 'Month first: 12/31/2025'],
    ],
  },
  decimal: {
    label: 'Numbers',
    ways: [
      ['point', 'Decimal point: 1,234.50'],
      ['comma', 'Decimal comma: 1.234,50'],
    ],
  },
  yearsFrom: {
    label: 'Two-digit years',
    ways: [...new Set([THIS_YEAR - 99, 1900, 1950, 2000])].map((from) => [from, `${from} to ${from + 99}`] as const),
  },
} as const;

export const READING_OPTIONS: Settling[] = ['dates', 'decimal', 'yearsFrom'];

/** The options that these messages ask the user to set. */
export const optionsAskedFor = (messages: readonly string[]): Settling[] =>
  READING_OPTIONS.filter((by) => messages.some((message) => message.includes(HOW_TO_SETTLE[by])));

interface Props {
  by: Settling;
  options: ReadingOptions;
  onChange(options: ReadingOptions): void;
}

export function ReadingSelect({ by, options, onChange }: Props) {
  const { label, ways } = READING_QUESTIONS[by];
  return (
    <Select
      label={label}
      labelClass="setting"
      emptyLabel={by === 'yearsFrom' ? 'Not chosen' : 'As the file shows'}
      options={ways.map(([way, words]) => [String(way), words] as const)}
      value={options[by] ?? ''}
      onChange={(chosen) => onChange({ ...options, [by]: ways.find(([way]) => String(way) === chosen)?.[0] })}
    />
  );
}

/** All the choices for how to read the file of this name. */
export function ReadingChoices({ name, options, onChange }: Omit<Props, 'by'> & { name: string }) {
  return (
    <>
      {READING_OPTIONS.map((by) => (
        <ReadingSelect key={by} by={by} options={options} onChange={onChange} />
      ))}
      {isWorkbookName(name) && (
        <TextInput
          label="Sheet"
          labelClass="setting"
          placeholder="The one that fits the rules"
          value={options.sheet ?? ''}
          onChange={(sheet) => onChange({ ...options, sheet: sheet || undefined })}
        />
      )}
    </>
  );
}
