import { mkdir, rm, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCode, failAt, fileError } from '../../../src/disk/file-error.ts';
import { writeTextFile } from '../../../src/disk/text-file.ts';
import type { Requests } from '../../protocol/api.ts';
import { HttpError } from '../http/http-error.ts';
import { problemWithName } from './project-paths.ts';

/** Makes a project's folder with one file of rules and what was imported with them, and gives its path. */
export async function createProject(
  { name: typedName, starter = true, imported }: Requests['newProject'],
  projects: string,
): Promise<string> {
  const name = typedName.trim().normalize();
  const problem = problemWithName(name, 'project');
  if (problem) throw new HttpError(400, problem);

  const folder = join(projects, name);
  await mkdir(projects, { recursive: true }).catch(failAt(projects));
  await mkdir(folder).catch((error) => {
    if (errorCode(error) !== 'EEXIST') throw fileError(folder, error);
    throw new HttpError(409, `You already have a project called "${name}". Choose another name.`);
  });
  const identifier = identifierFor(name);
  const files = [
    { path: `${identifier}.rules`, text: imported?.rules ?? heading(identifier, name) + (starter ? STARTER : '') },
    ...(imported?.cases ? [{ path: `${identifier}.cases.yaml`, text: imported.cases }] : []),
    ...(imported?.sheets ?? []),
  ];
  try {
    for (const { path, text } of files) await writeTextFile(join(folder, path), text);
  } catch (error) {
    // Half a project left behind would use up the name.
    await Promise.all(files.map(({ path }) => rm(join(folder, path), { force: true })))
      .then(() => rmdir(folder))
      .catch(() => undefined);
    throw error;
  }
  return folder;
}

function identifierFor(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{Nd}]+/gu) ?? [];
  const joined = words.join('_');
  return /^\p{L}/u.test(joined) ? joined : ['policy', ...words].join('_');
}

function heading(identifier: string, title: string): string {
  // A single word might be a keyword, and only plain letters are sure to need no backticks.
  const name = /^[a-z\d]+(_[a-z\d]+)+$/.test(identifier) ? identifier : `\`${identifier}\``;
  return `knowledge base ${name} "${title}"\n`;
}

const STARTER = `  about "Say here what these rules decide."

# This example shows the three parts of every policy. Replace it with your own.

# Inputs are the facts of a case.
input amount: number from 0 to 1000000
  label "Amount claimed"

# Outputs are what the rules decide.
output needs_approval: boolean
  label "Needs a manager's approval"

# Rules lead from the one to the other.
rule large_claim "Large claims need approval"
  when amount > 500
  then needs_approval = true

rule small_claim "Small claims are paid at once"
  when amount <= 500
  then needs_approval = false
`;
