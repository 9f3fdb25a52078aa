import * as Menu from '@radix-ui/react-dropdown-menu';
import { ChevronDown, X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { IconButton } from '../../kit/controls/Button.tsx';
import { Segments } from '../../kit/controls/Segments.tsx';
import { useNavigation } from '../../state/navigation.ts';
import { exportGraph } from './export-picture.ts';
import type { SearchMatch } from './model/search.ts';
import { NodeSearch } from './NodeSearch.tsx';
import { endFocus, focusOn, show, useGraph } from './store.ts';

const MODES = [
  { value: 'try', label: 'All rules', quiet: true },
  { value: 'decision', label: 'This decision' },
  { value: 'coverage', label: 'Coverage' },
] as const;

const DIRECTIONS = [
  { value: 'depends', label: 'Depends on' },
  { value: 'affects', label: 'Affects' },
] as const;

export function GraphBar() {
  const mode = useNavigation((state) => state.graphMode);
  const focus = useGraph(({ drawing }) => drawing?.focus);
  // The choice shows at once, while its drawing is still being made.
  const direction = useGraph(({ view }) => view.focus?.direction);
  const wantsSearch = useGraph((state) => state.wantsSearch);
  const search = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!wantsSearch) return;
    search.current?.focus();
    useGraph.setState({ wantsSearch: false });
  }, [wantsSearch]);
  const focusOnMatch = ({ id, kind }: SearchMatch) =>
    focusOn(id, kind === 'input' ? 'affects' : kind === 'output' ? 'depends' : (focus?.direction ?? 'depends'));

  return (
    <div className="graph-bar row wraps small">
      <NodeSearch ref={search} label="Search the graph" onChoose={({ id }) => show({ reveal: id })} />
      <NodeSearch label="Focus on a variable" namesOnly chosen={focus?.label} onChoose={focusOnMatch} />
      {focus && (
        <>
          <Segments
            label="Show what it"
            segments={DIRECTIONS}
            chosen={direction ?? focus.direction}
            onChoose={(direction) => show({ focus: { on: focus.on, direction } }, { takesKeyboard: false })}
          />
          <IconButton icon={X} label="Show everything" title="Show everything (Esc)" onClick={endFocus} />
        </>
      )}
      <div className="toolbar-end">
        <Menu.Root modal={false}>
          <Menu.Trigger className="graph-menu row">
            Picture
            <ChevronDown />
          </Menu.Trigger>
          <Menu.Content className="menu" align="end" sideOffset={4}>
            <Menu.Item onSelect={() => exportGraph('svg')}>Export as SVG…</Menu.Item>
            <Menu.Item onSelect={() => exportGraph('png')}>Export as PNG…</Menu.Item>
          </Menu.Content>
        </Menu.Root>
        <Segments
          label="What the graph shows"
          segments={MODES}
          chosen={mode}
          onChoose={(graphMode) => useNavigation.setState({ graphMode })}
        />
      </div>
    </div>
  );
}
