import { type FieldRename, KeyRenamer } from '../../../../src/cases/editing/key-renamer.ts';
import { type Draft, writeDraft } from '../../../../src/draft/draft.ts';
import { type Caret, replaceName, replaceNameSafely } from '../../../../src/language/editing/rename.ts';
import type { Source } from '../../../../src/language/syntax/diagnostic.ts';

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
  const newTexts = new Map(texts.map((text, at) => [text, changed[at]?.text]));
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
