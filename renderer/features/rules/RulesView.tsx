import { PanelLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Boundary } from '../../kit/controls/Boundary.tsx';
import { IconButton } from '../../kit/controls/Button.tsx';
import { useNavigation } from '../../state/navigation.ts';
import { rulesActions } from './actions.ts';
import { Editor } from './editor/Editor.tsx';
import { AddButtons } from './forms/AddButtons.tsx';
import { Outline } from './navigation/Outline.tsx';
import './rules.css';

export function RulesView({ fileTree }: { fileTree: ReactNode }) {
  const file = useNavigation((state) => state.file);
  const filesOpen = useNavigation((state) => state.filesOpen);
  return (
    <div className="rules-view">
      {filesOpen && (
        <aside className="sidebar column" aria-label="Project">
          <Boundary name="the files">{fileTree}</Boundary>
          <Boundary name="the outline">
            <Outline />
          </Boundary>
        </aside>
      )}
      <div className="rules-text">
        <div className="toolbar">
          <IconButton
            icon={PanelLeft}
            label="Files and outline"
            aria-pressed={filesOpen}
            title={filesOpen ? 'Hide the files' : 'Show the files'}
            onClick={rulesActions['toggle-files']}
          />
          <h2 className="truncated" title={file}>
            {file}
          </h2>
          <AddButtons />
        </div>
        <Editor />
      </div>
    </div>
  );
}
