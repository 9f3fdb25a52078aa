import * as Menu from '@radix-ui/react-dropdown-menu';
import { ChevronRight, Menu as MenuIcon } from 'lucide-react';
import { menus } from '../../../main/protocol/actions.ts';
import { useMenuChoice } from '../../kit/controls/ItemMenu.tsx';
import { useProject } from '../../state/project/store.ts';
import './commands.css';
import { isOffered, runAction } from './run-action.ts';
import { keysInWords } from './shortcuts.ts';

/** The desktop app's menu, drawn in the page when the studio runs in a browser. */
export function WindowMenu() {
  const hasProject = useProject(({ project }) => project !== undefined);
  const { choose, runChosen } = useMenuChoice();
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="icon-button" aria-label="Menu" title="Menu">
        <MenuIcon />
      </Menu.Trigger>
      <Menu.Content className="menu" align="start" sideOffset={4} onCloseAutoFocus={runChosen}>
        {menus.map(([name, groups]) => (
          <Menu.Sub key={name}>
            <Menu.SubTrigger>
              {name}
              <ChevronRight />
            </Menu.SubTrigger>
            <Menu.SubContent className="menu" alignOffset={-5}>
              {groups.map((group) => (
                <Menu.Group key={group[0]?.id}>
                  {group.map((action) => (
                    <Menu.Item
                      key={action.id}
                      disabled={!isOffered(action, hasProject)}
                      onSelect={() => choose(() => runAction(action.id))}
                    >
                      {action.label} {keysInWords(action) && <kbd>{keysInWords(action)}</kbd>}
                    </Menu.Item>
                  ))}
                </Menu.Group>
              ))}
            </Menu.SubContent>
          </Menu.Sub>
        ))}
      </Menu.Content>
    </Menu.Root>
  );
}
