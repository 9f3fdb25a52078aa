import {
  FilePenLine,
  GitCompareArrows,
  ListChecks,
  MessagesSquare,
  ScrollText,
  Sheet,
  ShieldCheck,
  Table2,
  Workflow,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { CompareView } from '../../features/analysis/compare/CompareView.tsx';
import { FindingCount, VerifyView } from '../../features/analysis/verify/VerifyView.tsx';
import { BulkView } from '../../features/bulk/BulkView.tsx';
import { CaseCounts } from '../../features/cases/CaseCounts.tsx';
import { CasesView } from '../../features/cases/CasesView.tsx';
import { ConsultView } from '../../features/consult/ConsultView.tsx';
import { DraftView } from '../../features/draft/DraftView.tsx';
import { draftHistory } from '../../features/draft/decisions.ts';
import { FileTree } from '../../features/files/FileTree.tsx';
import { GraphView } from '../../features/graph/GraphView.tsx';
import { FixButtons } from '../../features/rules/problems/FixButtons.tsx';
import { RulesView } from '../../features/rules/RulesView.tsx';
import { tablesHistory } from '../../features/tables/store.ts';
import { TablesView } from '../../features/tables/TablesView.tsx';
import { casesHistory } from '../../state/cases/history.ts';
import { stepHistory } from '../../state/editor/documents.ts';
import type { Direction } from '../../state/editor/edit-files.ts';
import { useNavigation, type View } from '../../state/navigation.ts';

interface ViewDeclaration {
  label: string;
  Icon: ComponentType;
  Body: ComponentType;
  /** Shown on the tab, after the label. */
  Badge?: ComponentType;
  /** Whether it hides Try and the details. */
  coversPanes?: boolean;
  /** What Undo and Redo do here. They must change only what the user can see. */
  stepHistory(direction: Direction): unknown;
}

/** For a view with no edits of its own. The selected case can be changed in the details, under any view. */
function stepTextOrCase(direction: Direction): unknown {
  const isAtCase = useNavigation.getState().detail === 'case' && !document.activeElement?.closest('#editor');
  return isAtCase ? casesHistory.step(direction) : stepHistory(direction);
}

/** Every view, in the order of the tabs. A view that shows a part of another feature is given it here. */
export const VIEWS: Record<View, ViewDeclaration> = {
  rules: {
    label: 'Rules',
    Icon: ScrollText,
    Body: () => <RulesView fileTree={<FileTree />} />,
    stepHistory: stepTextOrCase,
  },
  tables: {
    label: 'Tables',
    Icon: Table2,
    Body: () => <TablesView FixButtons={FixButtons} />,
    stepHistory: tablesHistory.step,
  },
  graph: { label: 'Graph', Icon: Workflow, Body: GraphView, stepHistory: stepTextOrCase },
  cases: { label: 'Cases', Icon: ListChecks, Body: CasesView, Badge: CaseCounts, stepHistory: casesHistory.step },
  bulk: { label: 'Bulk run', Icon: Sheet, Body: BulkView, stepHistory: stepTextOrCase },
  // A draft is not among the rules that Try decides by.
  draft: { label: 'Draft', Icon: FilePenLine, Body: DraftView, coversPanes: true, stepHistory: draftHistory.step },
  verify: { label: 'Verify', Icon: ShieldCheck, Body: VerifyView, Badge: FindingCount, stepHistory: stepTextOrCase },
  compare: { label: 'Compare', Icon: GitCompareArrows, Body: CompareView, stepHistory: stepTextOrCase },
  // A consultation has facts of its own, and shows no rules for Undo to change.
  consult: { label: 'Consult', Icon: MessagesSquare, Body: ConsultView, coversPanes: true, stepHistory() {} },
};

export const VIEW_IDS = Object.keys(VIEWS) as View[];
