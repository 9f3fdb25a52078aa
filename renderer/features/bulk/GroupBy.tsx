import { useEffect, useState } from 'react';
import { rowListsOf } from '../../../src/bulk/grouping/item-lists.ts';
import { Select } from '../../kit/controls/inputs.tsx';
import { useReasoning } from '../../state/reasoning/store.ts';
import { columnsToGroupBy, useBulk } from './store.ts';

/** Offers the file's headings, for rules that take a list whose items may be the rows. */
export function GroupBy({ file }: { file: File }) {
  const kb = useReasoning(({ rules }) => rules?.kb);
  const groupBy = useBulk((state) => state.groupBy);
  const sheet = useBulk(({ reading }) => reading.sheet);
  const [headings, setHeadings] = useState<string[]>([]);
  const takesItems = kb !== undefined && rowListsOf(kb).length > 0;

  useEffect(() => {
    if (!takesItems) return;
    const reading = new AbortController();
    columnsToGroupBy(reading.signal, kb, file, sheet).then((found) => reading.signal.aborted || setHeadings(found));
    return () => reading.abort();
  }, [takesItems, kb, file, sheet]);

  if (!takesItems && groupBy === undefined) return null;
  return (
    <Select
      label="Group by"
      labelClass="setting"
      emptyLabel="Each row is a case"
      options={groupBy === undefined || headings.includes(groupBy) ? headings : [groupBy, ...headings]}
      value={groupBy ?? ''}
      onChange={(chosen) => useBulk.setState({ groupBy: chosen || undefined })}
    />
  );
}
