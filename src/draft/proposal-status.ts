import { citedPath } from '../documents/quotes/citations.ts';
import { type Statement, statementsOf, type WrittenCitation } from '../language/statements.ts';
import type { Source } from '../language/syntax/diagnostic.ts';
import type { Draft, Proposal } from './draft.ts';

/** Alike for statements that differ only in layout and comments. */
export const formOf = ({ words }: Statement): string => words.map(({ text }) => text).join(' ');

const NAMESPACES: Partial<Record<Statement['kind'], string>> = { input: 'variable', output: 'variable', table: 'rule' };

/** Alike for statements of which a project can hold only one. */
export const keyOf = (statement: Statement): string =>
  statement.name ? `${NAMESPACES[statement.kind] ?? statement.kind} ${statement.name}` : formOf(statement);

/** The statement that a proposal holds. */
export const statementIn = (text: string, path = ''): Statement => statementsOf({ path, text })[0] as Statement;

/** Tells whether rules are as they were. It guards against no forgery, and must work in a window without waiting. */
export function fingerprintOf(sources: readonly Source[]): string {
  const text = sources.map((source) => source.text).join('\0');
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}-${(hash >>> 0).toString(16)}`;
}

/** How a proposal stands to the project's rules as they are now. */
export interface ProposalStatus {
  proposal: Proposal;
  statement: Statement;
  /** The project's statement of the same name. */
  there: Statement | undefined;
  /** `in`: the project has it, though a person may have changed it there. `out`: rejected, or since taken out by hand. */
  is: 'open' | 'in' | 'out';
}

/** The project's statements, and how each proposal stands to them. */
export class ProposalStatuses {
  readonly statements: Statement[];
  readonly proposals: ProposalStatus[];
  readonly #byKey = new Map<string, Statement[]>();
  readonly #policy: string;
  /** The rules are as they were before this acceptance, so it and all later ones have been undone or discarded. */
  readonly #undoneFrom: number;

  constructor(draft: Draft, sources: readonly Source[]) {
    this.#policy = draft.policy.file;
    const now = fingerprintOf(sources);
    const undone = draft.proposals.flatMap(({ put }) => (put?.before === now ? put.step : []));
    this.#undoneFrom = sources.length === 0 ? 0 : Math.min(...new Set(undone));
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

  #standing(proposal: Proposal): ProposalStatus | undefined {
    // Sorting last makes the compiler blame a clash of names on the proposal rather than on the project.
    const statement = statementIn(proposal.text, `\u{10ffff}${String(proposal.id).padStart(8, '0')}`);
    if (!statement) return undefined;
    const namesakes = this.named(statement);
    const same = namesakes.find((other) => formOf(other) === formOf(statement));
    const { state, put, removes } = proposal;
    const stands = put !== undefined && put.step < this.#undoneFrom;
    const otherwise = state === 'rejected' || stands ? 'out' : 'open';
    if (removes) return same && { proposal, statement, there: same, is: otherwise };
    const there = same ?? namesakes[0];
    const isChanged =
      stands &&
      there !== undefined &&
      (put.replaced === undefined || formOf(statementIn(put.replaced)) !== formOf(there)) &&
      (there.citations.length === 0 || this.citationsOf(there).length > 0);
    return { proposal, statement, there, is: same || isChanged ? 'in' : otherwise };
  }
}
