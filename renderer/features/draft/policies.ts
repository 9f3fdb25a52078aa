import { policyPathFor, shortenedPolicyPath } from '../../../src/draft/draft-path.ts';
import { ticked } from '../../../src/util/wording.ts';
import { choose } from '../../kit/controls/choices.tsx';
import { readPolicyFile } from '../../kit/files/read-policy-file.ts';
import { createFile } from '../../state/project/create-file.ts';
import { fileAt, projectGuard } from '../../state/project/store.ts';
import { currentPolicy } from './current-draft.ts';
import { draftHistory } from './decisions.ts';
import { pickPolicy, useDraft } from './store.ts';

async function add(wanted: string, text: string): Promise<void> {
  let path = wanted;
  for (let number = 2; fileAt(path); number++) path = wanted.replace(/\.\w+$/, ` ${number}$&`);
  pickPolicy((await createFile(path, text)).path);
}

export const addPastedPolicy = (text: string): Promise<void> => add('policy.md', `${text.trim()}\n`);

/** The text is applied as an edit, so that it can be undone and the draft is updated as for any other edit. */
function replace(path: string, text: string): void {
  // The typed text, the selection and any running request belong to the current policy's draft.
  if (path !== currentPolicy()) pickPolicy(path);
  draftHistory.apply([{ path, text }], `loading a new version of ${path}`);
  useDraft.setState({ dialog: undefined, policy: path });
}

async function read(file: File) {
  const isSameProject = projectGuard();
  const policy = await readPolicyFile(file);
  if (!isSameProject()) throw new Error('The project was closed.');
  return policy;
}

export async function addPolicyFile(file: File): Promise<void> {
  const { text, notes } = await read(file);
  const whole = policyPathFor(file.name);
  const path = fileAt(whole) ? whole : shortenedPolicyPath(whole);
  const choice = fileAt(path)
    ? await choose({
        title: 'Is this a new version?',
        message: `The project already has ${ticked(path)}.`,
        options: [
          { value: 'add', label: 'Keep both' },
          { value: 'replace', label: 'Use it as the new version', style: 'primary' },
        ],
      })
    : 'add';
  if (choice === 'add') await add(path, text);
  if (choice === 'replace') replace(path, text);
  if (choice) useDraft.setState({ readingNotes: notes });
}

export async function loadNewVersion(path: string, file: File): Promise<void> {
  const { text, notes } = await read(file);
  const isSame = fileAt(path)?.text === text;
  replace(path, text);
  useDraft.setState({ readingNotes: notes });
  const lines = [`${ticked(file.name)} has the same text as ${ticked(path)}.`];
  if (isSame) useDraft.setState({ outcome: { tone: 'known', lines } });
}
