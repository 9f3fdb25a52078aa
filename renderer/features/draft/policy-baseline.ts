// A policy's draft file also records the text that the rules were written from, so that later changes can be found.
import { shallow } from 'zustand/shallow';
import { citationsOf, lostQuotes } from '../../../src/documents/quotes/citations.ts';
import { QuoteFinder } from '../../../src/documents/quotes/find-quote.ts';
import { revisePolicy, startDraft } from '../../../src/draft/actions/revise.ts';
import { type Draft, readDraft, writeDraft } from '../../../src/draft/draft.ts';
import { draftPathOf } from '../../../src/draft/draft-path.ts';
import { policyWarnings } from '../../../src/draft/warnings/changed-policies.ts';
import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { ticked } from '../../../src/util/wording.ts';
import { notify } from '../../kit/controls/notices.tsx';
import { createFile } from '../../state/project/create-file.ts';
import { saveOne } from '../../state/project/save.ts';
import { fileAt, isUnsaved, type OpenFile, sourcesOf, updateFile, useProject } from '../../state/project/store.ts';

/** First drafts that are still being written, or could not be written, by the path of their policy. */
const unstored = new Map<string, { text: string; storing: Promise<unknown> }>();

/** The text of a policy's draft, if it has one. */
export const storedDraftOf = (policy: string): string | undefined =>
  fileAt(draftPathOf(policy))?.text ?? unstored.get(policy)?.text;

/** Makes sure that a policy has a draft on disk. Rejects if none can be written. */
export async function storeFirstDraft(policy: string, draft: () => Draft): Promise<void> {
  await unstored.get(policy)?.storing.catch(() => undefined);
  if (!fileAt(draftPathOf(policy))) await store(policy, storedDraftOf(policy) ?? writeDraft(draft()));
}

function store(policy: string, text: string): Promise<unknown> {
  const storing = createFile(draftPathOf(policy), text).then(() => unstored.delete(policy));
  unstored.set(policy, { text, storing });
  return storing;
}

function quotesFrom(path: string, rules: readonly Source[]) {
  const paths = sourcesOf(useProject.getState(), 'policy').map((policy) => policy.path);
  return citationsOf(rules, paths).filter((citation) => citation.path === path);
}

/** Stores a first draft for a policy that the rules quote. Without one, a change next to a quote would go unnoticed. */
function recordBaseline(policy: Source, rules: readonly Source[]): void {
  const finder = new QuoteFinder(policy.text);
  if (!quotesFrom(policy.path, rules).some(({ quote }) => finder.has(quote))) return;
  store(policy.path, writeDraft(startDraft(policy, rules))).catch((error) => {
    if (fileAt(policy.path)?.text === policy.text || fileAt(draftPathOf(policy.path))) return;
    const lost = `Which rules this change to ${ticked(policy.path)} bears on will be forgotten when the project is closed.`;
    notify('draft', 'open', `${lost} ${messageOf(error)}`);
  });
}

/** Once the saved rules agree with the saved policy, its text becomes the baseline for later changes. */
function advanceBaseline(policy: OpenFile, stored: OpenFile, rules: readonly Source[]): void {
  if (policyWarnings(rules, [policy], [stored]).length > 0) return;
  const draft = readDraft(stored.text);
  if (draft.policy.text === policy.text) return;
  const quotes = quotesFrom(policy.path, rules);
  if (quotes.length === 0 || lostQuotes(quotes, [policy]).length > 0) return;
  updateFile(stored.path, { text: writeDraft(revisePolicy(draft, policy.text, rules)) });
  void saveOne(stored.path);
}

const savedTexts = (files: readonly OpenFile[]): string[] =>
  files.flatMap(({ kind, path, savedText }) => (kind === 'rules' || kind === 'policy' ? [path, savedText] : []));

function updateBaselines(before: readonly OpenFile[]): void {
  const project = useProject.getState();
  const isSaved = !shallow(savedTexts(project.files), savedTexts(before));
  const rules = sourcesOf(project, 'rules');
  for (const policy of project.files.filter(({ kind, gone }) => kind === 'policy' && !gone)) {
    const old = before.find(({ path }) => path === policy.path);
    const stored = fileAt(draftPathOf(policy.path));
    if (stored) {
      if (isSaved && old && !project.files.some(isUnsaved)) advanceBaseline(policy, stored, rules);
    } else if (!unstored.has(policy.path) && (isSaved || old?.text !== policy.text)) {
      recordBaseline({ path: policy.path, text: (old ?? policy).savedText }, rules);
    }
  }
}

useProject.subscribe((now, before) => {
  if (now.opening !== before.opening) unstored.clear();
  if (now.files === before.files) return;
  // Deferred, because this may change the files while other listeners are still being told about them.
  queueMicrotask(() => updateBaselines(now.opening === before.opening ? before.files : []));
});

// This module is loaded with the editor, when a project may already be open.
queueMicrotask(() => updateBaselines([]));
