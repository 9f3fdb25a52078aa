import { assistanceActions } from '../assistance/actions.ts';
import { authoringActions } from '../authoring/actions.ts';
import { casesHistory } from '../cases/history.ts';
import { useCases } from '../cases/store.ts';
import { compare } from '../compare/store.ts';
import { draftHistory } from '../draft/deciding.ts';
import { policyInHand } from '../draft/desk.ts';
import { useDraft } from '../draft/store.ts';
import { stepHistory } from '../editor/documents.ts';
import type { Direction } from '../editor/edit-files.ts';
import { inEditor } from '../editor/in-front.ts';
import { exportRules } from '../exchange/exporting.ts';
import { fileActions } from '../files/actions.ts';
import { graphActions } from '../graph/actions.ts';
import { chooseEncodingsAgain } from '../project/encodings.ts';
import { closeProject } from '../project/opening.ts';
import { saveAll } from '../project/saving.ts';
import { suggestFor } from '../suggest/store.ts';
import { tableActions } from '../tables/actions.ts';
import { tablesHistory } from '../tables/history.ts';
import { verifyRules } from '../verify/store.ts';
import { showDetail, showView, standsAlone, useNavigation } from '../workspace/navigation.ts';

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
