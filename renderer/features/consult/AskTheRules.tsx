import { type ReactNode, useState } from 'react';
import { MOST_SCENARIOS, type Scenario } from '../../../src/consult/insights/insight.ts';
import type { ReadingOptions } from '../../../src/data/values/options.ts';
import { type CompiledKb, TODAY } from '../../../src/kb/model.ts';
import { labelOf } from '../../../src/kb/text.ts';
import { FormDialog } from '../../kit/controls/FormDialog.tsx';
import { useAttempt } from '../../kit/controls/use-attempt.ts';
import { FileButton } from '../../kit/files/FileButton.tsx';
import { ReadingChoices } from '../../kit/files/ReadingChoices.tsx';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import type { ConsultStep } from './job.ts';
import { cancelStep, takeStep, tryStep } from './steps.ts';
import { type ConsultedKb, useConsult } from './store.ts';

interface Closing {
  onClose(): void;
}

function Asking({
  title,
  what,
  children,
  onClose,
}: Closing & { title: string; what: ConsultStep | false; children: ReactNode }) {
  const { busy, refusal, attempt } = useAttempt();
  return (
    <FormDialog
      title={title}
      action={busy ? 'Working…' : 'Work it out'}
      disabled={busy || !what}
      refusal={refusal && withoutFlags(refusal)}
      onSubmit={() => what && attempt(() => takeStep(what).then(onClose))}
      onCancel={() => {
        if (busy) cancelStep();
        onClose();
      }}
    >
      {children}
    </FormDialog>
  );
}

interface PickerProps {
  label: string;
  names: string[];
  value: string;
  onChange(value: string): void;
}

const Picker = ({ label, names, value, onChange }: PickerProps) => (
  <label>
    {label}
    <select className="control" value={value} onChange={({ target }) => onChange(target.value)}>
      <option value="" />
      {names.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  </label>
);

function Connection({ all, onClose }: Closing & { all: ConsultedKb[] }) {
  const [[from, to], setEnds] = useState(['', '']);
  const names = [...new Set(all.flatMap(({ kb }) => [...kb.inputs, ...kb.variables].map(labelOf)))];
  return (
    <Asking
      title="How is A connected to B?"
      what={!!from && !!to && { question: { kind: 'connection', from, to } }}
      onClose={onClose}
    >
      <Picker label="From" names={names} value={from} onChange={(name) => setEnds([name, to])} />
      <Picker label="To" names={names} value={to} onChange={(name) => setEnds([from, name])} />
    </Asking>
  );
}

function WhatIf({ kb, onClose }: Closing & { kb: CompiledKb }) {
  const [rows, setRows] = useState([{ name: '', facts: '' }]);
  const [fact, setFact] = useState('');
  const filled = rows.filter(({ facts }) => facts.trim());
  const scenarios: Scenario[] = filled.map(({ name, facts }) => ({ name: name.trim() || `If ${facts}`, facts }));
  const numbers = kb.inputs.filter(({ type }) => type.kind === 'number').map(labelOf);
  const example = numbers[0]
    ? `${numbers[0]}: 100`
    : `${labelOf(kb.inputs.find(({ name }) => name !== TODAY) ?? { name: 'fact' })}: …`;
  const cell = (at: number, part: 'name' | 'facts', label: string, placeholder: string) => (
    <input
      type="text"
      className="control"
      aria-label={`${label} of scenario ${at + 1}`}
      placeholder={placeholder}
      value={rows[at]?.[part]}
      onChange={({ target }) =>
        setRows(rows.map((row, place) => (place === at ? { ...row, [part]: target.value } : row)))
      }
    />
  );
  return (
    <Asking
      title="What if?"
      what={{ question: { kind: 'what-if', scenarios, vary: fact ? { fact } : undefined } }}
      onClose={onClose}
    >
      <p className="soft">
        Each scenario changes some facts, with semicolons between them. What is still unknown gives a best and a worst
        case.
      </p>
      {rows.map((_, at) => (
        <div key={at} className="consult-scenario">
          {cell(at, 'name', 'Name', 'Name')}
          {cell(at, 'facts', 'Changes', example)}
        </div>
      ))}
      {rows.length < MOST_SCENARIOS && (
        <button type="button" className="link" onClick={() => setRows([...rows, { name: '', facts: '' }])}>
          Add a scenario
        </button>
      )}
      {numbers.length > 0 && (
        <Picker label="Chart the result as this varies" names={numbers} value={fact} onChange={setFact} />
      )}
    </Asking>
  );
}

function Patterns({ onClose }: Closing) {
  const [file, setFile] = useState<File>();
  const [reading, setReading] = useState<ReadingOptions>({});
  return (
    <Asking
      title="What keeps happening?"
      what={file ? { data: { file, reading } } : { question: { kind: 'patterns' } }}
      onClose={onClose}
    >
      <p>In {file ? `the rows of ${file.name}` : 'the past consultations'}, by the rules as they are now.</p>
      <FileButton label="Data file" className="link" onPick={setFile}>
        Use a data file instead…
      </FileButton>
      {file && <ReadingChoices name={file.name} options={reading} onChange={setReading} />}
    </Asking>
  );
}

/** The five kinds of question. */
export function AskTheRules({ kb, all }: { kb: CompiledKb; all: ConsultedKb[] }) {
  const [open, setOpen] = useState<'connection' | 'what-if' | 'patterns'>();
  const isBusy = useConsult(({ doing }) => !!doing);
  const onClose = () => setOpen(undefined);
  const questions: [string, () => unknown][] = [
    ['How did you get there?', () => tryStep({ question: { kind: 'how' } })],
    ['How is A connected to B?', () => setOpen('connection')],
    ['What if?', () => setOpen('what-if')],
    ['What caused it?', () => tryStep({ question: { kind: 'cause' } })],
    ['What keeps happening?', () => setOpen('patterns')],
  ];
  return (
    <section aria-label="Ask the rules">
      <h3>Ask the rules</h3>
      <div className="consult-offers">
        {questions.map(([words, run]) => (
          <button key={words} type="button" className="button" aria-disabled={isBusy} onClick={() => isBusy || run()}>
            {words}
          </button>
        ))}
      </div>
      {open === 'connection' && <Connection all={all} onClose={onClose} />}
      {open === 'what-if' && <WhatIf kb={kb} onClose={onClose} />}
      {open === 'patterns' && <Patterns onClose={onClose} />}
    </section>
  );
}
