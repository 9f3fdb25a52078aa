import { Check, ChevronRight, Download, Monitor, Moon, Save, Search, Settings, Sun } from 'lucide-react';
import { exportRules } from '../features/files/import-export/start-export.ts';
import { useHost } from '../kit/backend/host.ts';
import { Button } from '../kit/controls/Button.tsx';
import { type Segment, Segments } from '../kit/controls/Segments.tsx';
import { chooseTheme, type Theme, useTheme } from '../kit/theme/theme.ts';
import { showDialog } from '../state/dialog.ts';
import { saveAll } from '../state/project/save.ts';
import { hasUnsavedWork, useProject } from '../state/project/store.ts';
import { WindowMenu } from './commands/WindowMenu.tsx';
import mark from './mark.svg';
import { closeProject } from './welcome/open-project.ts';
import './shell.css';

const THEMES: Segment<Theme>[] = [
  { value: 'system', label: 'Follow the system', icon: <Monitor />, quiet: true },
  { value: 'light', label: 'Light', icon: <Sun />, quiet: true },
  { value: 'dark', label: 'Dark', icon: <Moon />, quiet: true },
];

export function TopBar() {
  const project = useProject((state) => state.project);
  const unsaved = useProject(hasUnsavedWork);
  const saving = useProject((state) => state.saving);
  const theme = useTheme((state) => state.theme);
  const isBrowser = useHost(({ start }) => start?.host === 'browser');
  const brand = (
    <>
      <img src={mark} width={26} height={26} alt="" />
      Hornbook
    </>
  );
  return (
    <header className="top-bar row">
      {isBrowser && <WindowMenu />}
      {project ? (
        <>
          <button type="button" className="brand row hoverable" title="Close this project" onClick={closeProject}>
            {brand}
            <span className="spoken">: close this project</span>
          </button>
          <ChevronRight className="soft" />
          <h1 className="truncated" title={project.location}>
            {project.name}
          </h1>
          <span className="status" role="status" aria-label="Saving" data-tone={unsaved ? 'open' : 'plain'}>
            {unsaved ? <span className="unsaved-dot" /> : <Check />}
            {saving ? 'Saving…' : unsaved ? 'Unsaved changes' : 'Saved'}
          </span>
        </>
      ) : (
        <span className="brand row">{brand}</span>
      )}
      <div className="top-actions row">
        <Button
          icon={Search}
          label="Actions"
          title="Find any action or file (Ctrl+K)"
          onClick={() => showDialog('palette')}
        />
        <Segments label="Theme" segments={THEMES} chosen={theme} onChoose={chooseTheme} />
        <Button icon={Settings} label="Settings" title="Choose a model" onClick={() => showDialog('settings')} />
        {project && (
          <>
            <Button icon={Save} label="Save" disabled={!unsaved} title="Save all changed files" onClick={saveAll} />
            <Button
              primary
              icon={Download}
              label="Export"
              title="Export the rules for a service, an auditor or another engine"
              onClick={exportRules}
            />
          </>
        )}
      </div>
    </header>
  );
}
