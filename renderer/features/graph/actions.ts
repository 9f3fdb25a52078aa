import { showView } from '../../state/navigation.ts';
import { useReasoning } from '../../state/reasoning/store.ts';
import { exportGraph } from './export-picture.ts';
import { useGraph } from './store.ts';

export const graphActions = {
  'search-graph'() {
    showView('graph');
    // Without rules there is no search field, and it must not grab the keyboard focus if it appears later.
    const { rules, working } = useReasoning.getState();
    useGraph.setState({ wantsSearch: working || !!rules?.kb.rules.length });
  },
  'export-svg': () => exportGraph('svg'),
  'export-png': () => exportGraph('png'),
};
