import { Unplug } from 'lucide-react';
import { lazy, Suspense, useEffect } from 'react';
import { ImportDialog } from '../features/files/import-export/ImportDialog.tsx';
import { SettingsDialog } from '../features/settings/SettingsDialog.tsx';
import { useHost } from '../kit/backend/host.ts';
import { Boundary } from '../kit/controls/Boundary.tsx';
import { Button } from '../kit/controls/Button.tsx';
import { ChoiceDialog } from '../kit/controls/choices.tsx';
import { Empty } from '../kit/controls/Empty.tsx';
import { Paragraph } from '../kit/controls/Message.tsx';
import { Notices } from '../kit/controls/notices.tsx';
import { EncodingDialog } from '../kit/files/EncodingDialog.tsx';
import { useDialog } from '../state/dialog.ts';
import { hasUnsavedWork, useProject } from '../state/project/store.ts';
import { Palette } from './commands/Palette.tsx';
import { TopBar } from './TopBar.tsx';
import { NewProjectDialog } from './welcome/NewProjectDialog.tsx';
import { OpenDialog } from './welcome/OpenDialog.tsx';
import { createImportedProject, launch } from './welcome/open-project.ts';
import { Welcome } from './welcome/Welcome.tsx';

// The editor is most of the bundle, and the welcome screen need not wait for it.
const loadingWorkspace = import('./workspace/Workspace.tsx');
const Workspace = lazy(async () => ({ default: (await loadingWorkspace).Workspace }));

function Screen() {
  const start = useHost((host) => host.start);
  const fault = useHost((host) => host.fault);
  const opening = useProject((state) => state.project && state.opening);
  if (opening) return <Workspace key={opening} />;
  if (start) return <Welcome start={start} />;
  if (!fault) return null;
  return (
    <Empty icon={Unplug} title="Hornbook could not start">
      <Paragraph role="alert" text={fault} />
      <Button label="Try again" onClick={launch} />
    </Empty>
  );
}

export function App() {
  const dialog = useDialog((state) => state.dialog);
  const name = useProject(({ project }) => project?.name);
  const unsaved = useProject(hasUnsavedWork);
  useEffect(() => {
    document.title = name ? `${unsaved ? '• ' : ''}${name} – Hornbook` : 'Hornbook';
  }, [name, unsaved]);
  return (
    <div className="app">
      <TopBar />
      <Boundary name="this screen">
        <Suspense>
          <Screen />
        </Suspense>
      </Boundary>
      {(dialog === 'new' || dialog === 'new-from-policy') && (
        <NewProjectDialog fromPolicy={dialog === 'new-from-policy'} />
      )}
      {dialog === 'import' && <ImportDialog onImport={createImportedProject} />}
      {dialog === 'open' && <OpenDialog />}
      {dialog === 'settings' && <SettingsDialog />}
      {dialog === 'palette' && <Palette />}
      <EncodingDialog />
      <ChoiceDialog />
      <Notices />
    </div>
  );
}
