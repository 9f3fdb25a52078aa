import { mkdir, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCode, failAt, fileError } from '../src/files/file-error.ts';
import { isIgnored } from '../src/files/folder.ts';
import { writeTextFile } from '../src/files/text-file.ts';
import { Refusal } from './refusal.ts';

const LONGEST_NAME = 80;

/** Makes a project's folder with starter rules, and gives its path. */
export async function createProject(typedName: string, projects: string): Promise<string> {
  const name = typedName.trim().normalize();
  const problem = problemWith(name);
  if (problem) throw new Refusal(400, problem);

  const folder = join(projects, name);
  await mkdir(projects, { recursive: true }).catch(failAt(projects));
  await mkdir(folder).catch((error) => {
    if (errorCode(error) !== 'EEXIST') throw fileError(folder, error);
    throw new Refusal(409, `You already have a project called "${name}". Choose another name.`);
  });
  const identifier = identifierFor(name);
  await writeTextFile(join(folder, `${identifier}.rules`), starterRules(identifier, name)).catch(async (error) => {
    // An empty folder left behind would use up the name.
    await rmdir(folder).catch(() => undefined);
    throw error;
  });
  return folder;
}

/** Windows has the strictest rules, and they apply everywhere so that a project can be passed to a colleague. */
function problemWith(name: string): string | undefined {
  if (name === '') return 'Give the project a name.';
  if (name.length > LONGEST_NAME) return `Keep the name to ${LONGEST_NAME} characters or fewer.`;
  if (/[<>:"/\\|?*\p{Cc}]/u.test(name))
    return 'The name is also a folder name, so it cannot hold < > : " / \\ | ? or *.';
  if (name.startsWith('.') || name.endsWith('.')) return 'The name cannot start or end with a full stop.';
  if (isIgnored(name) || /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name)) {
    return `"${name}" has a special meaning as a folder name. Choose another name.`;
  }
  return undefined;
}

function identifierFor(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{Nd}]+/gu) ?? [];
  const joined = words.join('_');
  return /^\p{L}/u.test(joined) ? joined : ['policy', ...words].join('_');
}

function starterRules(identifier: string, title: string): string {
  // A single word might be a keyword, and only plain letters are sure to need no backticks.
  const name = /^[a-z\d]+(_[a-z\d]+)+$/.test(identifier) ? identifier : `\`${identifier}\``;
  return `knowledge base ${name} "${title}"
  about "Say here what these rules decide."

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
}
