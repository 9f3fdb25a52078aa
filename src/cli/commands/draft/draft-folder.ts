import { mkdir, realpath, stat } from 'node:fs/promises';
import { basename, join, relative, sep } from 'node:path';
import { failAt, unlessMissing } from '../../../disk/file-error.ts';
import { filesIn, isIgnored, isInside } from '../../../disk/folder.ts';
import { isRuleFile, readRuleFiles } from '../../../disk/rule-files.ts';
import { decodeText, type TextFile, withPlainLineEnds, writeTextFile } from '../../../disk/text-file.ts';
import { readWhole } from '../../../disk/whole-file.ts';
import { accept } from '../../../draft/actions/accept-reject.ts';
import { revisePolicy, startDraft } from '../../../draft/actions/revise.ts';
import { type Draft, type DraftContext, type Proposal, readDraft, writeDraft } from '../../../draft/draft.ts';
import { draftPathOf, isPolicyPath, policyPathFor } from '../../../draft/draft-path.ts';
import { checkDraft } from '../../../draft/review/check-draft.ts';
import { fingerprintOf } from '../../../draft/review/proposal-status.ts';
import type { Review, ReviewedClause } from '../../../draft/review/review.ts';
import { withFileName } from '../../../kb/error-prefix.ts';
import { HornbookError } from '../../../kb/errors.ts';
import { printName } from '../../../kb/print.ts';
import type { Source } from '../../../language/syntax/diagnostic.ts';
import { namedEncoding } from '../../support/encoding.ts';
import { nameOf, readDocumentAt } from '../../support/input.ts';

async function readIfThere(path: string) {
  const bytes = await readWhole(path).catch(unlessMissing).catch(failAt(path));
  return bytes && decodeText(bytes, path, namedEncoding());
}

/** The policy's text, under the path that rules will cite. A text file that is in the project already stays where it is. */
async function readDocument(document: string, folder: string): Promise<Source> {
  const { text, bytes } = await readDocumentAt(document);
  const [root, file] = await Promise.all([folder, document].map((path) => realpath(path).catch(() => undefined)));
  const steps = root && file && isInside(root, file) ? relative(root, file).split(sep) : [];
  if (steps.length > 0 && isPolicyPath(document) && !steps.some(isIgnored))
    return { path: steps.join('/'), text: (await decodeText(bytes, document, namedEncoding())).text };
  const path = policyPathFor(document === '-' ? 'policy.md' : basename(document));
  return { path, text: withPlainLineEnds(text) };
}

/**
 * Whether a draft can be written as rules; part of one would decide wrongly. A clause without rules is allowed if a
 * person rejected them, or if the project already has rules from this policy and the clause has not changed.
 */
export function isComplete({ changed }: Draft, { kb, entries, clauses }: Review): boolean {
  const isInUse = entries.some(({ place, replaces, quotes }) => (place || replaces) && quotes.length > 0);
  const isOverlooked = ({ number, status, entries }: ReviewedClause) =>
    status === 'not-covered' && entries.length === 0 && (!isInUse || changed.includes(number));
  return (
    kb !== undefined &&
    !entries.some((entry) => entry.state !== 'rejected' && entry.failing) &&
    !clauses.some((clause) => clause.status === 'waiting' || isOverlooked(clause))
  );
}

/** Tells a new version of a policy from another document with the same name. */
function sharesALine(old: string, text: string): boolean {
  const lines = new Set(old.split('\n').map((line) => line.trim()));
  return text.split('\n').some((line) => /\p{L}/u.test(line) && lines.has(line.trim()));
}

/** The rules file for a draft. It holds only a heading until the draft is complete. */
function asRulesFile(draft: Draft): { draft: Draft; file: Source; isWhole: boolean } {
  const stem = basename(draft.policy.file).replace(/\.\w+$/, '');
  const words = stem.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  const name = printName(words?.join('_') ?? 'policy');
  const empty = {
    path: `${stem}.rules`,
    text: `# Drafted by a language model. The studio's Draft view shows what has been reviewed.\nknowledge base ${name}\n`,
  };
  const proposals = draft.proposals.map(({ put: _, ...proposal }) => proposal);
  const context = { draft: { ...draft, proposals }, sources: [empty] };
  const review = checkDraft({ ...context, draft: { ...context.draft, cases: [] } }, '');
  if (!isComplete(draft, review)) return { draft, file: empty, isWhole: false };
  const decided = accept(context, review.entries, 'unreviewed');
  // The whole file is rewritten, so no outdated statement remains.
  return { draft: { ...decided.draft, outdated: [] }, file: decided.changes[0] ?? empty, isWhole: true };
}

