import { mkdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, join, relative, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { checkDraft, type Drafting } from '../draft/check-draft.ts';
import { accept } from '../draft/decisions.ts';
import { type Draft, readDraft, writeDraft } from '../draft/draft.ts';
import { draftPathOf, isPolicyPath, policyPathFor } from '../draft/draft-path.ts';
import { revisePolicy, startDraft } from '../draft/revise.ts';
import { failAt, unlessMissing } from '../files/file-error.ts';
import { filesIn, isIgnored, isInside } from '../files/folder.ts';
import { isRuleFile, readRuleFiles } from '../files/rule-files.ts';
import { decodeText, withPlainLineEnds, writeTextFile } from '../files/text-file.ts';
import { HornbookError } from '../kb/errors.ts';
import { printName } from '../kb/print.ts';
import type { Source } from '../language/diagnostic.ts';
import { readPolicy } from '../policy/read-policy.ts';
import { nameOf, naming } from './input.ts';
import { note } from './output.ts';

async function readIfThere(path: string) {
  const bytes = await readFile(path).catch(unlessMissing).catch(failAt(path));
  return bytes && decodeText(bytes, path);
}

/** The policy's text, under the path that rules will cite. A text file that is in the project already stays where it is. */
async function readDocument(document: string, folder: string): Promise<Source> {
  const bytes = document === '-' ? await buffer(process.stdin) : await readFile(document).catch(failAt(document));
  const { text, notes } = await readPolicy(nameOf(document), bytes);
  for (const remark of notes) note(`note: ${remark}`);
  const [root, file] = await Promise.all([folder, document].map((path) => realpath(path).catch(() => undefined)));
  const steps = root && file && isInside(root, file) ? relative(root, file).split(sep) : [];
  if (steps.length > 0 && isPolicyPath(document) && !steps.some(isIgnored))
    return { path: steps.join('/'), text: (await decodeText(bytes, document)).text };
  const path = policyPathFor(document === '-' ? 'policy.md' : basename(document));
  return { path, text: withPlainLineEnds(text) };
}

/** The whole of a draft as one rules file. What fails is in it too, so that the file cannot decide without it. */
function asRulesFile(draft: Draft): { draft: Draft; file: Source } {
  const stem = basename(draft.policy.file).replace(/\.\w+$/, '');
  const name = printName(
    stem
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('_') ?? 'policy',
  );
  const empty = {
    path: `${stem}.rules`,
    text: `# Drafted by a language model. The studio's Draft view shows what has been reviewed.\nknowledge base ${name}\n`,
  };
  const drafting = { draft, sources: [empty] };
  const open = checkDraft({ ...drafting, draft: { ...draft, cases: [] } }, '').entries;
  const decided = accept(
    drafting,
    open.filter(({ state }) => state === 'proposed'),
    'unreviewed',
  );
  return { draft: decided.draft, file: decided.changes[0] ?? empty };
}

/** A project folder with the draft of one policy. Nothing is written until `store`. */
export class DraftFolder {
  readonly folder: string;
  /** The project has no rules but those drafted here, untouched by anyone. Only then are they written without being asked. */
  readonly isNew: boolean;
  readonly drafting: Drafting;
  /** Absent until the first rule is drafted, and in a project that is not new. */
  rulesFile: string | undefined;
  #policyToWrite: Source | undefined;

  private constructor(folder: string, isNew: boolean, drafting: Drafting, policyToWrite: Source | undefined) {
    this.folder = folder;
    this.isNew = isNew;
    this.drafting = drafting;
    this.#policyToWrite = policyToWrite;
  }

  static async open(document: string, folder: string): Promise<DraftFolder> {
    const found = await stat(folder).catch(unlessMissing).catch(failAt(folder));
    if (found && !found.isDirectory()) throw new HornbookError(`${folder}: --out takes a project's folder, not a file`);
    const policy = await readDocument(document, folder);
    const [policyFile, draftFile] = [join(folder, policy.path), join(folder, draftPathOf(policy.path))];
    const [copy, draftText] = [await readIfThere(policyFile), await readIfThere(draftFile)];
    const read = draftText && naming(draftFile, () => readDraft(draftText.text));
    const stored = read && { ...read, policy: { ...read.policy, file: policy.path } };
    if (copy && copy.text !== policy.text && copy.text !== stored?.policy.text) {
      throw new HornbookError(
        `${policyFile}: this is another text than ${nameOf(document)}, and would be lost; draft from it, replace it yourself, or rename one of the two`,
      );
    }
    const hasRules = found && (await filesIn(folder, { recursive: true })).some(({ path }) => isRuleFile(path));
    const rules = hasRules ? await readRuleFiles(folder) : [];
    const isNew =
      rules.length === 0 ||
      (rules.length === 1 &&
        stored !== undefined &&
        stored.proposals.every(({ state }) => state === 'unreviewed') &&
        JSON.stringify(rules[0]) === JSON.stringify(asRulesFile(stored).file));
    const sources = isNew ? [] : rules;
    const draft = stored ? revisePolicy(stored, policy.text) : startDraft(policy, sources);
    return new DraftFolder(folder, isNew, { draft, sources }, copy?.text === policy.text ? undefined : policy);
  }

  get draftFile(): string {
    return join(this.folder, draftPathOf(this.drafting.draft.policy.file));
  }

  async store(draft: Draft): Promise<void> {
    await mkdir(this.folder, { recursive: true }).catch(failAt(this.folder));
    if (this.#policyToWrite) await this.write(this.#policyToWrite);
    this.#policyToWrite = undefined;
    const whole = this.isNew && draft.proposals.length > 0 ? asRulesFile(draft) : undefined;
    await writeTextFile(this.draftFile, writeDraft(whole?.draft ?? draft));
    if (whole) this.rulesFile = await this.write(whole.file);
  }

  /** Keeps the encoding and line ends of a file that is there. Gives where it is. */
  async write({ path, text }: Source): Promise<string> {
    const file = join(this.folder, path);
    const old = await readIfThere(file);
    if (old?.text !== text) await writeTextFile(file, text, old);
    return file;
  }
}
