/** Names the earlier saves of a project, and picks the one to compare with. */
import type { ProjectSave } from '../../../../main/protocol/analysis.ts';
import { firstFew } from '../../../../src/util/wording.ts';
import { formatTime } from '../../../kit/controls/format-time.ts';

/** Changes with no longer pause between them are one piece of work. */
const PAUSE_MS = 4 * 3_600_000;

export const nameOfSave = ({ origin, at }: ProjectSave): string => `the rules as ${origin} on ${formatTime(at)}`;

export const saveInList = ({ origin, at, changed }: ProjectSave): string =>
  `${formatTime(at)}, as ${origin}${changed.length > 0 ? `: ${firstFew(changed, 2)}` : ''}`;

/**
 * How the rules stood before the latest piece of work. Saving does not move it, and nor does closing the studio. `saves`
 * has the latest first, and `unsavedAt` is the present time if there are unsaved changes.
 */
export function startOfWork(saves: readonly ProjectSave[], unsavedAt: number | undefined): ProjectSave | undefined {
  const start = saves.find(({ at, origin }, rank) => {
    const next = rank === 0 ? unsavedAt : saves[rank - 1]?.at;
    // What was found on opening was changed elsewhere, so it is no part of the work that follows.
    return next !== undefined && (origin === 'opened' || next - at > PAUSE_MS);
  });
  return start ?? saves.at(-1);
}
