import { findFact } from '../../engine/facts/fact-paths.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import type { CompiledKb, Variable } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';

/** The label of a path that holds for every item, such as "Lines: Paid" for `lines[].paid`. */
export const labelForEveryItem = (fields: CompiledKb['inputs'], path: string): string =>
  findFact(fields, path.replaceAll('[]', '[1]'))?.label.replaceAll(', item 1', '') ?? path;

/** What to call a variable where nothing else says which list it belongs to. */
export const variableLabel = (kb: CompiledKb, variable: Variable): string =>
  variable.list === undefined ? labelOf(variable) : labelForEveryItem(withItemFields(kb), variable.name);
