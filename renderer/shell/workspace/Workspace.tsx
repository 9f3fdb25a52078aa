import { useEffect } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { FileDialogs } from '../../features/files/FileDialogs.tsx';
import { ExportDialog } from '../../features/files/import-export/ExportDialog.tsx';
import { AssistanceDialogs } from '../../features/rules/navigation/UsesDialog.tsx';
import { AuthoringDialogs } from '../../features/rules/RulesDialogs.tsx';
import { TableDialogs } from '../../features/tables/TableDialogs.tsx';
import { TryPanel } from '../../features/try/TryPanel.tsx';
import { useHost } from '../../kit/backend/host.ts';
import { Boundary } from '../../kit/controls/Boundary.tsx';
import { standsAlone, useNavigation } from '../../state/navigation.ts';
import { Details } from './DetailPane.tsx';
import { Views } from './ViewPane.tsx';

/** The height of a pane's bar, which is all that shows of the details when they are folded away. */
const BAR = 38;

export function Workspace() {
  const details = usePanelRef();
  const detailOpen = useNavigation((state) => state.detailOpen);
  const isAlone = useNavigation((state) => standsAlone(state.view));
  const isExporting = useHost(({ dialog }) => dialog === 'export');
  useEffect(() => {
    if (detailOpen) details.current?.expand();
    else details.current?.collapse();
  }, [details, detailOpen]);

  return (
    <main className="workspace" data-alone={isAlone}>
      <Group>
        <Panel minSize={360}>
          <Group orientation="vertical">
            <Panel minSize={140}>
              <Views />
            </Panel>
            <Separator className="separator" aria-label="Resize the explanation" disabled={isAlone} />
            <Panel
              id="details-panel"
              panelRef={details}
              defaultSize="28%"
              minSize={110}
              collapsible
              collapsedSize={BAR}
              onResize={({ inPixels }) => useNavigation.setState({ detailOpen: inPixels > BAR + 1 })}
            >
              <Details />
            </Panel>
          </Group>
        </Panel>
        <Separator className="separator" aria-label="Resize Try" disabled={isAlone} />
        <Panel id="try-panel" defaultSize={372} minSize={320} maxSize="55%" groupResizeBehavior="preserve-pixel-size">
          <Boundary name="the form">
            <TryPanel />
          </Boundary>
        </Panel>
      </Group>
      <Boundary name="this dialog">
        <AssistanceDialogs />
        <AuthoringDialogs />
        {isExporting && <ExportDialog />}
        <FileDialogs />
        <TableDialogs />
      </Boundary>
    </main>
  );
}
