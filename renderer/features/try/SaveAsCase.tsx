import { useState } from 'react';
import type { UnnamedCase } from '../../../src/cases/case-from-facts.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { ticked } from '../../../src/util/wording.ts';
import { dismiss, notify, reasonOf } from '../../kit/controls/notices.tsx';
import { inWords, statusInWords, variableLabel } from '../../kit/values/words.ts';
import type { CasePlace } from '../../state/cases/store.ts';
import { settledReasoning } from '../../state/reasoning/store.ts';
import { useTrial } from '../../state/try/store.ts';
import { AddCaseDialog } from '../cases/AddCaseDialog.tsx';
import { caseFromTrial } from './case-from-facts.ts';

interface Kept {
  kb: CompiledKb;
  content: UnnamedCase;
}

export function Expectations({ kb, content: { expect, status, goal, verdict, today } }: Kept) {
  const lines = [
    ...Object.entries(expect).map(([name, value]) => [
      variableLabel(kb, name),
      value === null ? 'No value' : inWords(value),
    ]),
    ...Object.entries(status)
      .filter(([name]) => !Object.hasOwn(expect, name))
      .map(([name, value]) => [variableLabel(kb, name), statusInWords(value)]),
    ...(goal && verdict ? [[`The hypothesis ${goal}`, verdict]] : []),
  ];
  return (
    <>
      <p className="soft">It keeps these facts, and will expect:</p>
      <ul className="result-values will-expect" aria-label="Will expect">
        {lines.map(([label, value]) => (
          <li key={label}>
            <span>{label}</span> <strong>{value}</strong>
          </li>
        ))}
      </ul>
      {today && <p className="soft">The result depends on the date, so Today is pinned to {today}.</p>}
    </>
  );
}

export const announceCase = ({ path }: CasePlace, isNewFile: boolean): void =>
  notify(
    'save as case',
    'good',
    isNewFile ? `Made ${ticked(path)} with this case.` : `Added to ${ticked(path)}. Save to keep it.`,
  );

export function SaveAsCase() {
  const [kept, setKept] = useState<Kept>();

  async function begin(): Promise<void> {
    const { rules, outOfDate } = await settledReasoning();
    const { entries, asked, currentDate } = useTrial.getState();
    dismiss('save as case');
    try {
      if (!rules || outOfDate) throw new Error('Mend the errors in the rules first.');
      setKept({ kb: rules.kb, content: caseFromTrial(rules.kb, entries, asked, currentDate) });
    } catch (error) {
      notify('save as case', 'bad', `This cannot be saved as a case yet. ${reasonOf(error)}`);
    }
  }

  return (
    <>
      <button type="button" className="link" onClick={begin}>
        Save as case
      </button>
      {kept && (
        <AddCaseDialog
          title="Save as case"
          content={kept.content}
          onClose={() => setKept(undefined)}
          onAdded={announceCase}
        >
          <Expectations {...kept} />
        </AddCaseDialog>
      )}
    </>
  );
}
