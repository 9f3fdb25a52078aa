import { Boundary } from '../../kit/controls/Boundary.tsx';
import { FileTree } from '../files/FileTree.tsx';
import { Outline } from './navigation/Outline.tsx';

export function Sidebar() {
  return (
    <aside className="sidebar" aria-label="Project">
      <Boundary name="the files">
        <FileTree />
      </Boundary>
      <Boundary name="the outline">
        <Outline />
      </Boundary>
    </aside>
  );
}
