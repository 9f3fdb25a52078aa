import { existsSync } from 'node:fs';
import type { Case } from '../../cases/case.ts';
import { readCaseFile } from '../../cases/case-file.ts';
import type { CaseEdit } from '../../cases/editing/edit.ts';
import { editCases } from '../../cases/editing/edit-cases.ts';
import { textFile } from '../../data/files/data-file.ts';
import { readTextFile, writeTextFile } from '../../disk/text-file.ts';
import type { CompiledKb } from '../../kb/model.ts';
import { namedEncoding } from './encoding.ts';

type Content = (CaseEdit & { kind: 'add' })['content'];

interface CaseOutput {
  cases: Case[];
  holdsRows: boolean;
  /** The text with these added. If there is a file and something to add, it is written too. */
  add(contents: Content[]): Promise<string>;
}

/** Opens a file of cases to create or add to. Without a path, `add` only returns the text. */
export async function caseOutput(path: string | undefined, kb: CompiledKb): Promise<CaseOutput> {
  const name = path ?? 'new.cases.yaml';
  const file = path !== undefined && existsSync(path) ? await readTextFile(path, namedEncoding()) : undefined;
  const text = file?.text ?? '';
  const { cases, table } = await readCaseFile(textFile(name, text), kb, {});
  return {
    cases,
    holdsRows: !!table && cases.length > 0,
    async add(contents) {
      const additions = contents.map((content) => ({ kind: 'add', content }) as const);
      const edited = await editCases(name, text, kb, additions);
      if (path !== undefined && additions.length > 0) await writeTextFile(path, edited, file);
      return edited;
    },
  };
}
