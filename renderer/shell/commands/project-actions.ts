import { analysisActions } from '../../features/analysis/actions.ts';
import { casesActions } from '../../features/cases/actions.ts';
import { draftActions } from '../../features/draft/actions.ts';
import { fileActions } from '../../features/files/actions.ts';
import { graphActions } from '../../features/graph/actions.ts';
import { rulesActions } from '../../features/rules/actions.ts';
import { tableActions } from '../../features/tables/actions.ts';
import { tryActions } from '../../features/try/actions.ts';
import type { Direction } from '../../state/editor/edit-files.ts';
import { showView, useNavigation, type View } from '../../state/navigation.ts';
import { closeProject } from '../welcome/open-project.ts';
import { VIEW_IDS, VIEWS } from '../workspace/views.tsx';

const viewActions = Object.fromEntries(VIEW_IDS.map((view) => [`view-${view}`, () => showView(view)])) as Record<
  `view-${View}`,
  () => void
>;

const stepHistory = (direction: Direction): unknown => VIEWS[useNavigation.getState().view].stepHistory(direction);

/** The actions that need an open project. They are loaded with the editor, which the welcome screen does not wait for. */
export const projectActions = {
  ...analysisActions,
  ...casesActions,
  ...draftActions,
  ...fileActions,
  ...graphActions,
  ...rulesActions,
  ...tableActions,
  ...tryActions,
  ...viewActions,
  close: closeProject,
  undo: () => stepHistory('undo'),
  redo: () => stepHistory('redo'),
};
