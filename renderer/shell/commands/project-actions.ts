import { compare } from '../../features/analysis/compare/store.ts';
import { suggestFor } from '../../features/analysis/suggest/store.ts';
import { policyInHand } from '../../features/draft/current-draft.ts';
import { draftHistory } from '../../features/draft/decisions.ts';
import { useDraft } from '../../features/draft/store.ts';
import { fileActions } from '../../features/files/actions.ts';
import { chooseEncodingsAgain } from '../../features/files/choose-encodings.ts';
import { exportRules } from '../../features/files/import-export/start-export.ts';
import { graphActions } from '../../features/graph/actions.ts';
import { authoringActions } from '../../features/rules/actions.ts';
import { assistanceActions } from '../../features/rules/editor/actions.ts';
import { tableActions } from '../../features/tables/actions.ts';
import { tablesHistory } from '../../features/tables/history.ts';
import { verifyRules } from '../../state/analysis/findings.ts';
import { casesHistory } from '../../state/cases/history.ts';
import { useCases } from '../../state/cases/store.ts';
import { inEditor } from '../../state/editor/active-editor.ts';
import { stepHistory } from '../../state/editor/documents.ts';
import type { Direction } from '../../state/editor/edit-files.ts';
import { showDetail, showView, standsAlone, useNavigation } from '../../state/navigation.ts';
import { saveAll } from '../../state/project/save.ts';
import { closeProject } from '../welcome/open-project.ts';

/** Takes back the last change that can be seen from here. The selected case can be changed under any view. */
function step(direction: Direction): unknown {
  const { view, detail } = useNavigation.getState();
  if (view === 'draft') return draftHistory.step(direction);
  // The rules are out of sight here, so they must not change.
  if (view === 'consult') return undefined;
  if (view === 'tables') return tablesHistory.step(direction);
  const isAtCases = view === 'cases' || (detail === 'case' && !document.activeElement?.closest('#editor'));
  return isAtCases ? casesHistory.step(direction) : stepHistory(direction);
}

/** What needs an open project. These come with the editor, which the welcome screen does not wait for. */
export const projectActions = {
  ...assistanceActions,
  ...authoringActions,
  ...fileActions,
  ...graphActions,
  ...tableActions,
  save: saveAll,
  'text-encodings': chooseEncodingsAgain,
  export: exportRules,
  close: closeProject,
  undo: () => step('undo'),
  redo: () => step('redo'),
  find: inEditor('editor.action.startFindReplaceAction'),
  'next-problem': inEditor('editor.action.marker.next'),
  'add-case'() {
    showView('cases');
    useCases.setState({ dialog: 'add' });
  },
  'add-policy'() {
    showView('draft');
    if (policyInHand() !== undefined) useDraft.setState({ dialog: 'add-policy' });
  },
  try() {
    if (standsAlone(useNavigation.getState().view)) showView('rules');
    setTimeout(() =>
      document.querySelector<HTMLElement>('.facts :is(input:checked, input[type="text"], select, button)')?.focus(),
    );
  },
  'view-rules': () => showView('rules'),
  'view-tables': () => showView('tables'),
  'view-graph': () => showView('graph'),
  'view-cases': () => showView('cases'),
  'view-bulk': () => showView('bulk'),
  'view-draft': () => showView('draft'),
  'view-verify': () => showView('verify'),
  'view-consult': () => showView('consult'),
  'view-compare': () => showView('compare'),
  verify() {
    showView('verify');
    verifyRules();
  },
  compare() {
    showView('compare');
    compare();
  },
  'generate-cases'() {
    showView('cases');
    useCases.setState({ dialog: 'generate' });
  },
  'suggest-facts': () => suggestFor('facts'),
  'suggest-plan': () => suggestFor('plan'),
  'suggest-range': () => suggestFor('range'),
  'toggle-files': () => useNavigation.setState(({ filesOpen }) => ({ filesOpen: !filesOpen })),
  'show-explanation': () => showDetail('explanation'),
  'show-problems': () => showDetail('problems'),
  'show-coverage': () => showDetail('coverage'),
};
