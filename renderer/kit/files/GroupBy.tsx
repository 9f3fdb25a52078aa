import { useEffect, useState } from 'react';
import { rowListsOf } from '../../../src/bulk/grouping/row-lists.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { Select } from '../controls/inputs.tsx';

interface Props {
  kb: CompiledKb | undefined;
  file: File;
  sheet: string | undefined;
  groupBy: string | undefined;
  columnsToGroupBy(signal: AbortSignal, kb: CompiledKb, file: File, sheet: string | undefined): Promise<string[]>;
  onChange(groupBy: string | undefined): void;
}

/** Offers the file's headings, for rules that take a list whose items may be the rows. */
export function GroupBy({ kb, file, sheet, groupBy, columnsToGroupBy, onChange }: Props) {
  const [headings, setHeadings] = useState<string[]>([]);
  const takesItems = kb !== undefined && rowListsOf(kb).length > 0;

  useEffect(() => {
    if (!takesItems) return;
    const reading = new AbortController();
    columnsToGroupBy(reading.signal, kb, file, sheet).then((found) => reading.signal.aborted || setHeadings(found));
    return () => reading.abort();
  }, [takesItems, kb, file, sheet, columnsToGroupBy]);

  if (!takesItems && groupBy === undefined) return null;
  return (
    <Select
      label="Group by"
      labelClass="setting"
      emptyLabel="Each row is a case"
      options={groupBy === undefined || headings.includes(groupBy) ? headings : [groupBy, ...headings]}
      value={groupBy ?? ''}
      onChange={(chosen) => onChange(chosen || undefined)}
    />
  );
}
