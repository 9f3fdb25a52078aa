import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isRuleFile } from '../../disk/rule-files.ts';
import { writeTextFile } from '../../disk/text-file.ts';
import { importRules } from '../../formats/import.ts';
import { prefixError } from '../../kb/error-prefix.ts';
import { HornbookError } from '../../kb/errors.ts';
import { counted, listed } from '../../util/wording.ts';
import { nameOf, readInput } from '../support/input.ts';
import { EXIT, type Exit, note, print } from '../support/output.ts';
import { refuseOverwriting } from '../support/overwriting.ts';

interface ImportFlags {
  out?: string;
  force?: boolean;
  json?: boolean;
}

/**
 * `--force` is about the rules file. It also replaces the case that an earlier import wrote, but never cases that a
 * person added.
 */
async function holdsOtherCases(file: string, imported: string): Promise<boolean> {
  const text = existsSync(file) ? await readInput(file) : '';
  const outline = (yaml: string) => yaml.match(/^\s*(-\s+name:|#).*|^-.*/gm)?.join('\n');
  return text.trim() !== '' && outline(text) !== outline(imported);
}

export async function run(path: string, { out = '-', force, json }: ImportFlags): Promise<Exit> {
  if (out !== '-' && !isRuleFile(out)) throw new HornbookError(`${out}: rules go in a file whose name ends in .rules`);
  const {
    kind,
    rules,
    cases,
    sheets = [],
    losses,
    notes,
  } = await importRules(await readInput(path), out === '-').catch(prefixError(`${nameOf(path)}: `));
  const files = new Map(out === '-' ? [] : [[out, rules]]);
  const casesFile = out.replace(/\.rules$/i, '.cases.yaml');
  if (cases && out !== '-') files.set(casesFile, cases);
  for (const file of files.keys()) await refuseOverwriting(file, [], [path], file === out ? 'rules' : 'cases');
  if (cases && out !== '-' && (await holdsOtherCases(casesFile, cases)))
    throw new HornbookError(
      `${casesFile}: this file holds other cases, which would be lost; move it, or write to another`,
    );
  const taken = [...files.keys()].find((file) => existsSync(file) && statSync(file).size > 0);
  if (taken && !force)
    throw new HornbookError(`${taken}: this file is there already; write to another, or add --force to replace it`);
  for (const { path: name, text } of sheets) {
    const file = join(dirname(out), name);
    // It may be the sheet that the export was made from, with columns that no table reads.
    if (!existsSync(file)) files.set(file, text);
    else if (!statSync(file).isFile() || readFileSync(file, 'utf8') !== text)
      throw new HornbookError(
        `${file}: the rows of a table would replace this file; move it, or write to another folder`,
      );
  }
  for (const [file, text] of files) await writeTextFile(file, text);

  if (json)
    print(JSON.stringify({ written: [...files.keys()], losses, notes, ...(out === '-' && { rules, cases }) }, null, 2));
  else if (out === '-') process.stdout.write(rules);
  for (const { element, reason } of losses) note(`warning: not carried over: ${element}: ${reason}`);
  for (const remark of notes) note(`note: ${remark}`);
  if (cases && out === '-' && !json) note('note: the file also holds facts; with --out they are kept as a case');
  if (files.size > 0)
    note(
      `Read ${kind}, and wrote ${listed([...files.keys()])}${losses.length > 0 ? ` without ${counted(losses.length, 'element')}` : ''}.`,
    );
  return losses.length > 0 ? EXIT.findings : EXIT.clean;
}
