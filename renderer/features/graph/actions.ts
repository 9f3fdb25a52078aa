import { showView } from '../../state/navigation.ts';
import { useReasoning } from '../../state/reasoning/store.ts';
import { exportGraph } from './export-picture.ts';
import { useGraph } from './store.ts';

export const graphActions = {
  'search-graph'() {
    showView('graph');
    // With nothing to draw there is no field, and one that appeared later must not take the keyboard.
    const { rules, working } = useReasoning.getState();
    useGraph.setState({ wantsSearch: working || !!rules?.kb.rules.length });
  },
  'export-svg': () => exportGraph('svg'),
  'export-png': () => exportGraph('png'),
};
