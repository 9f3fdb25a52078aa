import { namedRulesIn, recordsIn } from '../../../../src/language/editing/declared.ts';
import { formatRules } from '../../../../src/language/editing/format.ts';
import { outlineOf } from '../../../../src/language/editing/outline.ts';
import { usesAt } from '../../../../src/language/editing/uses.ts';
import type { Source } from '../../../../src/language/syntax/diagnostic.ts';
import { changesBetween } from '../../../kit/editor/text-changes.ts';

/** What reads a whole file or project, and so is done in a worker. */
export const QUERIES = {
  outline: outlineOf,
  rules: namedRulesIn,
  records: recordsIn,
  uses: usesAt,
  format(source: Source) {
    const { text, errors: slips } = formatRules(source);
    return { changes: changesBetween(source.text, text), slips };
  },
};

export type Queries = typeof QUERIES;
export type Reply = { result: unknown } | { failure: string };
