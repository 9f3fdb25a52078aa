import { Outline } from '../assistance/Outline.tsx';
import { Boundary } from '../design/Boundary.tsx';
import { FileTree } from '../files/FileTree.tsx';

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