/** A project folder with the draft of one policy. Nothing is written until `store`. */
export class DraftFolder {
  readonly folder: string;
  /** The project has no rules but those drafted here, untouched by anyone. Only then are they written without being asked. */
  readonly isNew: boolean;
  readonly context: DraftContext;
  /** The rules as they were on disk. In a new project `drafting` leaves them out, since they are written anew. */
  rules: readonly Source[] = [];
  /** Where the rules of a new project were written, once the draft is whole. */
  rulesFile: string | undefined;
  #own: Source | undefined;
  #policyToWrite: Source | undefined;
  /** Each file as it was last read or written here. A model takes minutes, in which a person may change any of them. */
  readonly #seen = new Map<string, string | undefined>();

  private constructor(folder: string, isNew: boolean, context: DraftContext, policyToWrite: Source | undefined) {
    this.folder = folder;
    this.isNew = isNew;
    this.context = context;
    this.#policyToWrite = policyToWrite;
  }

  static async open(document: string, folder: string): Promise<DraftFolder> {
    const found = await stat(folder).catch(unlessMissing).catch(failAt(folder));
    if (found && !found.isDirectory()) throw new HornbookError(`${folder}: --out takes a project's folder, not a file`);
    const policy = await readDocument(document, folder);
    const [policyFile, draftFile] = [join(folder, policy.path), join(folder, draftPathOf(policy.path))];
    const [copy, draftText] = [await readIfThere(policyFile), await readIfThere(draftFile)];
    const read = draftText && withFileName(draftFile, () => readDraft(draftText.text));
    const stored = read && { ...read, policy: { ...read.policy, file: policy.path } };
    // A draft that no model has written to only records the project's own policy, which is not this command's to replace.
    const isOurCopy = copy?.text === stored?.policy.text && (stored?.writer ?? stored?.written) !== undefined;
    if (copy && copy.text !== policy.text && !(isOurCopy && sharesALine(copy.text, policy.text))) {
      throw new HornbookError(
        `${policyFile}: this is another text than ${nameOf(document)}, and would be lost; draft from it, replace it yourself, or rename one of the two`,
      );
    }
    const hasRules = found && (await filesIn(folder, { recursive: true })).some(({ path }) => isRuleFile(path));
    const rules = hasRules ? await readRuleFiles(folder, namedEncoding) : [];
    const isUntouched = ({ state, edited }: Proposal) => !edited && (state === 'proposed' || state === 'unreviewed');
    const isNew =
      (rules.length === 0 || stored?.written === fingerprintOf(rules)) &&
      (stored?.proposals.every(isUntouched) ?? true);
    if (!isNew && rules.length === 0)
      throw new HornbookError(
        `${folder}: there is a reviewed draft here, but no .rules file; put that back, or move the draft away`,
      );
    const sources = isNew ? [] : rules;
    const draft = stored ? revisePolicy(stored, policy.text, rules) : startDraft(policy, sources);
    const opened = new DraftFolder(folder, isNew, { draft, sources }, copy?.text === policy.text ? undefined : policy);
    opened.rules = rules;
    opened.#own = isNew ? rules[0] : undefined;
    opened.#seen.set(policy.path, copy?.text).set(draftPathOf(policy.path), draftText?.text);
    for (const { path, text } of rules) opened.#seen.set(path, text);
    return opened;
  }

  get draftFile(): string {
    return join(this.folder, draftPathOf(this.context.draft.policy.file));
  }

  async store(draft: Draft): Promise<void> {
    await mkdir(this.folder, { recursive: true }).catch(failAt(this.folder));
    if (this.#policyToWrite) await this.write(this.#policyToWrite);
    this.#policyToWrite = undefined;
    const path = draftPathOf(this.context.draft.policy.file);
    if (!this.isNew) return void (await this.write({ path, text: writeDraft(draft) }));
    const { draft: marked, file, isWhole } = asRulesFile(draft);
    // Complete rules from an earlier run stay until the new draft is complete.
    this.#own = isWhole || !this.#own ? { ...file, path: this.#own?.path ?? file.path } : this.#own;
    await this.write({ path, text: writeDraft({ ...marked, written: fingerprintOf([this.#own]) }) });
    const written = await this.write(this.#own);
    this.rulesFile = isWhole ? written : undefined;
  }

  /** The file as it is on disk. Refuses one that somebody else has changed. */
  async requireUnchanged(path: string): Promise<TextFile | undefined> {
    const file = join(this.folder, path);
    const now = await readIfThere(file);
    if (now?.text === this.#seen.get(path)) return now;
    throw new HornbookError(`${file}: it was changed meanwhile, so it is left as it is; run this again to go on`);
  }

  /** Keeps the encoding and line ends of a file that is there. Gives where it is. */
  async write({ path, text }: Source): Promise<string> {
    const file = join(this.folder, path);
    const old = await this.requireUnchanged(path);
    if (old?.text !== text) await writeTextFile(file, text, old);
    this.#seen.set(path, withPlainLineEnds(text));
    return file;
  }
}
