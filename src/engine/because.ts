import { Decision } from './decision.ts';
import { hasMessages, messageOf } from './explain/messages.ts';
import { reasonsFor } from './reasons.ts';

/** A `because`, filled in. */
export interface Because {
  /** What its rule concluded: a name, or a path such as `lines[2].paid`. */
  variable: string;
  /** For a rule that adds to the variable once for each item: the item. */
  item: string | undefined;
  text: string;
}

/** The author's words for each rule behind a decision. A rule with several conclusions comes once for each. */
export function becausesOf(decision: Decision): Because[] {
  const run = Decision.runOf(decision);
  if (!hasMessages(run.program.kb)) return [];
  // The reasons leave out a rule that concludes none, and have both sides of a conflict.
  const forNone = Decision.valuesOf(decision).flatMap(({ path, item: owner, settlement: { status, cited } }) =>
    status === 'none'
      ? cited.map(({ rule }) => ({ variable: path, item: undefined, message: messageOf(run, rule, owner) }))
      : [],
  );
  return [...forNone, ...reasonsFor(decision)].flatMap(({ variable, item, message: text }) =>
    text && run.settlementOf(variable).status !== 'conflict' ? { variable, item, text } : [],
  );
}
