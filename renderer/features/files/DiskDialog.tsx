import { ticked } from '../../../src/util/wording.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Dialog } from '../../kit/controls/Dialog.tsx';
import { Paragraph } from '../../kit/controls/Message.tsx';
import { useSafety } from '../../state/project/safety-store.ts';
import { useProject } from '../../state/project/store.ts';
import { Comparison } from './Comparison.tsx';

/** A file's unsaved text beside its version on disk. */
export function DiskDialog() {
  const comparing = useSafety((safety) => safety.comparing);
  const file = useProject(({ files }) => comparing && files.find(({ path }) => path === comparing.path));
  if (!comparing || !file) return null;
  const { path, settle } = comparing;
  const isChanged = file.diskRevision !== undefined;
  const cause = isChanged ? 'was changed outside this window while you had unsaved changes.' : 'has unsaved changes.';
  const reassurance =
    file.kind === 'draft'
      ? 'If you load the version on disk, yours stays under “Restore an earlier save” of its policy.'
      : 'The version that you give up stays under “Restore an earlier save”.';
  return (
    <Dialog
      key={path}
      title={isChanged ? 'This file has changed on disk' : 'Your unsaved changes'}
      onCancel={() => settle(undefined)}
    >
      <Paragraph text={`${ticked(path)} ${cause} ${reassurance}`} />
      <Comparison left={{ title: 'On disk', text: file.savedText }} right={{ title: 'Yours', text: file.text }} />
      <footer>
        <Button label="Cancel" data-first onClick={() => settle(undefined)} />
        <Button label="Load the version on disk" onClick={() => settle('load')} />
        <Button danger label="Overwrite with mine" onClick={() => settle('overwrite')} />
      </footer>
    </Dialog>
  );
}
