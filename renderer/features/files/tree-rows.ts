export interface TreeRow {
  path: string;
  name: string;
  isFolder: boolean;
  /** The top of the project is 1. */
  level: number;
  /** Among the rows of its own folder, from 1. */
  position: number;
  siblings: number;
}

const { compare } = new Intl.Collator(undefined, { numeric: true });

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

/** The visible rows, folders first. Only folders that hold a file are listed. */
export function treeRows(paths: readonly string[], folded: ReadonlySet<string>, prefix = '', level = 1): TreeRow[] {
  const folders = new Map<string, string[]>();
  const files: string[] = [];
  for (const path of paths) {
    const [name = '', ...deeper] = path.slice(prefix.length).split('/');
    if (deeper.length === 0) files.push(name);
    else if (!folders.get(name)?.push(path)) folders.set(name, [path]);
  }
  const names = [...[...folders.keys()].sort(compare), ...files.sort(compare)];
  return names.flatMap((name, at) => {
    const path = prefix + name;
    const row = { path, name, isFolder: at < folders.size, level, position: at + 1, siblings: names.length };
    if (!row.isFolder || folded.has(path)) return row;
    return [row, ...treeRows(folders.get(name) ?? [], folded, `${path}/`, level + 1)];
  });
}

/** The row that a key moves the focus to. The caller expands and collapses folders. */
export function rowAfterKey(rows: readonly TreeRow[], from: TreeRow, key: string): TreeRow | undefined {
  const at = rows.indexOf(from);
  if (key === 'ArrowDown') return rows[at + 1];
  if (key === 'ArrowUp') return rows[at - 1];
  if (key === 'Home') return rows[0];
  if (key === 'End') return rows.at(-1);
  if (key === 'ArrowRight') return from.isFolder ? rows[at + 1] : undefined;
  if (key === 'ArrowLeft') return rows.find(({ path }) => path === folderOf(from.path));
  if ([...key].length !== 1) return undefined;
  const onwards = [...rows.slice(at + 1), ...rows.slice(0, at)];
  return onwards.find(({ name }) => name.toLowerCase().startsWith(key.toLowerCase()));
}
