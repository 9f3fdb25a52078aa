import { Fragment, useState } from 'react';
import { LinkButton } from '../../../kit/controls/Button.tsx';
import { Status } from '../../../kit/controls/Status.tsx';
import type { FieldResult, ItemResult, ListResult } from '../../../state/try/item-results.ts';
import './items.css';

const FIRST_ROWS = 20;

interface Props {
  list: ListResult;
  /** Which of the fields that rules conclude get a column. */
  shows(field: FieldResult): boolean;
  /** Whether each item's messages stand under its row. */
  hasMessages: boolean;
  onPick(path: string): void;
}

/** A row for each item of a list. A list that the rules build also has columns for the items' own fields. */
export function ItemTable({ list: { label, items, isBuilt }, shows, hasMessages, onPick }: Props) {
  const [shown, setShown] = useState(FIRST_ROWS);
  const rows = items.slice(0, shown);
  // An item that is none or unknown has no fields.
  const facts = isBuilt ? (rows.find((item) => item.facts.length > 0)?.facts ?? []) : [];
  const columns = [...facts, ...(items[0]?.fields.filter(shows) ?? [])];
  const cellsOf = (item: ItemResult) => [
    ...facts.map((_, at) => item.facts[at]?.value),
    ...item.fields
      .filter(shows)
      .map(({ path, status, value }) =>
        status === 'decided' ? (
          <strong key={path}>{value}</strong>
        ) : (
          <Status key={path} name={status} iconOnly={status === 'none'} />
        ),
      ),
  ];
  return (
    <div className="item-table">
      <table aria-label={label}>
        <thead>
          <tr>
            {[{ label }, ...columns].map((column, at) => (
              <th key={at} scope="col">
                {column.label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((item) => (
            <Fragment key={item.path}>
              <tr data-item-row={item.path}>
                <th scope="row">
                  <LinkButton label={item.label} onClick={() => onPick(item.path)} />
                  {!isBuilt && (
                    <small className="item-summary soft" title={item.summary}>
                      {item.summary}
                    </small>
                  )}
                </th>
                {cellsOf(item).map((cell, at) => (
                  <td key={at}>{cell}</td>
                ))}
              </tr>
              {hasMessages && item.messages.length > 0 && (
                <tr className="item-messages">
                  <td colSpan={columns.length + 1}>
                    <p className="because">{item.messages.join(' ')}</p>
                  </td>
                </tr>
              )}
            </Fragment>
          ))}
        </tbody>
      </table>
      {items.length > shown && (
        <LinkButton label={`Show more of the ${items.length} items`} onClick={() => setShown(shown + 100)} />
      )}
    </div>
  );
}
