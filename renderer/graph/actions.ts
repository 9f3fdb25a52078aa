import { useReasoning } from '../reasoning/store.ts';
import { showView } from '../workspace/navigation.ts';
import { exportGraph } from './exporting.ts';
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
