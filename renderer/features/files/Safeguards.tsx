import { useShallow } from 'zustand/react/shallow';
import { ticked } from '../../../src/util/wording.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Note, type NoteTone } from '../../kit/controls/Note.tsx';
import { download } from '../../state/download.ts';
import { removeBackupCookie } from '../../state/project/browser-backup.ts';
import { discardChanges } from '../../state/project/discard.ts';
import { useSafety } from '../../state/project/safety-store.ts';
import { compareWithDisk, listPaths, saveOne } from '../../state/project/save.ts';
import { hasUnsavedWork, isUnsaved, type OpenFile, useProject } from '../../state/project/store.ts';
import { DiskDialog } from './DiskDialog.tsx';
import './files.css';

function Banner({ buttons, ...note }: { tone: NoteTone; text: string; buttons: Record<string, () => unknown> }) {
  const action = Object.entries(buttons).map(([label, run]) => <Button key={label} label={label} onClick={run} />);
  return <Note {...note} action={action} />;
}

const usePaths = (wanted: (file: OpenFile) => unknown): string[] =>
  useProject(useShallow(({ files }) => files.filter(wanted).map(({ path }) => path)));

const asSentence = (reason: string): string => reason.replace(/\.?$/, '.');

function downloadUnsaved(): void {
  for (const { path, text } of useProject.getState().files.filter(isUnsaved)) download(path, new Blob([text]));
}

function BackupWarning() {
  const { connectionError, backupFailure, unreadable } = useSafety();
  const unsaved = useProject(hasUnsavedWork);
  const reason = connectionError ?? (unsaved ? backupFailure?.reason : undefined);
  if (!reason) {
    if (!unreadable) return null;
    return <Note tone="bad" text={`The project can no longer be read from disk. ${asSentence(unreadable)}`} />;
  }
  if (!unsaved) return <Note tone="bad" text={`${asSentence(reason)} Everything here is saved.`} />;
  const advice = !backupFailure
    ? 'Your unsaved text has been kept, and comes back with the project.'
    : backupFailure.inBrowser
      ? 'Your unsaved text is being kept in this browser only. It comes back with the project, unless this is a private window.'
      : 'Your unsaved text is not being protected, and is lost if this window closes.';
  const text = connectionError ? `${asSentence(reason)} ${advice}` : `${advice} The cause: ${asSentence(reason)}`;
  return <Banner tone="bad" text={text} buttons={{ 'Download a copy': downloadUnsaved }} />;
}

function Recovered() {
  const paths = useSafety((safety) => safety.recovered).map(({ path }) => path);
  if (paths.length === 0) return null;
  return (
    <Banner
      tone="known"
      text={`Hornbook brought back your unsaved changes to ${listPaths(paths)}.`}
      buttons={{
        'Keep them': () => useSafety.setState({ recovered: [] }),
        'Discard them': () => discardChanges(paths),
      }}
    />
  );
}

function OtherPortWarning() {
  const backupsOnOtherPorts = useSafety((safety) => safety.backupsOnOtherPorts);
  const project = useProject((state) => state.project?.id ?? '');
  const [first, ...others] = backupsOnOtherPorts;
  if (!first) return null;
  function forget(window: string): void {
    removeBackupCookie(project, window);
    useSafety.setState({ backupsOnOtherPorts: others });
  }
  return (
    <Banner
      tone="bad"
      text={`This browser holds later unsaved text for this project, which it gives only to the address where it was typed. To get it back, start Hornbook with \`hornbook studio --port ${first.port}\`.`}
      buttons={{ 'Do not remind me': () => forget(first.window) }}
    />
  );
}

/** One file at a time, so that a change to many cannot fill the window. */
function DiskConflicts() {
  const changed = usePaths(({ diskRevision }) => diskRevision);
  const gone = usePaths((file) => file.gone);
  const others = ({ length }: string[]) => (length > 1 ? ` So it is with ${length - 1} more.` : '');
  const [[first], [vanished]] = [changed, gone];
  return (
    <>
      {first && (
        <Banner
          tone="open"
          text={`${ticked(first)} has changed on disk, and that cannot be merged with your unsaved changes.${others(changed)}`}
          buttons={{ Compare: () => compareWithDisk(first) }}
        />
      )}
      {vanished && (
        <Banner
          tone="open"
          text={`${ticked(vanished)} is no longer on disk, or cannot be read there. Your text is still here.${others(gone)}`}
          buttons={{ 'Save it again': () => saveOne(vanished), 'Discard it': () => discardChanges([vanished]) }}
        />
      )}
    </>
  );
}

/** The warnings about unsaved text. They are rendered outside the app, so that a crash in a view cannot hide them. */
export function Safeguards() {
  if (!useProject(({ project }) => project !== undefined)) return null;
  return (
    <>
      <section className="safeguards" aria-label="Your text">
        <BackupWarning />
        <OtherPortWarning />
        <Recovered />
        <DiskConflicts />
      </section>
      <DiskDialog />
    </>
  );
}
