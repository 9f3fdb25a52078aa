// biome-ignore-all lint/a11y/useSemanticElements: only the rows in sight are drawn, which a table element cannot do
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, since a focused cell may scroll away
import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, type ReactNode } from 'react';
import { shallow } from 'zustand/shallow';
import { areaOf, type GridSelection, HEADING_ROW } from './selection.ts';

export const ROW_HEIGHT = 30;

export interface GridColumn {
  label: string;
  width: number;
  /** The tooltip of the heading, if it is not the label. */
  title?: string;
  /** Small print above the heading. */
  caption?: string;
  /** A line is drawn on its left. */
  startsGroup?: boolean;
  /** Only for the first column: it names the row, and stays in sight when the grid scrolls sideways. */
  isRowHeader?: boolean;
}

export interface GridCell {
  text: string;
  title?: string;
  icon?: ReactNode;
  /** Set when the text stands for the lack of a value, so that it does not look like a value. */
  absence?: 'blank' | 'stated' | undefined;
  isWrong?: boolean;
}

export interface RowContent {
  gutter: ReactNode;
  cells: GridCell[];
  /** Shown after the last column. */
  note?: string | undefined;
  /** What the view has to say about the row. It stands before the note, and is no part of the data. */
  aside?: string | undefined;
  /** Becomes the row's `data-result`, for styles. */
  result?: string | undefined;
}

export interface GridContent<Row, Column> {
  /** The heading and the width of the strip on the left, which stays in sight and cannot be edited. */
  gutter: GridColumn;
  /** Every row is redrawn when this array is replaced. */
  columns: Column[];
  /** A flat object with all that a row shows. The row is redrawn only when one of its fields changes. */
  rowAt(index: number): Row;
  /** Define this outside any component, since every row is redrawn when it is replaced. */
  drawRow(row: Row, columns: Column[]): RowContent;
  /** An icon for a column's heading, or for the gutter's when no column is given. */
  headingIcon?(column?: number): ReactNode;
  isSpreadsheet?: boolean;
}

interface RowProps<Column> extends Pick<GridContent<unknown, Column>, 'gutter' | 'columns' | 'isSpreadsheet'> {
  index: number;
  cursorId: string;
  /** The cursor's column and the selected columns. Each is -1 in a row that has none. */
  cursor: number;
  from: number;
  to: number;
}

export const widthOf = (columns: GridColumn[]): number => columns.reduce((sum, { width }) => sum + width, 0);

const cellAttributes = (props: RowProps<unknown>, column: GridColumn, at: number) => ({
  id: at === props.cursor ? props.cursorId : undefined,
  className: column.isRowHeader ? 'grid-row-header' : undefined,
  'aria-selected': props.isSpreadsheet ? at >= props.from && at <= props.to : undefined,
  'data-column': at,
  'data-starts-group': column.startsGroup,
  'data-cursor': at === props.cursor,
  style: { width: column.width, left: column.isRowHeader ? props.gutter.width : undefined },
});

function Headings(props: RowProps<GridColumn> & { icon: ((column?: number) => ReactNode) | undefined }) {
  const { gutter, columns, icon } = props;
  return (
    <div role="row" className="grid-head" aria-rowindex={1} data-row={HEADING_ROW}>
      <div role="columnheader" className="grid-gutter" style={{ width: gutter.width }}>
        <span>{gutter.label}</span>
        {icon?.()}
      </div>
      {columns.map((column, at) => (
        <div key={at} role="columnheader" title={column.title ?? column.label} {...cellAttributes(props, column, at)}>
          <small>{column.caption}</small> {icon?.(at)}
          <span>{column.label}</span>
        </div>
      ))}
    </div>
  );
}

type BodyRowProps<Row, Column> = RowProps<Column> & Pick<GridContent<Row, Column>, 'drawRow'> & { row: Row };

function BodyRow<Row, Column extends GridColumn>(props: BodyRowProps<Row, Column>) {
  const { index, columns } = props;
  const { gutter, cells, note, aside, result } = props.drawRow(props.row, columns);
  const gutterRole = columns[0]?.isRowHeader ? 'gridcell' : 'rowheader';
  return (
    <div
      role="row"
      className="grid-row"
      aria-rowindex={index + 2}
      aria-selected={props.isSpreadsheet ? undefined : props.cursor >= 0}
      data-row={index}
      data-result={result}
      style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT }}
    >
      <div role={gutterRole} className="grid-gutter" style={{ width: props.gutter.width }}>
        {gutter}
      </div>
      {columns.map((column, at) => {
        const { text, title = text, icon, absence, isWrong } = cells[at] ?? { text: '' };
        const role = column.isRowHeader ? 'rowheader' : 'gridcell';
        const attributes = cellAttributes(props, column, at);
        return (
          <div key={at} role={role} title={title} data-absence={absence} data-wrong={isWrong} {...attributes}>
            {icon}
            <span>{text}</span>
          </div>
        );
      })}
      {(note || aside) && (
        <div role="gridcell" className="grid-note" title={note || aside}>
          <span>{[aside, note && `# ${note}`].filter(Boolean).join(' ')}</span>
        </div>
      )}
    </div>
  );
}

const MemoHeadings = memo(Headings);

const MemoRow = memo(
  BodyRow,
  ({ row: a, ...before }, { row: b, ...after }) => shallow(a, b) && shallow(before, after),
) as typeof BodyRow;

interface Props<Row, Column> extends GridContent<Row, Column> {
  /** The element that scrolls. */
  frame: HTMLElement | null;
  count: number;
  selection: GridSelection;
  cursorId: string;
}

/** The headings of a grid, and those of its rows that are in sight. */
export function GridRows<Row, Column extends GridColumn>(props: Props<Row, Column>) {
  const { frame, count, selection, gutter, columns, cursorId, isSpreadsheet = false } = props;
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => frame,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const area = areaOf(selection);
  const rowProps = (index: number) => {
    const isSelected = !selection.isHidden && index >= area.rows[0] && index <= area.rows[1];
    const [from, to] = isSelected ? area.columns : [-1, -1];
    const cursor = isSelected && index === selection.cursor.row ? selection.cursor.column : -1;
    return { index, gutter, columns, isSpreadsheet, cursorId, cursor, from, to };
  };
  const indexes = new Set(virtualizer.getVirtualItems().map(({ index }) => index));
  // The cursor's row is drawn even out of sight, since editors and screen readers need its element.
  if (!selection.isHidden) indexes.add(Math.max(0, selection.cursor.row));
  return (
    <div role="rowgroup" className="grid-rows" style={{ width: gutter.width + widthOf(columns) }}>
      <MemoHeadings {...rowProps(HEADING_ROW)} icon={props.headingIcon} />
      <div className="grid-body" style={{ height: count * ROW_HEIGHT }}>
        {[...indexes]
          .sort((a, b) => a - b)
          .map((index) => (
            <MemoRow key={index} {...rowProps(index)} row={props.rowAt(index)} drawRow={props.drawRow} />
          ))}
      </div>
    </div>
  );
}
