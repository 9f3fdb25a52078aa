import type { FileMove, ProjectFile } from '../../../main/protocol/files.ts';
import { citationsOf, citedPath } from '../../../src/documents/quotes/citations.ts';
import { type Draft, readDraft, writeDraft } from '../../../src/draft/draft.ts';
import { draftPathOf } from '../../../src/draft/draft-path.ts';
import type { SheetFile, Source } from '../../../src/language/syntax/diagnostic.ts';
import { withMovedSheets } from './update-sheet-names.ts';

type Moved = (path: string) => string;

/** The text with each `source` clause changed to name the same file after the move as before it. */
function withMovedCitations({ path, text }: Source, paths: readonly string[], moved: Moved): string {
  const [citing, after] = [moved(path), paths.map(moved)];
  const toTop = '../'.repeat(citing.split('/').length - 1);
  const pieces: string[] = [];
  let done = 0;
  for (const { path: cited, file, fileAt } of citationsOf([{ path, text }], paths)) {
    if (cited === undefined) continue;
    const target = moved(cited);
    const leadsThere = (name: string) => citedPath(name, citing, after) === target;
    if (target === cited && leadsThere(file)) continue;
    // A file of the same name beside the citing file would be found before the one at the project's top.
    pieces.push(text.slice(done, fileAt.from), JSON.stringify(leadsThere(target) ? target : toTop + target));
    done = fileAt.to;
  }
  return pieces.join('') + text.slice(done);
}

/** An accepted proposal is matched to its rule by text, so its `source` clauses must change in the same way. */
function draftWithMovedCitations(text: string, { from, to }: FileMove): string {
  let draft: Draft;
  try {
    draft = readDraft(text);
  } catch {
    // The Draft view reports the damage. The file is moved unchanged.
    return text;
  }
  const update = (statement: string) => withMovedCitations({ path: '', text: statement }, [from], (path) => path && to);
  const proposals = draft.proposals.map((proposal) => ({
    ...proposal,
    text: update(proposal.text),
    ...(proposal.put?.replaced && { put: { ...proposal.put, replaced: update(proposal.put.replaced) } }),
  }));
  return writeDraft({ ...draft, policy: { ...draft.policy, file: to }, proposals });
}

/** The rules and drafts whose text must change because of these moves, under their new paths. */
export function updateCitations(
  files: readonly ProjectFile[],
  moves: FileMove[],
  sheets: readonly SheetFile[] = [],
): Source[] {
  const targets = new Map(moves.map(({ from, to }) => [from, to]));
  const moved: Moved = (path) => targets.get(path) ?? path;
  const paths = files.map(({ path }) => path);
  return files.flatMap(({ path, kind, text }) => {
    const policy = moves.find(({ from }) => draftPathOf(from) === path);
    const next =
      kind === 'rules'
        ? withMovedCitations({ path, text: withMovedSheets({ path, text }, sheets, moved) }, paths, moved)
        : policy
          ? draftWithMovedCitations(text, policy)
          : text;
    return next === text ? [] : { path: moved(path), text: next };
  });
}

/** How many quotes the other rules take from these files. */
export function countQuotesFrom(quoted: readonly ProjectFile[], files: readonly ProjectFile[]): number {
  const rules = files.filter((file) => file.kind === 'rules' && !quoted.includes(file));
  const paths = files.map(({ path }) => path);
  return citationsOf(rules, paths).filter((citation) => quoted.some(({ path }) => path === citation.path)).length;
}
