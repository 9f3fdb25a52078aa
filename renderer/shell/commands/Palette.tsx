import { Command } from 'cmdk';
import { flushSync } from 'react-dom';
import { menus } from '../../../main/protocol/actions.ts';
import { Dialog } from '../../kit/controls/Dialog.tsx';
import { showDialog } from '../../state/dialog.ts';
import { showFile } from '../../state/navigation.ts';
import { hasText, useProject } from '../../state/project/store.ts';
import './commands.css';
import { isOffered, runAction } from './run-action.ts';
import { keysInWords } from './shortcuts.ts';

const close = () => showDialog(undefined);

/** Closes the palette first, so that the focus and the caret are back in place when the action runs. */
const closing = (action: () => unknown) => () => {
  flushSync(close);
  action();
};

/** Every typed word must be there. Letters scattered through a label would match nearly anything. */
function filter(_: string, search: string, [label = '', group = '']: string[] = []): number {
  const words = search.toLowerCase().split(/\s+/);
  if (!words.every((word) => `${label} ${group}`.toLowerCase().includes(word))) return 0;
  return label.toLowerCase().startsWith(search.toLowerCase()) ? 1 + 1 / label.length : 0.5;
}

export function Palette() {
  const { project, files } = useProject.getState();
  const items = [
    ...menus.flatMap(([menu, groups]) =>
      groups
        .flat()
        .filter((action) => action.id !== 'palette' && isOffered(action, project !== undefined))
        .map((action) => ({
          group: menu,
          label: action.label,
          keys: keysInWords(action),
          run: () => runAction(action.id),
        })),
    ),
    ...files
      .filter((file) => file.kind !== 'draft' && hasText(file))
      .map(({ path }) => ({ group: 'Open', label: path, keys: undefined, run: () => showFile(path) })),
  ];
  return (
    <Dialog title="What do you want to do?" isSearch onCancel={close}>
      <Command className="palette stack" label="Command" filter={filter} loop vimBindings={false}>
        <Command.Input className="control" placeholder="Type an action or a file’s name" data-first />
        <Command.List label="Actions">
          {items.map(({ group, label, keys, run }) => (
            <Command.Item key={group + label} value={group + label} keywords={[label, group]} onSelect={closing(run)}>
              <span className="soft">{group}</span> {label} {keys && <kbd>{keys}</kbd>}
            </Command.Item>
          ))}
        </Command.List>
        <Command.Empty>Nothing has these words in its name.</Command.Empty>
      </Command>
    </Dialog>
  );
}
