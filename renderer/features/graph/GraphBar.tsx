import * as Menu from '@radix-ui/react-dropdown-menu';
import { ChevronDown, X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { IconButton } from '../../kit/controls/Button.tsx';
import { Segments } from '../../kit/controls/Segments.tsx';
import { useNavigation } from '../../state/navigation.ts';
import { exportGraph } from './export-picture.ts';
import type { SearchMatch } from './model/search.ts';
import { NodeSearch } from './NodeSearch.tsx';
import { endFocus, focusOn, type GraphRequest, request, useGraph } from './store.ts';

const MODES = [
  { value: 'try', label: 'Try', quiet: true },
  { value: 'coverage', label: 'Coverage' },
] as const;

const DIRECTIONS = [
  { value: 'depends', label: 'Depends on' },
  { value: 'affects', label: 'Affects' },
] as const;

/** The keyboard focus stays on the bar's control. */
const requestFromBar = (wanted: GraphRequest) => request(wanted, { takesKeyboard: false });

const MENUS: Record<string, Record<string, () => unknown>> = {
  Arrange: {
    'Expand all': () => requestFromBar({ kind: 'expand-all' }),
    'Collapse the rules for each conclusion': () => requestFromBar({ kind: 'collapse-rules' }),
    'Collapse all': () => requestFromBar({ kind: 'collapse-all' }),
    'Tidy up': () => requestFromBar({ kind: 'tidy' }),
  },
  Picture: {
    'Export as SVG…': () => exportGraph('svg'),
    'Export as PNG…': () => exportGraph('png'),
  },
};

export function GraphBar() {
  const mode = useNavigation((state) => state.graphMode);
  const focus = useGraph(({ drawing }) => drawing?.graph.focus);
  // The choice shows at once, while its drawing is still being made.
  const direction = useGraph(({ requests }) => requests.findLast((each) => each.kind === 'focus')?.focus?.direction);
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
      <NodeSearch ref={search} label="Search the graph" onChoose={({ id }) => request({ kind: 'reveal', id })} />
      <NodeSearch label="Focus on a variable" namesOnly chosen={focus?.label} onChoose={focusOnMatch} />
      {focus && (
        <>
          <Segments
            label="Show what it"
            segments={DIRECTIONS}
            chosen={direction ?? focus.direction}
            onChoose={(direction) => requestFromBar({ kind: 'focus', focus: { on: focus.on, direction } })}
          />
          <IconButton icon={X} label="Show everything" title="Show everything (Esc)" onClick={endFocus} />
        </>
      )}
      <div className="toolbar-end">
        {Object.entries(MENUS).map(([name, items]) => (
          <Menu.Root key={name} modal={false}>
            <Menu.Trigger className="graph-menu row">
              {name}
              <ChevronDown />
            </Menu.Trigger>
            <Menu.Content className="menu" align="end" sideOffset={4}>
              {Object.entries(items).map(([label, run]) => (
                <Menu.Item key={label} onSelect={run}>
                  {label}
                </Menu.Item>
              ))}
            </Menu.Content>
          </Menu.Root>
        ))}
        <Segments
          label="Light the graph by"
          segments={MODES}
          chosen={mode}
          onChoose={(graphMode) => useNavigation.setState({ graphMode })}
        />
      </div>
    </div>
  );
}
