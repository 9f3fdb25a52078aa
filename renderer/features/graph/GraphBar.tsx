import * as Menu from '@radix-ui/react-dropdown-menu';
import { ChevronDown, X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { Segments } from '../../kit/controls/Segments.tsx';
import { useNavigation } from '../../state/navigation.ts';
import { exportGraph } from './export-picture.ts';
import { NodeSearch } from './NodeSearch.tsx';
import { focusOn, type GraphRequest, request, useGraph } from './store.ts';

const MODES = [
  { value: 'try', label: 'Try', quiet: true },
  { value: 'coverage', label: 'Coverage' },
] as const;

const DIRECTIONS = [
  { value: 'depends', label: 'Depends on' },
  { value: 'affects', label: 'Affects' },
] as const;

const fromTheBar = (wanted: GraphRequest) => request(wanted, { takesKeyboard: false });

const MENUS: Record<string, Record<string, () => unknown>> = {
  Arrange: {
    'Expand all': () => fromTheBar({ kind: 'expand-all' }),
    'Collapse the rules for each conclusion': () => fromTheBar({ kind: 'collapse-rules' }),
    'Collapse all': () => fromTheBar({ kind: 'collapse-all' }),
    'Tidy up': () => fromTheBar({ kind: 'tidy' }),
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

  return (
    <div className="graph-bar">
      <NodeSearch ref={search} label="Search the graph" onChoose={({ id }) => request({ kind: 'reveal', id })} />
      <NodeSearch
        label="Focus on a variable"
        namesOnly
        chosen={focus?.label}
        onChoose={({ id, kind }) =>
          focusOn(id, kind === 'input' ? 'affects' : kind === 'output' ? 'depends' : (focus?.direction ?? 'depends'))
        }
      />
      {focus && (
        <>
          <Segments
            label="Show what it"
            segments={DIRECTIONS}
            chosen={direction ?? focus.direction}
            onChoose={(direction) => fromTheBar({ kind: 'focus', focus: { on: focus.on, direction } })}
          />
          <button
            type="button"
            className="icon-button"
            aria-label="Show everything"
            title="Show everything (Esc)"
            onClick={() => request({ kind: 'focus', focus: undefined })}
          >
            <X />
          </button>
        </>
      )}
      <div className="toolbar-end">
        {Object.entries(MENUS).map(([name, items]) => (
          <Menu.Root key={name} modal={false}>
            <Menu.Trigger className="graph-menu">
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
