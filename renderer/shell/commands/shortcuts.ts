import { actions, type MenuAction } from '../../../main/protocol/actions.ts';
import { isDesktop, isMac } from '../../kit/backend/host.ts';

/** Shortcuts that people know from other editors. */
const ALTERNATIVE_KEYS: [keys: string, id: MenuAction['id']][] = [
  ['CmdOrCtrl+Shift+P', 'palette'],
  ['CmdOrCtrl+P', 'palette'],
  ['CmdOrCtrl+Y', 'redo'],
];

/** On a layout without Latin letters, or with digits under Shift, a key is known only by its position. */
function isPressed(keys: string, event: KeyboardEvent): boolean {
  const parts = keys.split('+');
  const key = parts.at(-1)?.toLowerCase();
  const pressed = /^[a-z]$/i.test(event.key) ? [event.key] : [event.key, event.code.replace(/^(Key|Digit)/, '')];
  return (
    pressed.some((name) => name.toLowerCase() === key) &&
    parts.some((part) => part.endsWith('Ctrl')) === (isMac() ? event.metaKey : event.ctrlKey) &&
    parts.includes('Shift') === event.shiftKey &&
    parts.includes('Alt') === event.altKey
  );
}

const keysOf = ({ keys, desktopKeys }: MenuAction): string | undefined =>
  desktopKeys && !isDesktop() ? undefined : keys;

export function actionFor(event: KeyboardEvent): MenuAction | undefined {
  const [, also] = ALTERNATIVE_KEYS.find(([keys]) => isPressed(keys, event)) ?? [];
  return actions.find((action) => action.id === also || isPressed(keysOf(action) ?? 'none', event));
}

export const keysInWords = (action: MenuAction): string | undefined =>
  keysOf(action)?.replace('CmdOrCtrl', isMac() ? 'Cmd' : 'Ctrl');
