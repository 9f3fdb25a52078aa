import { type LucideIcon, Pencil, Trash2, X } from 'lucide-react';
import { useState } from 'react';
import { describeValue, isPresenceMarker } from '../../../src/consult/facts/fact-set.ts';
import { isItem, itemsAlong, type ListItem } from '../../../src/consult/facts/list-items.ts';
import { type DisplayedFact, hintAndChoices } from '../../../src/consult/state/status.ts';
import { pathText } from '../../../src/data/values/names.ts';
import { type FactPath, findFact } from '../../../src/engine/facts/fact-paths.ts';
import type { Field } from '../../../src/kb/model.ts';
import { IconButton } from '../../kit/controls/Button.tsx';
import { FormDialog } from '../../kit/controls/FormDialog.tsx';
import { Paged } from '../../kit/controls/Paged.tsx';
import type { StepResult } from './job.ts';
import { AnswerField, isSecondClick } from './QuickAnswers.tsx';
import { takeStep, tryStep } from './steps.ts';

function ChangeDialog({ path, onClose }: { path: FactPath; onClose(): void }) {
  const [value, setValue] = useState('');
  const question = { ask: path.label, ...hintAndChoices(path.field.type) };
  const submit = () => takeStep({ answers: { [pathText(path.steps)]: value } }).then(onClose);
  return (
    <FormDialog title="Change a fact" action="Change it" disabled={!value.trim()} onSubmit={submit} onCancel={onClose}>
      <AnswerField question={question} value={value} onChange={setValue} />
    </FormDialog>
  );
}

function originOf({ from, quote, origin }: DisplayedFact): string {
  if (quote) return `“${quote}”${origin ? ` (${origin})` : ''}`;
  if (from === 'conclusion') return `Concluded by ${origin}`;
  return { text: '', answer: '', assumed: '', source: 'Looked up', carried: `Given to ${origin}` }[from];
}

const ASSUMED = 'Assumed';

/** A fact, or an item of a list. */
interface Row {
  path: FactPath;
  /** Absent for the heading of an item, whose facts follow. */
  words?: string;
  flag?: string;
  origin?: string;
}

/** Each item has a row of its own, with its facts under it, so that it can be removed as a whole. */
function rowsOf({ facts, disputed }: StepResult, inputs: readonly Field[]): Row[] {
  const placed = [...disputed, ...facts].flatMap((fact, at) => {
    const path = findFact(inputs, fact.fact);
    const ownFlag = fact.from === 'assumed' ? ASSUMED : fact.unconfirmed ? 'To confirm' : '';
    const flag = at < disputed.length ? 'Contradicted' : ownFlag;
    return path ? { fact, path, flag, items: itemsAlong(inputs, path) } : [];
  });
  // The facts of one list are kept together, at the place of the first of them, and sorted by item.
  const lists = placed.map(({ fact, items: [outer] }) => (outer ? pathText(outer.list.steps) : fact.fact));
  const firsts = new Map(lists.map((list, at) => [list, at] as const).toReversed());
  const byPosition = (a: ListItem[], b: ListItem[]) =>
    a.map(({ at }, depth) => at - (b[depth]?.at ?? at)).find(Boolean) ?? a.length - b.length;
  const itemsSeen = new Set<string>();
  return placed
    .map((each, at) => ({ ...each, first: firsts.get(lists[at] ?? '') ?? at }))
    .sort((a, b) => a.first - b.first || byPosition(a.items, b.items))
    .flatMap(({ fact, path, flag, items }): Row[] => {
      const isEmptyItem = isItem(path) && isPresenceMarker(fact);
      const headings = items.filter((item) => !itemsSeen.has(item.fact) && item.fact !== fact.fact);
      for (const item of items) itemsSeen.add(item.fact);
      const values =
        Array.isArray(fact.value) && flag !== 'Contradicted' && flag !== ASSUMED && fact.value.length > 1
          ? fact.value
          : [];
      return [
        ...headings.map(({ path }) => ({ path })),
        { path, words: isEmptyItem ? 'nothing known' : fact.words, flag, origin: originOf(fact) },
        ...values.flatMap((value, at) => {
          const item = findFact(inputs, pathText([...path.steps, at]));
          return item ? { path: item, words: describeValue({ path: item, value }) } : [];
        }),
      ];
    });
}

function FactRow({ row: { path, words, flag, origin }, onChange }: { row: Row; onChange(path: FactPath): void }) {
  const action = (verb: string, icon: LucideIcon, run: () => unknown) => (
    <IconButton icon={icon} label={`${verb} ${path.label}`} title={verb} onClick={(e) => isSecondClick(e) || run()} />
  );
  const forget = () => tryStep({ forget: [pathText(path.steps)] });
  return (
    <li data-within={!isItem(path) && path.steps.some((step) => typeof step === 'number')}>
      <div>
        {path.label}
        {words !== undefined && ': '}
        <strong>{words}</strong>{' '}
        {flag && (
          <span className="status" data-tone="open">
            {flag}
          </span>
        )}
        <p className="soft">{origin}</p>
      </div>
      {!(isItem(path) && path.field.type.kind === 'record') && action('Change', Pencil, () => onChange(path))}
      {flag !== ASSUMED && (isItem(path) ? action('Remove', Trash2, forget) : action('Forget', X, forget))}
    </li>
  );
}

/** The facts of the case, with buttons to change or forget each. */
export function Facts({ shown, inputs }: { shown: StepResult; inputs: readonly Field[] }) {
  const [changing, setChanging] = useState<FactPath>();
  const rows = rowsOf(shown, inputs);
  return (
    <section aria-label="Facts of the case">
      <h3>Facts, as of {shown.saved.today}</h3>
      <ul className="consult-facts">
        <Paged items={rows} first={40}>
          {(row, at) => <FactRow key={at} row={row} onChange={setChanging} />}
        </Paged>
        {rows.length === 0 && <li className="soft">None yet.</li>}
      </ul>
      {changing && <ChangeDialog path={changing} onClose={() => setChanging(undefined)} />}
    </section>
  );
}
