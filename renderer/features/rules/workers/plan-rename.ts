import type { FieldRename } from '../../../../src/cases/editing/key-renamer.ts';
import { CaseRenamer } from '../../../../src/cases/editing/rename-cases.ts';
import { readDraft } from '../../../../src/draft/draft.ts';
import { HornbookError } from '../../../../src/kb/errors.ts';
import { withItemFields } from '../../../../src/kb/item-fields.ts';
import type { CompiledKb, Field } from '../../../../src/kb/model.ts';
import { formatRules } from '../../../../src/language/editing/format.ts';
import { type Caret, parseNewName, renameInRules } from '../../../../src/language/editing/rename.ts';
import type { Source } from '../../../../src/language/syntax/diagnostic.ts';
import { compileProject } from '../../../../src/tables/sheets/compile-project.ts';
import { ticked } from '../../../../src/util/wording.ts';
import { type CaseSource, dataFileOf } from '../../../state/cases/suite.ts';
import { renameInDraft } from './rename-in-draft.ts';
import { compileRenamed } from './rename-in-sheets.ts';

export interface RenameJob {
  sources: Source[];
  cases: CaseSource[];
  drafts: Source[];
  caret: Caret;
  typed: string;
}

export interface RenamePlan {
  renamed: FieldRename;
  /** How many times the name occurs in the rules. */
  count: number;
  /** Rules and cases; only those that change. */
  changes: Source[];
  drafts: Source[];
  /** What Hornbook cannot change itself, and someone must. */
  warnings: string[];
}

/** Every name that a caller of the exported rules writes or reads. */
function namesForCallers({ inputs, variables }: CompiledKb): string {
  const inside = ({ type }: Pick<Field, 'type'>): string[] =>
    type.kind === 'list' ? inside({ type: type.item }) : type.kind === 'record' ? names(type.fields) : [];
  const names = (fields: Field[]): string[] => fields.flatMap((field) => [field.name, ...inside(field)]);
  return names([...inputs, ...variables.filter(({ output }) => output)])
    .sort()
    .join('\n');
}

/** Formats a file with tables again if it was formatted before, since a longer name would misalign their bars. */
const keepFormatted = (after: Source, before: Source): Source =>
  /^\s*\|/m.test(before.text) && formatRules(before).text === before.text
    ? { ...after, text: formatRules(after).text }
    : after;

function ignoreHornbookError(error: unknown): undefined {
  if (!(error instanceof HornbookError)) throw error;
  return undefined;
}

const unread = (path: string): string => `${ticked(path)} cannot be read, so the name is not changed there.`;

async function planCases(files: CaseSource[], renamer: CaseRenamer, plan: RenamePlan): Promise<void> {
  const { from, to } = plan.renamed;
  for (const file of files) {
    const { path, text, base64, fault, options } = file;
    if (fault) plan.warnings.push(unread(path));
    else if (base64 !== undefined) {
      if (await renamer.isUnaffected(dataFileOf(file), options).catch(ignoreHornbookError)) continue;
      const advice = `Change ${ticked(from)} to ${ticked(to)} in ${ticked(path)} yourself; until then its cases do not test what they did.`;
      plan.warnings.push(`Hornbook never writes to a workbook. ${advice}`);
    } else {
      const result = await renamer.rename(path, text, options).catch(ignoreHornbookError);
      const advice = `look whether that file already uses ${ticked(to)}`;
      if (!result) plan.warnings.push(unread(path));
      else if ('fault' in result) throw new HornbookError(`in ${ticked(path)}, ${result.fault}; ${advice}`);
      else if (result.text !== text) plan.changes.push({ path, text: result.text });
    }
  }
}

function planDrafts({ drafts, sources, caret }: RenameJob, plan: RenamePlan): void {
  for (const { path, text: stored } of drafts) {
    let isRead = false;
    try {
      const draft = readDraft(stored);
      isRead = true;
      const text = renameInDraft(draft, sources, caret, plan.renamed);
      if (text) plan.drafts.push({ path, text });
    } catch (error) {
      ignoreHornbookError(error);
      if (isRead) throw new HornbookError(`among the open proposals of ${ticked(path)}, ${(error as Error).message}`);
      plan.warnings.push(unread(path));
    }
  }
}

/** All that a rename would change. Throws a `HornbookError` rather than let the rules or a case mean something else. */
export async function planRename(job: RenameJob, { kb: before } = compileProject(job.sources)): Promise<RenamePlan> {
  if (!before) throw new HornbookError('mend the errors in the rules first, or some uses of the name could be missed');
  const to = parseNewName(job.typed);
  const warnings: string[] = [];
  const compile = (renamed: readonly Source[], from: string) =>
    compileRenamed(renamed, from, to, (text) => warnings.push(text));
  const { meaning, sources, count, kb: after } = renameInRules(job.sources, before, job.caret, to, compile);
  const plan: RenamePlan = {
    renamed: { from: meaning.name, to, before: withItemFields(before), after: withItemFields(after) },
    count,
    changes: job.sources.flatMap((old, at) =>
      sources[at]?.text === old.text ? [] : keepFormatted(sources[at] as Source, old),
    ),
    drafts: [],
    warnings,
  };
  if (to === meaning.name) return plan;
  if (meaning.kind === 'variable' || meaning.kind === 'field')
    await planCases(job.cases, new CaseRenamer(before, after, meaning.name, to), plan);
  planDrafts(job, plan);
  if (namesForCallers(before) !== namesForCallers(after)) {
    plan.warnings.push(
      `Programs and data files outside this project that use ${ticked(meaning.name)} must say ${ticked(to)} once you export these rules again.`,
    );
  }
  return plan;
}
