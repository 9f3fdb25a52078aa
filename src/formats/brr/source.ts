import type { Json, JsonObject } from '../../kb/json.ts';
import type { Loss } from '../importing/imported.ts';

export interface BrrVariable {
  id: string;
  label: string | undefined;
  value: Json;
}

export interface BrrRule {
  /** Counting from 1. */
  number: number;
  /** Each has the constant as its value, and the operator as it is written. */
  predicates: (BrrVariable & { operator: string })[];
  conclusion: BrrVariable;
  /** Why BRR itself would refuse it. */
  fault?: string | undefined;
}

/** The two runtimes differ: the C# one minds letter case, and counts how often a list holds an item. */
export type Dialect = 'python' | 'csharp';

/** An imported knowledge base or process, whichever dialect it was written in. */
export interface BrrSource {
  kind: string;
  dialect: Dialect;
  id?: string | undefined;
  title?: string | undefined;
  about?: string | undefined;
  rules: BrrRule[];
  facts: JsonObject;
  reasoned: BrrVariable[];
  hypothesis?: BrrVariable | undefined;
  losses: Loss[];
}
