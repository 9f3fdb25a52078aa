import { History } from 'lucide-react';
import { useState } from 'react';
import type { FileVersion } from '../../../main/protocol/files.ts';
import { draftPathOf } from '../../../src/draft/draft-path.ts';
import { ticked } from '../../../src/util/wording.ts';
import { useReply } from '../../kit/backend/use-reply.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Dialog } from '../../kit/controls/Dialog.tsx';
import { Empty } from '../../kit/controls/Empty.tsx';
import { formatTime } from '../../kit/controls/format-time.ts';
import { Radio } from '../../kit/controls/inputs.tsx';
import { notify } from '../../kit/controls/notices.tsx';
import { Refusal } from '../../kit/controls/Refusal.tsx';
import { showFile } from '../../state/navigation.ts';
import { mayDiscard } from '../../state/project/discard.ts';
import { fileAt, updateFile, useProject } from '../../state/project/store.ts';
import { Comparison } from './Comparison.tsx';
import { closeFileDialog } from './store.ts';

const ORIGINS: Record<FileVersion['origin'], string> = {
  saved: 'Saved in Hornbook',
  found: 'On disk before a save',
  unsaved: 'Never saved',
};

export function HistoryDialog({ project, path }: { project: string; path: string }) {
  const list = useReply('listVersions', { project, path });
  // A draft is not in the file tree, so its discarded versions are listed with its policy's.
  const draft = draftPathOf(path);
  const ofDraft = useReply('listVersions', fileAt(draft) && { project, path: draft })?.reply ?? [];
  const [picked, setPicked] = useState<FileVersion>();
  const versions = [...(list?.reply ?? []), ...ofDraft].sort((a, b) => b.at - a.at);
  // The latest save is usually what the editor already holds.
  const version = picked ?? versions[versions[0]?.origin === 'saved' ? 1 : 0] ?? versions[0];
  const target = version && ofDraft.includes(version) ? draft : path;
  const current = useProject(({ files }) => files.find((file) => file.path === target)?.text ?? '');
  const read = useReply('readVersion', version && { project, id: version.id });
  const text = read?.reply?.text;

  async function restore(): Promise<void> {
    if (!version || text === undefined || !(await mayDiscard([target]))) return;
    updateFile(target, { text });
    closeFileDialog();
    if (target === path) showFile(path);
    const advice = target === path ? 'Save to keep it, or Undo.' : 'Save to keep it.';
    notify('files', 'good', `${ticked(target)} is as it was on ${formatTime(version.at)}. ${advice}`);
  }

  return (
    <Dialog title={`Earlier saves of ${path}`} onCancel={closeFileDialog}>
      {version && (
        <div className="versions">
          <div role="radiogroup" aria-label="Versions">
            {versions.map((each) => (
              <Radio
                key={each.id}
                name="version"
                label={formatTime(each.at)}
                detail={ofDraft.includes(each) ? 'Its draft, never saved' : ORIGINS[each.origin]}
                checked={each === version}
                onChange={() => setPicked(each)}
              />
            ))}
          </div>
          <Comparison
            key={version.id}
            left={{ title: 'In the editor', text: current }}
            right={{ title: formatTime(version.at), text: text ?? current }}
            isPending={text === undefined}
          />
        </div>
      )}
      {list?.reply && !version && (
        <Empty icon={History} title="No earlier saves yet">
          <p>Each time you save this file, Hornbook keeps that version here, and the one that it replaced.</p>
        </Empty>
      )}
      <Refusal reason={list?.fault ?? read?.fault} />
      <footer>
        <Button label="Close" onClick={closeFileDialog} />
        <Button primary label="Restore this version" disabled={(text ?? current) === current} onClick={restore} />
      </footer>
    </Dialog>
  );
}
