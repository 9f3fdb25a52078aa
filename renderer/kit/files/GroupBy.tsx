import { useEffect, useRef, useState } from 'react';
import { likelyGrouping, rowListsOf } from '../../../src/bulk/grouping/row-lists.ts';
import { looseName } from '../../../src/data/values/names.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { Button } from '../controls/Button.tsx';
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
  const lastChosen = useRef(groupBy);
  const takesItems = kb !== undefined && rowListsOf(kb).length > 0;

  useEffect(() => {
    if (!takesItems) return;
    const reading = new AbortController();
    columnsToGroupBy(reading.signal, kb, file, sheet).then((found) => reading.signal.aborted || setHeadings(found));
    return () => reading.abort();
  }, [takesItems, kb, file, sheet, columnsToGroupBy]);

  // The choice holds for every later file that has this column, and for no other.
  useEffect(() => {
    const wanted = lastChosen.current;
    if (wanted === undefined || headings.length === 0) return;
    const kept = headings.includes(wanted) ? wanted : headings.find((each) => looseName(each) === looseName(wanted));
    if (kept !== groupBy) onChange(kept);
  }, [headings, groupBy, onChange]);

  function choose(heading: string): void {
    lastChosen.current = heading || undefined;
    onChange(lastChosen.current);
  }

  if (!takesItems && groupBy === undefined) return null;
  const likely = takesItems && groupBy === undefined ? likelyGrouping(kb, headings)?.id : undefined;
  return (
    <>
      <Select
        label="Group by"
        labelClass="setting"
        emptyLabel="Each row is a case"
        options={groupBy === undefined || headings.includes(groupBy) ? headings : [groupBy, ...headings]}
        value={groupBy ?? ''}
        onChange={choose}
      />
      {likely !== undefined && <Button primary label={`Group by ${likely}`} onClick={() => choose(likely)} />}
    </>
  );
}
