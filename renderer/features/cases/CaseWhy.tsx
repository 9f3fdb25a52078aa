import { useMemo } from 'react';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { useResultFor } from '../../kit/backend/use-reply.ts';
import { Note } from '../../kit/controls/Note.tsx';
import { WhyTree } from '../../kit/results/WhyTree.tsx';
import { explainCases } from '../../state/cases/explain-cases.ts';
import type { CaseRow } from '../../state/cases/store.ts';
import { showQuote, showRule } from '../../state/navigation.ts';

interface Props {
  row: CaseRow;
  kb: CompiledKb;
}

const explain = ({ row, kb }: Props, signal: AbortSignal) => explainCases(kb, [row], signal);

/** The lines that are open stay so from one run to the next, as the user mends a rule. */
export function CaseWhy({ row, kb, opened }: Props & { opened: Map<string, boolean> }) {
  const request = useMemo(() => ({ row, kb }), [row, kb]);
  const { result: [why] = [], refusal } = useResultFor(request, explain);
  if (refusal) return <Note tone="bad" text={refusal} />;
  return why && <WhyTree why={why} onRule={showRule} onQuote={showQuote} opened={opened} />;
}
