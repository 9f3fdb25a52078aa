import { type FieldRename, KeyRenamer } from '../../../../src/cases/editing/key-renamer.ts';
import { type Draft, writeDraft } from '../../../../src/draft/draft.ts';
import { draftStatementsOf, parseStatement } from '../../../../src/draft/draft-statements.ts';
import { normalFormOf } from '../../../../src/draft/review/proposal-status.ts';
import { HornbookError } from '../../../../src/kb/errors.ts';
import { type Caret, replaceName, replaceNameSafely } from '../../../../src/language/editing/rename.ts';
import { definitionsAmong, usesAt } from '../../../../src/language/editing/uses.ts';
import { type Statement, statementsOf, withStatementsInside } from '../../../../src/language/statements.ts';
import type { Source } from '../../../../src/language/syntax/diagnostic.ts';
import { unlessThrown } from '../../../../src/util/catching.ts';

const blocksIn = (source: Source): Statement[] =>
  statementsOf(source)
    .flatMap(withStatementsInside)
    .filter(({ kind }) => kind === 'for each');

/**
 * A proposal has its own copy of the heading of its block. If the caret is on that block's item, this gives the
 * proposal's text with the item renamed, unless the project keeps the proposal in another block.
 */
function itemRenamer(sources: readonly Source[], caret: Caret, to: string): (text: string) => string {
  const [declared] = definitionsAmong(usesAt(sources, caret.path, caret.offset)?.uses ?? []);
  const isDeclaration = ({ words: [, , item], file }: Statement) =>
    item && file.path === declared?.path && file.at(item.from).join() === [declared.line, declared.column].join();
  const block = sources.flatMap(blocksIn).find(isDeclaration);
  if (!block) return (text) => text;
  const kept = new Set(replaceName(sources, caret, to).sources.flatMap(draftStatementsOf).map(normalFormOf));
  return (text) => {
    const source = { path: '', text };
    const offset = blocksIn(source).find(({ name }) => name === block.name)?.words[2]?.from;
    if (offset === undefined || kept.has(normalFormOf(parseStatement(text)))) return text;
    const rename = () => replaceNameSafely([source], { path: '', offset }, to).sources[0]?.text;
    return unlessThrown(HornbookError, rename) ?? text;
  };
}

/**
 * The draft's text after a rename, or undefined if it does not use the name. Accepted proposals change too, since they
 * are matched to their rules by text. Throws if an open proposal already uses the new name.
 */
export function renameInDraft(
  draft: Draft,
  sources: readonly Source[],
  caret: Caret,
  renamed: FieldRename,
): string | undefined {
  const { proposals } = draft;
  const open = proposals.filter(({ state }) => state === 'proposed');
  replaceNameSafely([...sources, ...open.map(({ id, text }) => ({ path: `proposal ${id}`, text }))], caret, renamed.to);

  const texts = [...new Set(proposals.flatMap(({ text, put }) => [text, put?.replaced ?? '']))];
  const together = [...sources, ...texts.map((text, at) => ({ path: `proposal ${at}`, text }))];
  const changed = replaceName(together, caret, renamed.to).sources.slice(sources.length);
  const withItemRenamed = itemRenamer(sources, caret, renamed.to);
  const newTexts = new Map(texts.map((text, at) => [text, withItemRenamed(changed[at]?.text ?? text)]));
  const renamer = new KeyRenamer(renamed);
  const text = writeDraft({
    ...draft,
    proposals: proposals.map((proposal) => {
      const { put } = proposal;
      const replaced = put?.replaced && newTexts.get(put.replaced);
      return {
        ...proposal,
        text: newTexts.get(proposal.text) ?? proposal.text,
        ...(put && replaced && { put: { ...put, replaced } }),
      };
    }),
    cases: draft.cases.map((each) => ({
      ...each,
      facts: renamer.data(each.facts),
      expect: renamer.data(each.expect),
    })),
  });
  return text === writeDraft(draft) ? undefined : text;
}
