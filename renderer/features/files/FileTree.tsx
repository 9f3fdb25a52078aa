import { Ellipsis, Plus } from 'lucide-react';
import { type DragEvent, type KeyboardEvent, type SyntheticEvent, useEffect, useMemo, useRef, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { isAtOrIn } from '../../../main/protocol/files.ts';
import { ItemMenu, type MenuItem } from '../../kit/controls/ItemMenu.tsx';
import { attempt, notify } from '../../kit/controls/notices.tsx';
import { focusEditor } from '../../state/editor/active-editor.ts';
import { showFile, showView, useNavigation } from '../../state/navigation.ts';
import { compareWithDisk } from '../../state/project/save.ts';
import { fileAt, hasText, isUnsaved, useProject } from '../../state/project/store.ts';
import { deletePath, renamePath } from './file-operations.ts';
import { showFileDialog, useFiles } from './store.ts';
import { TreeItem } from './TreeItem.tsx';
import { folderOf, rowAfterKey, type TreeRow, treeRows } from './tree-rows.ts';

/** A type other than plain text, so that a row dropped on the editor is not typed into it. */
const DRAG_TYPE = 'application/x-hornbook-path';

const setFocused = (focused: string | undefined): void => useFiles.setState({ focused });

function toggle(folder: string): void {
  const folded = new Set(useFiles.getState().folded);
  if (!folded.delete(folder)) folded.add(folder);
  useFiles.setState({ folded });
}

/** Opens a file or toggles a folder. Returns whether the editor shows the file. */
function open({ path, isFolder }: TreeRow): boolean {
  const file = fileAt(path);
  if (isFolder || !file) toggle(path);
  else if (file.fault) notify('files', 'bad', `Hornbook cannot show ${file.fault}.`);
  else if (!hasText(file)) showView('cases');
  else showFile(path);
  return file !== undefined && hasText(file);
}

const folderAt = (row: TreeRow | undefined): string => (row?.isFolder ? row.path : folderOf(row?.path ?? ''));

function itemsFor(path: string): (MenuItem | false)[] {
  const file = fileAt(path);
  return [
    { label: 'Rename or move…', keys: 'F2', run: () => showFileDialog({ name: 'rename', path }) },
    { label: 'Delete…', keys: 'Delete', run: () => deletePath(path) },
    !!file && isUnsaved(file) && !file.gone && { label: 'Compare with the disk…', run: () => compareWithDisk(path) },
    !!file &&
      hasText(file) && { label: 'Restore an earlier save…', run: () => showFileDialog({ name: 'history', path }) },
  ];
}

const additionsTo = (folder: string): MenuItem[] => [
  ...(['rules', 'policy', 'cases'] as const).map((kind) => ({
    label: `New ${kind} file…`,
    run: () => showFileDialog({ name: 'new', kind, folder }),
  })),
  { label: 'Restore a deleted file…', run: () => showFileDialog({ name: 'deleted' }) },
];

export function FileTree() {
  const paths = useProject(
    useShallow(({ files }) => files.flatMap(({ path, kind }) => (kind === 'draft' ? [] : path))),
  );
  const folded = useFiles((state) => state.folded);
  const shown = useNavigation((state) => state.file);
  const rows = useMemo(() => treeRows(paths, folded), [paths, folded]);
  const focused = useFiles((state) => state.focused);
  const [isMenuOpen, setMenuOpen] = useState(false);
  const tree = useRef<HTMLDivElement>(null);
  const hadFocus = useRef(false);

  const rowAt = (path: string | undefined) => rows.find((row) => row.path === path);
  const active = rowAt(focused) ?? rowAt(shown) ?? rows[0];
  const elementOf = (path: string | undefined) =>
    tree.current?.querySelector<HTMLElement>(`[data-path="${CSS.escape(path ?? '')}"]`);
  const rowOf = ({ target }: SyntheticEvent) =>
    rowAt((target as HTMLElement).closest<HTMLElement>('[data-path]')?.dataset.path);

  useEffect(() => {
    setFocused(shown);
    const hiding = [...useFiles.getState().folded].filter((folder) => isAtOrIn(shown ?? '', folder));
    hiding.forEach(toggle);
    requestAnimationFrame(() =>
      tree.current?.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: 'nearest' }),
    );
  }, [shown]);

  // A renamed or deleted row is removed from the page and loses the focus, which then goes to the active row.
  const isDialogOpen = useFiles((state) => state.dialog !== undefined);
  useEffect(() => {
    if (hadFocus.current && !isDialogOpen && document.activeElement === document.body) elementOf(active?.path)?.focus();
  });

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    const row = rowOf(event);
    const isDelete = key === 'Delete' || (key === 'Backspace' && event.metaKey);
    if (!row || (!isDelete && (event.ctrlKey || event.metaKey || event.altKey))) return;
    if (isDelete) void attempt(() => deletePath(row.path));
    else if (key === 'F2') showFileDialog({ name: 'rename', path: row.path });
    else if (key === 'F10' && event.shiftKey) setMenuOpen(true);
    else if (key === ' ') open(row);
    else if (key === 'Enter') void (open(row) && focusEditor());
    else if (row.isFolder && key === (folded.has(row.path) ? 'ArrowRight' : 'ArrowLeft')) toggle(row.path);
    else {
      const next = rowAfterKey(rows, row, key);
      if (!next) return;
      elementOf(next.path)?.focus();
    }
    event.preventDefault();
  }

  function onDrop(event: DragEvent): void {
    const from = rowAt(event.dataTransfer.getData(DRAG_TYPE));
    const folder = folderAt(rowOf(event));
    if (!from || isAtOrIn(folder, from.path)) return;
    void attempt(() => renamePath(from.path, folder ? `${folder}/${from.name}` : from.name));
  }

  return (
    <section className="file-tree column" aria-label="Files">
      <header className="row">
        <h2 className="soft small">Files</h2>
        <ItemMenu label="Add a file" icon={<Plus />} items={() => additionsTo(folderAt(active))} />
        <ItemMenu
          label="Actions for the chosen file"
          icon={<Ellipsis />}
          heading={active?.path ?? ''}
          items={() => (active ? itemsFor(active.path) : [])}
          open={isMenuOpen}
          onOpenChange={setMenuOpen}
          refocus={() => document.activeElement === document.body && elementOf(active?.path)?.focus()}
        />
      </header>
      <div
        ref={tree}
        role="tree"
        aria-label="Files"
        onKeyDown={onKeyDown}
        onFocus={(event) => {
          hadFocus.current = true;
          setFocused(rowOf(event)?.path);
        }}
        onBlur={({ target, relatedTarget }) => {
          if (target.isConnected && !relatedTarget?.closest('dialog, [role="menu"]')) hadFocus.current = false;
        }}
        onClick={(event) => {
          const row = rowOf(event);
          if (row) open(row);
        }}
        onContextMenu={(event) => {
          event.preventDefault();
          setFocused(rowOf(event)?.path);
          setMenuOpen(true);
        }}
        onDragStart={(event) => event.dataTransfer.setData(DRAG_TYPE, rowOf(event)?.path ?? '')}
        onDragOver={(event) => event.dataTransfer.types.includes(DRAG_TYPE) && event.preventDefault()}
        onDrop={onDrop}
      >
        {rows.map((row) => (
          <TreeItem
            key={row.path}
            row={row}
            isFolded={row.isFolder && folded.has(row.path)}
            isShown={row.path === shown}
            isActive={row === active}
          />
        ))}
      </div>
    </section>
  );
}
