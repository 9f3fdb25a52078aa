import { type ReactNode, useState } from 'react';
import { MAX_SCENARIOS, type Scenario } from '../../../src/consult/insights/insight.ts';
import type { ReadingOptions } from '../../../src/data/values/options.ts';
import { findFact } from '../../../src/engine/facts/fact-paths.ts';
import { variableLabel } from '../../../src/formats/exporting/labels.ts';
import { markOf } from '../../../src/kb/marks.ts';
import { type CompiledKb, TODAY } from '../../../src/kb/model.ts';
import { labelOf } from '../../../src/kb/text.ts';
import { Button, LinkButton } from '../../kit/controls/Button.tsx';
import { FormDialog } from '../../kit/controls/FormDialog.tsx';
import { Select, TextInput } from '../../kit/controls/inputs.tsx';
import { useAttempt } from '../../kit/controls/use-attempt.ts';
import { FileButton } from '../../kit/files/FileButton.tsx';
import { GroupBy } from '../../kit/files/GroupBy.tsx';
import { ReadingChoices } from '../../kit/files/ReadingChoices.tsx';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import type { ConsultStep } from './job.ts';
import { cancelStep, takeStep, tryStep } from './steps.ts';
import { type ConsultedKb, useConsult } from './store.ts';

interface Closable {
  onClose(): void;
}

interface QuestionProps extends Closable {
  title: string;
  /** False until enough is filled in. */
  step: ConsultStep | false;
  children: ReactNode;
}

function QuestionDialog({ title, step, children, onClose }: QuestionProps) {
  const { busy, refusal, attempt } = useAttempt();
  return (
    <FormDialog
      title={title}
      action={busy ? 'Working…' : 'Work it out'}
      disabled={busy || !step}
      refusal={refusal && withoutFlags(refusal)}
      onSubmit={() => step && attempt(() => takeStep(step).then(onClose))}
      onCancel={() => {
        if (busy) cancelStep();
        onClose();
      }}
    >
      {children}
    </FormDialog>
  );
}

function Connection({ kbs, onClose }: Closable & { kbs: ConsultedKb[] }) {
  const [from, setFrom] = useState('');
  const [to, setTo] = useState('');
  const names = [
    '',
    ...new Set(
      kbs.flatMap(({ kb }) => [...kb.inputs.map(labelOf), ...kb.variables.map((each) => variableLabel(kb, each))]),
    ),
  ];
  const question = { kind: 'connection', from, to } as const;
  return (
    <QuestionDialog title="How is A connected to B?" step={!!from && !!to && { question }} onClose={onClose}>
      <Select label="From" options={names} value={from} onChange={setFrom} />
      <Select label="To" options={names} value={to} onChange={setTo} />
    </QuestionDialog>
  );
}

function WhatIf({ kb, onClose }: Closable & { kb: CompiledKb }) {
  const [rows, setRows] = useState([{ name: '', facts: '' }]);
  const [fact, setFact] = useState('');
  const filled = rows.filter(({ facts }) => facts.trim());
  const scenarios: Scenario[] = filled.map(({ name, facts }) => ({ name: name.trim() || `If ${facts}`, facts }));
  const stated = useConsult(({ shown }) => shown?.facts) ?? [];
  const paths = [...new Set([...kb.inputs.map(({ name }) => name), ...stated.map(({ fact }) => fact)])];
  const varying = paths
    .flatMap((path) => findFact(kb.inputs, path) ?? [])
    .filter(({ field }) => field.type.kind === 'number');
  const numbers = varying.map(({ label }) => label);
  const example = varying[0]
    ? `${varying[0].label}: ${markOf(varying[0].field.type).unit === 'percent' ? '10%' : 100}`
    : `${labelOf(kb.inputs.find(({ name }) => name !== TODAY) ?? { name: 'fact' })}: …`;
  const cell = (row: (typeof rows)[number], at: number, key: 'name' | 'facts', label: string, placeholder: string) => (
    <TextInput
      aria-label={`${label} of scenario ${at + 1}`}
      placeholder={placeholder}
      value={row[key]}
      onChange={(text) => setRows(rows.with(at, { ...row, [key]: text }))}
    />
  );
  const question = { kind: 'what-if', scenarios, vary: fact ? { fact } : undefined } as const;
  return (
    <QuestionDialog title="What if?" step={{ question }} onClose={onClose}>
      <p className="soft">
        Each scenario changes some facts, with semicolons between them. What is still unknown gives a best and a worst
        case.
      </p>
      {rows.map((row, at) => (
        <div key={at} className="consult-scenario">
          {cell(row, at, 'name', 'Name', 'Name')}
          {cell(row, at, 'facts', 'Changes', example)}
        </div>
      ))}
      {rows.length < MAX_SCENARIOS && (
        <LinkButton label="Add a scenario" onClick={() => setRows([...rows, { name: '', facts: '' }])} />
      )}
      {numbers.length > 0 && (
        <Select label="Chart the result as this varies" options={['', ...numbers]} value={fact} onChange={setFact} />
      )}
    </QuestionDialog>
  );
}

function Patterns({ kb, onClose }: Closable & { kb: CompiledKb }) {
  const [file, setFile] = useState<File>();
  const [reading, setReading] = useState<ReadingOptions>({});
  const [groupBy, setGroupBy] = useState<string>();
  const step: ConsultStep = file ? { data: { file, reading, groupBy } } : { question: { kind: 'patterns' } };
  return (
    <QuestionDialog title="What keeps happening?" step={step} onClose={onClose}>
      <p>In {file ? `the rows of ${file.name}` : 'the past consultations'}, by the rules as they are now.</p>
      <FileButton label="Data file" className="link" onPick={setFile}>
        Use a data file instead…
      </FileButton>
      {file && <ReadingChoices name={file.name} options={reading} onChange={setReading} />}
      {file && <GroupBy kb={kb} file={file} sheet={reading.sheet} groupBy={groupBy} onChange={setGroupBy} />}
    </QuestionDialog>
  );
}

/** The buttons for the five questions that the user can put to the rules, and the dialogs that three of them need. */
export function AskTheRules({ kb, kbs }: { kb: CompiledKb; kbs: ConsultedKb[] }) {
  const [open, setOpen] = useState<'connection' | 'what-if' | 'patterns'>();
  const isBusy = useConsult(({ progress }) => !!progress);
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
      <div className="consult-buttons row wraps">
        {questions.map(([words, run]) => (
          <Button key={words} label={words} aria-disabled={isBusy} onClick={() => isBusy || run()} />
        ))}
      </div>
      {open === 'connection' && <Connection kbs={kbs} onClose={onClose} />}
      {open === 'what-if' && <WhatIf kb={kb} onClose={onClose} />}
      {open === 'patterns' && <Patterns kb={kb} onClose={onClose} />}
    </section>
  );
}
