import { PanelLeft } from 'lucide-react';
import { runAction } from '../../shell/commands/run-action.ts';
import { useNavigation } from '../../state/navigation.ts';
import { Editor } from './editor/Editor.tsx';
import { AuthoringButtons } from './forms/AddButtons.tsx';
import { Sidebar } from './Sidebar.tsx';

export function RulesView() {
  const file = useNavigation((state) => state.file);
  const filesOpen = useNavigation((state) => state.filesOpen);
  return (
    <div className="rules-view">
      {filesOpen && <Sidebar />}
      <div className="rules-text">
        <div className="toolbar">
          <button
            type="button"
            className="icon-button"
            aria-label="Files and outline"
            aria-pressed={filesOpen}
            title={filesOpen ? 'Hide the files' : 'Show the files'}
            onClick={() => runAction('toggle-files')}
          >
            <PanelLeft />
          </button>
          <h2 title={file}>{file}</h2>
          <AuthoringButtons />
        </div>
        <Editor />
      </div>
    </div>
  );
}
