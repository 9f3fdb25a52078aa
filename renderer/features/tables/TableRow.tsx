// biome-ignore-all lint/a11y/useSemanticElements: only some rows are drawn, each placed by itself, which a table cannot do
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, since a focused cell may scroll away
import { CircleAlert, TriangleAlert } from 'lucide-react';
import { memo, useMemo } from 'react';
import type { RuleResult } from '../../../src/engine/explain/explanation.ts';
import type { Diagnostic } from '../../../src/language/syntax/diagnostic.ts';
import type { TableColumn } from '../../../src/tables/columns.ts';
import { cellAtColumn, cellsIn, commentIn } from '../../../src/tables/row-text.ts';
import { Status } from '../../kit/controls/Status.tsx';

export const ROW_HEIGHT = 30;
export const HEAD_HEIGHT = 48;
export const GUTTER = 84;
const NOTE_WIDTH = 220;
export const CURSOR_ID = 'table-cursor';

export interface DrawnColumn extends TableColumn {
  width: number;
  /** A cell as a person would type it. */
  plain(cell: string): string;
}

interface Props {
  row: number;
  line: string;
  columns: DrawnColumn[];
  problems: Diagnostic[] | undefined;
  /** The selected columns, which are none when `from` is past `to`. */
  from: number;
  to: number;
  cursor: number | undefined;
}

const ROLES = { test: 'When', set: 'Then', add: 'Add to' };

function ProblemIcon({ problems = [] }: { problems: Diagnostic[] | undefined }) {
  if (problems.length === 0) return null;
  const isError = problems.some(({ severity }) => severity === 'error');
  const Icon = isError ? CircleAlert : TriangleAlert;
  return (
    <span
      className="status"
      data-tone={isError ? 'bad' : 'open'}
      title={problems.map(({ message }) => message).join('\n')}
    >
      <Icon />
      <span className="spoken">{isError ? 'Error' : 'Warning'}:</span>
    </span>
  );
}

function cellProps({ columns, from, to, cursor }: Props, at: number) {
  const { role, width, type } = columns[at] as DrawnColumn;
  return {
    id: at === cursor ? CURSOR_ID : undefined,
    'aria-selected': at >= from && at <= to,
    'data-column': at,
    'data-role': role,
    'data-begins': role !== 'test' && columns[at - 1]?.role === 'test',
    'data-cursor': at === cursor,
    'data-type': type?.kind,
    style: { width },
  };
}

const problemsAt = ({ problems, line }: Props, at: number | undefined) =>
  problems?.filter(({ column }) => cellAtColumn(line, column) === at);

export const TableHead = memo(function TableHead(props: Props) {
  return (
    <div role="row" aria-rowindex={1} className="grid-head" data-row={props.row} style={{ height: HEAD_HEIGHT }}>
      <div role="columnheader" className="table-gutter" style={{ width: GUTTER }}>
        <span>Row</span>
        <ProblemIcon problems={problemsAt(props, undefined)} />
      </div>
      {props.columns.map(({ role, label, subject }, at) => (
        <div key={at} role="columnheader" title={subject} {...cellProps(props, at)}>
          <small>{ROLES[role]}</small> <ProblemIcon problems={problemsAt(props, at)} />
          <span>{label}</span>
        </div>
      ))}
    </div>
  );
});

export const TableRow = memo(function TableRow(props: Props & { result: RuleResult | undefined }) {
  const { row, line, columns, result } = props;
  const isNext = line === '';
  const [cells, comment] = useMemo(() => [cellsIn(line), commentIn(line)], [line]);
  return (
    <div
      role="row"
      className="grid-row"
      aria-rowindex={row + 2}
      data-row={row}
      data-result={result}
      style={{ top: HEAD_HEIGHT + row * ROW_HEIGHT, height: ROW_HEIGHT }}
    >
      <div role="rowheader" className="table-gutter" style={{ width: GUTTER }}>
        <span>{isNext ? 'New' : row + 1}</span>
        {result && result !== 'not-met' && <Status name={result} iconOnly />}
        <ProblemIcon
          problems={props.problems?.filter(({ column }) => (cellAtColumn(line, column) ?? Infinity) >= columns.length)}
        />
      </div>
      {columns.map((column, at) => {
        const text = column.plain(cells[at] ?? '');
        return (
          <div
            key={at}
            role="gridcell"
            data-absence={text ? undefined : 'blank'}
            title={text}
            {...cellProps(props, at)}
          >
            <ProblemIcon problems={problemsAt(props, at)} />
            <span>{isNext || text || (column.role === 'test' ? 'any' : 'nothing')}</span>
          </div>
        );
      })}
      {comment && (
        <div role="gridcell" className="soft" title={comment} style={{ width: NOTE_WIDTH }}>
          <span># {comment}</span>
        </div>
      )}
    </div>
  );
});
