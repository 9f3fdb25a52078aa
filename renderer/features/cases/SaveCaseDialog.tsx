import { caseFields, judgedBy } from '../../../src/cases/case-fields.ts';
import { inWords, statusInWords, variableLabel } from '../../../src/data/values/in-words.ts';
import { ticked } from '../../../src/util/wording.ts';
import { notify } from '../../kit/controls/notices.tsx';
import { type CasePlace, type CaseToSave, useCases } from '../../state/cases/store.ts';
import { AddCaseDialog } from './AddCaseDialog.tsx';

function Expectations({
  kb,
  content: { expect, status, goal, verdict, refused, today },
}: CaseToSave & { kind: 'decision' }) {
  const { expected } = caseFields(kb, judgedBy([{ expect, status }]));
  const fields = new Map(expected.map((field) => [field.name, field]));
  const labelAt = (name: string) => fields.get(name)?.label ?? variableLabel(kb, name);
  const lines = [
    ...Object.entries(expect).map(([name, value]) => [
      labelAt(name),
      value === null ? 'No value' : inWords(value, fields.get(name)),
    ]),
    ...Object.entries(status)
      .filter(([name]) => !Object.hasOwn(expect, name))
      .map(([name, value]) => [labelAt(name), statusInWords(value)]),
    ...(goal && verdict ? [[`The hypothesis ${goal}`, verdict]] : []),
    ...(refused ? [['Refused', inWords(refused)]] : []),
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

function announceCase({ path }: CasePlace, isNewFile: boolean): void {
  const text = isNewFile ? `Made ${ticked(path)} with this case.` : `Added to ${ticked(path)}. Save to keep it.`;
  notify('save as case', 'good', text);
}

const close = () => useCases.setState({ toSave: undefined });

/** Opened by `saveAsCase`, from any view. */
export function SaveCaseDialog() {
  const toSave = useCases((state) => state.toSave);
  if (!toSave) return null;
  const title = toSave.kind === 'example' ? 'Save the example as a case' : 'Save as case';
  return (
    <AddCaseDialog title={title} content={toSave.content} onClose={close} onAdded={announceCase}>
      {toSave.kind === 'example' ? <p className="soft">{toSave.words}</p> : <Expectations {...toSave} />}
    </AddCaseDialog>
  );
}
