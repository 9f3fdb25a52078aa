import type { CompiledKb } from '../kb/model.ts';
import type { Diagnostic } from '../language/diagnostic.ts';
import type { Clause } from '../policy/clause.ts';
import type { DraftCase, DraftItem } from './draft.ts';

export type StatementKind =
  'heading' | 'record' | 'input' | 'output' | 'rule' | 'first match' | 'table' | 'define' | 'function' | 'default';

/** Offsets in the policy's text. */
export interface Range {
  start: number;
  end: number;
}

export interface Problem {
  /** An error makes its item fail; a warning asks for a second look. */
  severity: 'error' | 'warning';
  /** The compiler's, or `no-quote`, `quote-not-found`, `unquoted-figure` or `changes-declaration`. */
  code: string;
  message: string;
  help?: string;
  /** Within the item's text. */
  line?: number;
}

export interface CheckedItem extends DraftItem {
  kind: StatementKind;
  /** Empty for a statement without one. */
  name: string;
  title: string;
  /** It says what a name is, not what follows, and is accepted along with the rules that need it. */
  declaration: boolean;
  /** `changed`: a person has altered it in the project since, and `text` is their version. */
  place: 'new' | 'replacing' | 'in-project' | 'changed';
  quotes: { quote: string; range?: Range }[];
  clauses: number[];
  /** In plain English, a line for each sentence. Empty if it does not compile. */
  readBack: string[];
  problems: Problem[];
  failing: boolean;
}

export interface CheckedClause extends Clause {
  /** `waiting`: no model has been asked yet. */
  status: 'has-rules' | 'needs-none' | 'ambiguous' | 'not-covered' | 'waiting';
  /** The ids of the items that quote it. */
  items: number[];
  /** Why it needs no rule, or the question for the expert. */
  note?: string;
  answer?: string;
}

export interface CheckedCase extends DraftCase {
  /** `not-run`: the draft does not compile. */
  result: 'agrees' | 'disagrees' | 'unreadable' | 'not-run';
  messages: string[];
}

/** All that our own code can say of a draft. Plain data, so a worker can post it. */
export interface CheckedDraft {
  items: CheckedItem[];
  clauses: CheckedClause[];
  cases: CheckedCase[];
  /** The project with every item that is not rejected. Absent if they do not compile together. */
  kb?: CompiledKb;
  /** Errors that show in the project's own files. */
  projectErrors: Diagnostic[];
}
