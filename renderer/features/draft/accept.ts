import { accept, neededBy } from '../../../src/draft/actions/accept-reject.ts';
import { declares } from '../../../src/draft/draft-statements.ts';
import { isOutdatedInProject, type Review, type ReviewEntry } from '../../../src/draft/review/review.ts';
import { tallyOf } from '../../../src/draft/review/summary.ts';
import { counted, listed } from '../../../src/util/wording.ts';
import { choose } from '../../kit/controls/choices.tsx';
import { confirmed } from '../../kit/controls/confirm.ts';
import { currentDraftContext, reviewDraft } from './current-draft.ts';
import { decide, editEntry, isOpen } from './decisions.ts';
import { typeOver, useDraft } from './store.ts';

const titles = (entries: readonly ReviewEntry[]): string =>
  entries.length > 12 ? counted(entries.length, 'statement') : listed(entries.map(({ title }) => `“${title}”`));

function withDependencies(chosen: readonly ReviewEntry[], { entries }: Review): ReviewEntry[] {
  const needed = new Set(neededBy(chosen, entries, currentDraftContext().sources));
  return entries.filter((entry) => chosen.includes(entry) || needed.has(entry));
}

/** Asks whether to keep open edits of these entries. Resolves to the review to go on with, or undefined on Cancel. */
async function resolveOpenEdits(entries: readonly ReviewEntry[], review: Review): Promise<Review | undefined> {
  const { edits } = useDraft.getState();
  const edited = entries.filter(({ id, text }) => (edits[id] ?? text) !== text);
  const choice =
    edited.length === 0
      ? 'discard'
      : await choose({
          title: 'Keep your edits first?',
          message: `What you typed over ${titles(edited)} has not been kept and checked yet.`,
          options: [
            { value: 'discard', label: 'Discard my edits', style: 'danger' },
            { value: 'keep', label: 'Keep my edits', style: 'primary' },
          ],
        });
  if (!choice) return undefined;
  if (choice === 'keep') for (const entry of edited) await editEntry(entry, edits[entry.id] ?? '');
  for (const entry of entries) typeOver(entry, undefined);
  return choice === 'keep' ? reviewDraft(currentDraftContext()) : review;
}

/** The declarations that the entry needs are accepted with it. The user is asked about any other rule that it needs. */
export async function acceptEntry(seen: ReviewEntry): Promise<void> {
  const shown = useDraft.getState().shown?.review;
  const review = shown && (await resolveOpenEdits(withDependencies([seen], shown), shown));
  const entry = review?.entries.find(({ id, text }) => id === seen.id && text === seen.text);
  if (!review || !entry) return;
  const all = withDependencies([entry], review);
  const failing = all.filter((each) => each.failing);
  if (failing.length > 0) throw new Error(`“${entry.title}” relies on ${titles(failing)}, which must be mended first.`);
  const others = all.filter((each) => each !== entry && (!declares(each.kind) || each.replaces));
  const message = `“${entry.title}” cannot work without ${titles(others)}.`;
  if (others.length > 0 && !(await confirmed('Accept these together?', message, 'Accept together', 'primary'))) return;
  await decide(`accepting “${entry.title}”`, (context) => accept(context, all));
}

/** The open proposals that fail, or rely on one that does. */
function blockedEntries(open: readonly ReviewEntry[], review: Review): ReviewEntry[] {
  const blocked = new Set(open.filter(({ failing }) => failing));
  for (let size = -1; size < blocked.size; ) {
    size = blocked.size;
    const rest = open.filter((entry) => !blocked.has(entry));
    if (size > 0 && withDependencies(rest, review).length > rest.length)
      for (const entry of rest)
        if (withDependencies([entry], review).some((other) => blocked.has(other))) blocked.add(entry);
  }
  return [...blocked];
}

function reasonsToConfirm(
  acceptable: readonly ReviewEntry[],
  blocked: readonly ReviewEntry[],
  review: Review,
): string[] {
  const outdated = [
    ...review.entries.filter(isOutdatedInProject),
    ...blocked.filter((entry) => entry.replacesOutdated),
  ];
  const unsettled = review.clauses.filter(({ status }) => status !== 'has-rules' && status !== 'needs-none').length;
  const { disputed } = tallyOf(review);
  const warned = acceptable.filter(({ problems }) => problems.length > 0).length;
  const replacing = acceptable.filter(({ replaces, removes }) => replaces || removes).length;
  return [
    outdated.length > 0 &&
      `${titles(outdated)} ${outdated.length > 1 ? 'are' : 'is'} outdated, and would go on deciding`,
    warned > 0 && `${counted(warned, 'proposal')} ${warned > 1 ? 'have warnings' : 'has a warning'}`,
    replacing > 0 && `${counted(replacing, 'statement')} of the project would be replaced or taken out`,
    blocked.length > 0 && `${titles(blocked)} would be left out, for failing or relying on one that does`,
    unsettled > 0 && `${counted(unsettled, 'clause')} ${unsettled > 1 ? 'are' : 'is'} not settled`,
    disputed > 0 && `${counted(disputed, 'example case')} ${disputed > 1 ? 'disagree' : 'disagrees'}`,
    review.projectErrors.length > 0 && 'the rest of the project would have errors',
  ].filter((reason) => typeof reason === 'string');
}

export async function acceptAll(): Promise<void> {
  const shown = useDraft.getState().shown?.review;
  const review = shown && (await resolveOpenEdits(shown.entries.filter(isOpen), shown));
  if (!review) return;
  const open = review.entries.filter(isOpen);
  const blocked = blockedEntries(open, review);
  const acceptable = open.filter((entry) => !blocked.includes(entry));
  if (acceptable.length === 0) throw new Error('Every open proposal fails, or relies on one that does.');
  const reasons = reasonsToConfirm(acceptable, blocked, review);
  const message = `${listed(reasons)}. Unless you have looked at that, the rules may decide otherwise than the policy.`;
  if (reasons.length > 0 && !(await confirmed('Accept all of it?', message, 'Accept anyway', 'primary'))) return;
  await decide(`accepting ${counted(acceptable.length, 'proposal')}`, (context) => accept(context, acceptable));
}
