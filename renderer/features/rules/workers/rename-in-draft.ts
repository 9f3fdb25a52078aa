import type { FieldRename } from '../../../../src/cases/editing/key-renamer.ts';
import { KeyRenamer } from '../../../../src/cases/editing/key-renamer.ts';
import { type Draft, writeDraft } from '../../../../src/draft/draft.ts';
import { type Caret, replaceName, replaceNameSafely } from '../../../../src/language/editing/rename.ts';
import type { Source } from '../../../../src/language/syntax/diagnostic.ts';

/**
 * The stored form of a draft after a rename, or undefined if it holds no such name. Proposals that were accepted
 * follow too, since a draft knows them in the project by their text. Throws if an open one has taken the new name.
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
  const respelt = new Map(texts.map((text, at) => [text, changed[at]?.text]));
  const renaming = new KeyRenamer(renamed);
  const text = writeDraft({
    ...draft,
    proposals: proposals.map((proposal) => {
      const { put } = proposal;
      const replaced = put?.replaced && respelt.get(put.replaced);
      return {
        ...proposal,
        text: respelt.get(proposal.text) ?? proposal.text,
        ...(put && replaced && { put: { ...put, replaced } }),
      };
    }),
    cases: draft.cases.map((each) => ({
      ...each,
      facts: renaming.data(each.facts),
      expect: renaming.data(each.expect),
    })),
  });
  return text === writeDraft(draft) ? undefined : text;
}
