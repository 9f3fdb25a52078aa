import { useEffect, useLayoutEffect } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { SuggestLinks } from '../../features/analysis/suggest/SuggestLinks.tsx';
import { SaveCaseDialog } from '../../features/cases/SaveCaseDialog.tsx';
import { FileDialogs } from '../../features/files/FileDialogs.tsx';
import { ExportDialog } from '../../features/files/import-export/ExportDialog.tsx';
import { RulesDialogs } from '../../features/rules/RulesDialogs.tsx';
import { TableDialogs } from '../../features/tables/TableDialogs.tsx';
import { TryPanel } from '../../features/try/TryPanel.tsx';
import { Boundary } from '../../kit/controls/Boundary.tsx';
import { useDialog } from '../../state/dialog.ts';
import { useNavigation } from '../../state/navigation.ts';
import { DetailPane } from './DetailPane.tsx';
import { ViewPane } from './ViewPane.tsx';
import { VIEWS } from './views.tsx';

/** The height of a pane's bar, which is all that shows of the details when they are folded away. */
const BAR = 38;

/** The details' share of the height, in percent. */
const SHARES = { usual: 28, tall: 64 };

const isTall = (share: number): boolean => share > 50;

export function Workspace() {
  const details = usePanelRef();
  const detailOpen = useNavigation((state) => state.detailOpen);
  const detailTall = useNavigation((state) => state.detailTall);
  const panesCovered = useNavigation((state) => VIEWS[state.view].coversPanes ?? false);
  const isExporting = useDialog(({ dialog }) => dialog === 'export');
  useLayoutEffect(() => useNavigation.setState({ panesCovered }), [panesCovered]);
  useEffect(() => {
    const panel = details.current;
    if (!detailOpen) return panel?.collapse();
    panel?.expand();
    if (panel && isTall(panel.getSize().asPercentage) !== detailTall)
      panel.resize(`${detailTall ? SHARES.tall : SHARES.usual}%`);
  }, [details, detailOpen, detailTall]);

  return (
    <main className="workspace" data-covered={panesCovered}>
      <Group>
        <Panel minSize={360}>
          <Group orientation="vertical">
            <Panel minSize={140}>
              <ViewPane />
            </Panel>
            <Separator className="separator" aria-label="Resize the explanation" disabled={panesCovered} />
            <Panel
              id="details-panel"
              panelRef={details}
              defaultSize={`${SHARES.usual}%`}
              minSize={110}
              collapsible
              collapsedSize={BAR}
              onResize={({ inPixels, asPercentage }) =>
                useNavigation.setState(
                  inPixels > BAR + 1 ? { detailOpen: true, detailTall: isTall(asPercentage) } : { detailOpen: false },
                )
              }
            >
              <DetailPane />
            </Panel>
          </Group>
        </Panel>
        <Separator className="separator" aria-label="Resize Try" disabled={panesCovered} />
        <Panel id="try-panel" defaultSize={372} minSize={320} maxSize="55%" groupResizeBehavior="preserve-pixel-size">
          <Boundary name="the form">
            <TryPanel offers={<SuggestLinks />} />
          </Boundary>
        </Panel>
      </Group>
      <Boundary name="this dialog">
        <RulesDialogs />
        {isExporting && <ExportDialog />}
        <FileDialogs />
        <TableDialogs />
        <SaveCaseDialog />
      </Boundary>
    </main>
  );
}
