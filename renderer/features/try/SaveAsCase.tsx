import { messageOf } from '../../../src/util/catching.ts';
import { LinkButton } from '../../kit/controls/Button.tsx';
import { dismiss, notify } from '../../kit/controls/notices.tsx';
import { saveAsCase } from '../../state/cases/store.ts';
import { settledReasoning } from '../../state/reasoning/store.ts';
import { useTry } from '../../state/try/store.ts';
import { caseFromTry } from './case-from-facts.ts';

async function save(): Promise<void> {
  const { rules, outOfDate } = await settledReasoning();
  const { entries, asked, currentDate } = useTry.getState();
  dismiss('save as case');
  try {
    if (!rules || outOfDate) throw new Error('Mend the errors in the rules first.');
    saveAsCase({ kind: 'decision', kb: rules.kb, content: caseFromTry(rules.kb, entries, asked, currentDate) });
  } catch (error) {
    notify('save as case', 'bad', `This cannot be saved as a case yet. ${messageOf(error)}`);
  }
}

export const SaveAsCase = () => <LinkButton label="Save as case" onClick={save} />;
