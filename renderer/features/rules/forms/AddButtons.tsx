import { Plus } from 'lucide-react';
import { Button } from '../../../kit/controls/Button.tsx';
import { openDialog } from './store.ts';

const FORMS = [
  { kind: 'input', word: 'Input', label: 'Add an input' },
  { kind: 'output', word: 'Output', label: 'Add an output' },
  { kind: 'rule', word: 'Rule', label: 'Add a rule' },
  { kind: 'period', word: 'Dated value', label: 'Add a dated value' },
  { kind: 'requirement', word: 'Requirement', label: 'Add a requirement' },
] as const;

export const AddButtons = () => (
  <div className="add-buttons row wraps">
    {FORMS.map(({ kind, word, label }) => (
      <Button
        key={kind}
        icon={Plus}
        label={word}
        aria-label={label}
        title={`${label} with a form`}
        onClick={() => openDialog({ kind })}
      />
    ))}
  </div>
);
