import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { DeletedEntry } from '../../../main/protocol/files.ts';
import { ticked } from '../../../src/util/wording.ts';
import { call } from '../../kit/backend/call.ts';
import { useReply } from '../../kit/backend/use-reply.ts';
import { Button, IconButton } from '../../kit/controls/Button.tsx';
import { choose } from '../../kit/controls/choices.tsx';
import { Dialog } from '../../kit/controls/Dialog.tsx';
import { Empty } from '../../kit/controls/Empty.tsx';
import { formatTime } from '../../kit/controls/format-time.ts';
import { Refusal } from '../../kit/controls/Refusal.tsx';
import { useAttempt } from '../../kit/controls/use-attempt.ts';
import { restoreDeleted } from './file-operations.ts';
import { closeFileDialog } from './store.ts';

export function DeletedDialog({ project }: { project: string }) {
  const list = useReply('listDeleted', { project });
  const [forgotten, setForgotten] = useState<string[]>([]);
  const { busy, refusal, attempt } = useAttempt();
  const deleted = list?.reply?.filter(({ id }) => !forgotten.includes(id));

  async function forget({ id, path }: DeletedEntry): Promise<void> {
    const choice = await choose({
      title: 'Delete it for good?',
      message: `This copy of ${ticked(path)} can then not be restored.`,
      options: [{ value: 'forget', label: 'Delete for good', style: 'danger' }],
    });
    if (!choice) return;
    await call('forgetDeleted', { project, id });
    setForgotten((ids) => [...ids, id]);
  }

  return (
    <Dialog title="Deleted files" onCancel={closeFileDialog}>
      {deleted?.length === 0 && (
        <Empty
          icon={Trash2}
          title="There are no deleted files"
          text="A file that you delete from this project waits here until you restore it."
        />
      )}
      <ul className="deleted-files">
        {deleted?.map((each) => (
          <li key={each.id} className="row">
            <div className="deleted-name">
              {each.path}
              <div className="soft">{each.fault ?? `Deleted ${formatTime(each.at)}`}</div>
            </div>
            <Button
              label="Restore"
              aria-label={`Restore ${each.path}`}
              disabled={each.fault !== undefined}
              onClick={() => busy || attempt(() => restoreDeleted(each.id).then(closeFileDialog))}
            />
            <IconButton
              icon={Trash2}
              label={`Delete ${each.path} for good`}
              title="Delete for good"
              onClick={() => busy || attempt(() => forget(each))}
            />
          </li>
        ))}
      </ul>
      <Refusal reason={refusal ?? list?.fault} />
      <footer>
        <Button label="Close" onClick={closeFileDialog} />
      </footer>
    </Dialog>
  );
}
