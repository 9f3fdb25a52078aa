import { citedPath } from '../../documents/quotes/citations.ts';
import type { WrittenCitation } from '../../language/statements.ts';
import type { Source } from '../../language/syntax/diagnostic.ts';
import { pushTo } from '../../util/collections.ts';
import type { Draft, Proposal } from '../draft.ts';
import {
  blocksKeyOf,
  type DraftStatement,
  draftStatementsOf,
  headingOf,
  parseStatement,
  wordsAsText,
} from '../draft-statements.ts';

/** The same for statements that differ only in layout and comments. */
export const normalFormOf = (statement: DraftStatement): string => blocksKeyOf(statement) + wordsAsText(statement);

const NAMESPACES: Partial<Record<DraftStatement['kind'], string>> = {
  input: 'variable',
  output: 'variable',
  table: 'rule',
  type: 'record',
};

/** `lines.paid` for `line.paid`, so that a field is recognised whatever its block calls the item. */
function withListForItem({ name, around }: Pick<DraftStatement, 'name' | 'around'>): string {
  return around.reduceRight((path, block) => {
    const [item, list] = block.name.split(' in ');
    return path.startsWith(`${item}.`) ? `${list}${path.slice(item?.length)}` : path;
  }, name);
}

/** The same for statements that cannot both be in a project, such as an input and an output with one name. */
export function nameKeyOf(statement: DraftStatement): string {
  const { kind, name, around } = statement;
  if (kind === 'heading') return kind;
  if (!name) return normalFormOf(statement);
  // Blocks that pick different items may each define the same field.
  const isFiltered =
    kind === 'define' && around.some((block) => headingOf(block).words.some(({ text }) => text === 'where'));
  return `${isFiltered ? blocksKeyOf(statement) : ''}${NAMESPACES[kind] ?? kind} ${withListForItem(statement)}`;
}

/** An FNV-1a hash that shows whether rules have changed. It is not for security, and the window needs it synchronously. */
export function fingerprintOf(sources: readonly Source[]): string {
  const text = sources.map((source) => source.text).join('\0');
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}-${(hash >>> 0).toString(16)}`;
}

/** How a proposal relates to the project's current rules. */
interface ProposalStatus {
  proposal: Proposal;
  statement: DraftStatement;
  /** The project's statement of the same name. */
  existing: DraftStatement | undefined;
  /** `in`: it is in the project, possibly edited there. `out`: it was rejected, or later deleted by hand. */
  status: 'open' | 'in' | 'out';
}

/** The project's statements, and the status of each proposal among them. */
export class ProposalStatuses {
  readonly statements: DraftStatement[];
  readonly proposals: ProposalStatus[];
  readonly #byKey = new Map<string, DraftStatement[]>();
  readonly #policy: string;
  /** The first acceptance that has been undone or discarded, as shown by the rules' fingerprint. So have all later ones. */
  readonly #undoneFrom: number;

  constructor(draft: Draft, sources: readonly Source[]) {
    this.#policy = draft.policy.file;
    const now = fingerprintOf(sources);
    const undone = draft.proposals.flatMap(({ put }) => (put?.before === now ? put.step : []));
    this.#undoneFrom = sources.length === 0 ? 0 : Math.min(...new Set(undone));
    this.statements = sources.flatMap(draftStatementsOf);
    for (const statement of this.statements) pushTo(this.#byKey, nameKeyOf(statement), statement);
    this.proposals = draft.proposals.flatMap((proposal) => this.#statusOf(proposal) ?? []);
  }

  named(statement: DraftStatement): DraftStatement[] {
    return this.#byKey.get(nameKeyOf(statement)) ?? [];
  }

  /** Those of a statement's citations that name the draft's policy. */
  citationsOf({ citations, file }: DraftStatement): WrittenCitation[] {
    return citations.filter((citation) => citedPath(citation.file, file.path, [this.#policy]) !== undefined);
  }

  #statusOf(proposal: Proposal): ProposalStatus | undefined {
    // This file name sorts last, so the compiler blames a clash of names on the proposal and not on the project.
    const statement = parseStatement(proposal.text, `\u{10ffff}${String(proposal.id).padStart(8, '0')}`);
    if (!statement) return undefined;
    const sameNamed = this.named(statement);
    const same = sameNamed.find((other) => normalFormOf(other) === normalFormOf(statement));
    const { state, put, removes } = proposal;
    const isAccepted = put !== undefined && put.step < this.#undoneFrom;
    const otherwise = state === 'rejected' || isAccepted ? 'out' : 'open';
    if (removes) return same && { proposal, statement, existing: same, status: otherwise };
    const existing = same ?? sameNamed[0];
    const isChanged =
      isAccepted &&
      existing !== undefined &&
      (put.replaced === undefined || normalFormOf(parseStatement(put.replaced)) !== normalFormOf(existing)) &&
      (existing.citations.length === 0 || this.citationsOf(existing).length > 0);
    return { proposal, statement, existing, status: same || isChanged ? 'in' : otherwise };
  }
}
