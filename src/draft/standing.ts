import type { Source } from '../language/diagnostic.ts';
import { type Statement, statementsOf, type WrittenCitation } from '../language/statements.ts';
import { citedPath } from '../policy/citations.ts';
import type { Draft, Proposal } from './draft.ts';

/** Alike for statements that differ only in layout and comments. */
export const formOf = ({ words }: Statement): string => words.map(({ text }) => text).join(' ');

const NAMESPACES: Partial<Record<Statement['kind'], string>> = { input: 'variable', output: 'variable', table: 'rule' };

/** Alike for statements of which a project can hold only one. */
export const keyOf = (statement: Statement): string =>
  statement.name ? `${NAMESPACES[statement.kind] ?? statement.kind} ${statement.name}` : formOf(statement);

/** The statement that a proposal holds. */
export const statementIn = (text: string, path = ''): Statement => statementsOf({ path, text })[0] as Statement;

/** How a proposal stands to the project's rules as they are now. */
export interface Standing {
  proposal: Proposal;
  statement: Statement;
  /** The project's statement of the same name. */
  there: Statement | undefined;
  /** The project has taken it in, though a person may have changed it there since. */
  isIn: boolean;
}

/** The project's statements, and how each proposal stands to them. */
export class Standings {
  readonly statements: Statement[];
  readonly proposals: Standing[];
  readonly #byKey = new Map<string, Statement[]>();
  readonly #policy: string;

  constructor(draft: Draft, sources: readonly Source[]) {
    this.#policy = draft.policy.file;
    this.statements = sources.flatMap(statementsOf);
    for (const statement of this.statements) {
      const key = keyOf(statement);
      this.#byKey.set(key, [...(this.#byKey.get(key) ?? []), statement]);
    }
    this.proposals = draft.proposals.flatMap((proposal) => this.#standing(proposal) ?? []);
  }

  named(statement: Statement): Statement[] {
    return this.#byKey.get(keyOf(statement)) ?? [];
  }

  /** Those of a statement's citations that name the draft's policy. */
  citationsOf({ citations, file }: Statement): WrittenCitation[] {
    return citations.filter((citation) => citedPath(citation.file, file.path, [this.#policy]) !== undefined);
  }

  #standing(proposal: Proposal): Standing | undefined {
    // Sorting last makes the compiler blame a clash of names on the proposal rather than on the project.
    const statement = statementIn(proposal.text, `\u{10ffff}${String(proposal.id).padStart(8, '0')}`);
    if (!statement) return undefined;
    const namesakes = this.named(statement);
    const same = namesakes.find((other) => formOf(other) === formOf(statement));
    if (proposal.removes) return same && { proposal, statement, there: same, isIn: false };
    const there = same ?? namesakes[0];
    const wasPut = proposal.state === 'accepted' || proposal.state === 'unreviewed';
    const replaced = proposal.replaced && statementIn(proposal.replaced);
    const isUndone = !there || (!!replaced && formOf(replaced) === formOf(there));
    return { proposal, statement, there, isIn: same !== undefined || (wasPut && !isUndone) };
  }
}
