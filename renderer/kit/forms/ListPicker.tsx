import type { ListChoice } from '../../../src/language/editing/item-lists.ts';
import { Picker } from './fields.tsx';

interface Props {
  label: string;
  lists: readonly ListChoice[];
  /** The name of a list, or the empty text for the whole case. */
  value: string;
  onChange(value: string): void;
}

/** Whether a rule or a table is for the whole case, or for each item of a list. Without lists there is nothing to ask. */
export function ListPicker({ lists, ...rest }: Props) {
  const options = lists.map(({ name, label }) => [name, `Each item of ${label}`] as const);
  return lists.length > 0 && <Picker options={[['', 'The whole case'], ...options]} {...rest} />;
}
