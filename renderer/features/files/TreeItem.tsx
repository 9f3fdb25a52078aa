import { ChevronDown, ChevronRight, CircleAlert, FileText, GitCompare, ListChecks, ScrollText } from 'lucide-react';
import type { CSSProperties } from 'react';
import { isAtOrIn } from '../../../main/protocol/files.ts';
import { useCases } from '../../state/cases/store.ts';
import { fileAt, isUnsaved, type OpenFile, useProject } from '../../state/project/store.ts';
import { useReasoning } from '../../state/reasoning/store.ts';
import type { TreeRow } from './tree-rows.ts';

const ICONS = { rules: ScrollText, policy: FileText, cases: ListChecks, draft: FileText };

interface Props {
  row: TreeRow;
  isFolded: boolean;
  isShown: boolean;
  isActive: boolean;
}

export function TreeItem({ row, isFolded, isShown, isActive }: Props) {
  // A folded folder shows the marks of the files inside it.
  const covers = (path: string | undefined) => (isFolded ? isAtOrIn(path ?? '', row.path) : path === row.path);
  const useMark = (has: (file: OpenFile) => unknown) =>
    useProject(({ files }) => files.some((file) => covers(file.path) && has(file)));
  const unsaved = useMark(isUnsaved);
  const differsFromDisk = useMark(({ diskRevision, gone }) => diskRevision ?? gone);
  const isUnreadable = useMark(({ fault }) => fault);
  const hasRuleErrors = useReasoning(({ diagnostics }) =>
    diagnostics.some(({ file, severity }) => severity === 'error' && covers(file)),
  );
  const hasBadCases = useCases(({ run }) => run?.report.errors.some(({ file }) => covers(file)));
  const hasErrors = isUnreadable || hasRuleErrors || hasBadCases;
  const Icon = row.isFolder ? (isFolded ? ChevronRight : ChevronDown) : ICONS[fileAt(row.path)?.kind ?? 'policy'];
  const marks = [unsaved && 'unsaved', differsFromDisk && 'changed on disk', hasErrors && 'has errors'].filter(Boolean);
  return (
    <div
      role="treeitem"
      className="row hoverable"
      tabIndex={isActive ? 0 : -1}
      aria-label={[row.name, ...marks].join(', ')}
      aria-level={row.level}
      aria-posinset={row.position}
      aria-setsize={row.siblings}
      aria-selected={isShown}
      aria-expanded={row.isFolder ? !isFolded : undefined}
      title={[row.path, ...marks].join(', ')}
      data-path={row.path}
      draggable
      style={{ '--level': row.level } as CSSProperties}
    >
      <Icon />
      <span className="file-name">{row.name}</span>
      {differsFromDisk && <GitCompare data-tone="open" />}
      {hasErrors && <CircleAlert data-tone="bad" />}
      {unsaved && <span className="unsaved-dot" />}
    </div>
  );
}
