/** Where accepted statements go in the project's files, and how those that leave are cut out. */
import { HornbookError } from '../../kb/errors.ts';
import type { Statement } from '../../language/statements.ts';
import type { Source } from '../../language/syntax/diagnostic.ts';
import { groupBy } from '../../util/collections.ts';
import { type Splice, spliced } from '../../util/splice.ts';
import {
  atMargin,
  blocksKeyOf,
  type DraftStatement,
  declares,
  underBlockHeadings,
  withEmptiedBlocks,
} from '../draft-statements.ts';
import type { ProposalStatuses } from '../review/proposal-status.ts';

export type FileSplice = Splice & { path: string };

export function applySplices(sources: readonly Source[], splices: readonly FileSplice[]): Source[] {
  return sources.flatMap(({ path, text }) => {
    const own = splices.filter((splice) => splice.path === path);
    return own.length > 0 ? { path, text: spliced(text, own) } : [];
  });
}

/** Text that is to start where this statement does, or on a line below it, with the same margin. */
const alignedWith = ({ lines }: Statement, text: string): string =>
  text.replace(/\n(?=.)/g, `\n${' '.repeat(lines[0].indent)}`);

const after = (last: Statement, text: string): FileSplice => ({
  path: last.file.path,
  from: last.to,
  to: last.to,
  text: alignedWith(last, text),
});

export const removalsOf = (statements: readonly DraftStatement[]): FileSplice[] =>
  withEmptiedBlocks(statements).map(({ file, from, to }) => {
    const start = file.text.lastIndexOf('\n', from - 1) + 1;
    const gap = /^[^\S\n]*\n?(?:[^\S\n]*\n)*/.exec(file.text.slice(to))?.[0] ?? '';
    return { path: file.path, from: from === 0 ? 0 : start, to: to + gap.length, text: '' };
  });

/** Undefined if the new statement belongs under other headings, and so cannot stand where the old one does. */
export function replacementOf(old: DraftStatement, next: DraftStatement): FileSplice | undefined {
  if (blocksKeyOf(old) !== blocksKeyOf(next)) return undefined;
  return { path: old.file.path, from: old.from, to: old.to, text: alignedWith(old, atMargin(next.written)) };
}

/** The file to add rules to: the one that quotes the policy most, so that the policy's rules stay together. */
function targetFileOf(statuses: ProposalStatuses, sources: readonly Source[]): Source {
  const quotesIn = ({ path }: Source) =>
    statuses.statements.filter((each) => each.file.path === path && statuses.citationsOf(each).length > 0).length;
  const [target] = sources.toSorted((a, b) => quotesIn(b) - quotesIn(a));
  if (!target) throw new HornbookError('the project has no rules file');
  return target;
}

/** The last statement in the innermost block of the project that has this statement's headings, and how deep that is. */
function neighbourOf(
  added: DraftStatement,
  staying: readonly DraftStatement[],
): { last: Statement; depth: number } | undefined {
  for (let depth = added.around.length; depth > 0; depth--) {
    const key = blocksKeyOf(added, depth);
    const inside = staying.findLast((each) => blocksKeyOf(each, depth) === key);
    if (inside) return { last: inside.around[depth] ?? inside.written, depth };
  }
  return undefined;
}

/** The heading goes first, declarations after the file's last one, and the rest at its end. */
function additionsTo(
  { path, text }: Source,
  added: readonly DraftStatement[],
  staying: readonly DraftStatement[],
): FileSplice[] {
  const isDeclared = ({ kind, around }: DraftStatement) => declares(kind) && around.length === 0;
  const last = staying.findLast((each) => each.file.path === path && isDeclared(each));
  const heading = text.trim() === '' ? undefined : added.find(({ kind }) => kind === 'heading');
  const declarations = added.filter((each) => last && isDeclared(each) && each !== heading);
  const together = declarations.map(({ kind, text: own }, at) => {
    const gap = kind === (declarations[at - 1] ?? last)?.kind && kind !== 'record' ? '\n' : '\n\n';
    return gap + own;
  });
  const rest = added.filter((each) => !declarations.includes(each) && each !== heading);
  const ordered = rest.toSorted((a, b) => Number(b.kind === 'heading') - Number(a.kind === 'heading'));
  const end = text.trimEnd().length;
  const appended = `${end > 0 ? '\n\n' : ''}${underBlockHeadings(ordered, '\n\n').join('\n\n')}\n`;
  return [
    ...(heading ? [{ path, from: 0, to: 0, text: `${heading.text}\n\n` }] : []),
    ...(last && together.length > 0 ? [after(last, together.join(''))] : []),
    ...(rest.length > 0 ? [{ path, from: end, to: text.length, text: appended }] : []),
  ];
}

/** A statement joins a block that has its heading, if the project has one. Nothing is placed after one that is `leaving`. */
export function additionsOf(
  added: readonly DraftStatement[],
  leaving: readonly DraftStatement[],
  statuses: ProposalStatuses,
  sources: readonly Source[],
): FileSplice[] {
  const staying = statuses.statements.filter((statement) => !leaving.includes(statement));
  const neighbours = new Map(added.map((each) => [each, neighbourOf(each, staying)]));
  const groups = groupBy(added, (each) => neighbours.get(each)?.last);
  const joining = [...groups.values()].flatMap((group) => {
    const neighbour = neighbours.get(group[0] as DraftStatement);
    return neighbour
      ? after(neighbour.last, `\n\n${underBlockHeadings(group, '\n\n', atMargin, neighbour.depth).join('\n\n')}`)
      : [];
  });
  const others = groups.get(undefined);
  // An inner block may end just where the block around it does, and what joins the inner one must come first.
  const innermostFirst = joining.sort((a, b) => b.text.search(/\S/) - a.text.search(/\S/));
  return [...innermostFirst, ...(others ? additionsTo(targetFileOf(statuses, sources), others, staying) : [])];
}
