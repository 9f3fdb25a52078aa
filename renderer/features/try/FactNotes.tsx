// What the form says beside a fact.
import { valueInWords } from '../../../src/engine/explain/phrases.ts';
import type { Field } from '../../../src/kb/model.ts';
import { constantOf } from '../../../src/kb/values.ts';
import { LinkButton } from '../../kit/controls/Button.tsx';
import { useReasoning } from '../../state/reasoning/store.ts';
import { type Entry, UNKNOWN } from '../../state/try/entries.ts';
import { readEntry } from '../../state/try/read-entries.ts';

export function Needed({ path }: { path: string }) {
  const isNeeded = useReasoning(({ answer }) => answer?.kind === 'decided' && answer.missing.has(path));
  return isNeeded && <span className="needed">Needed</span>;
}

export function Unreadable({ id, problem, onClear }: { id?: string; problem: string; onClear(): void }) {
  return (
    <p className="fact-problem">
      <span id={id}>{problem} For now it counts as unknown.</span> <LinkButton label="Clear" onClick={onClear} />
    </p>
  );
}

/** The titles of the broken requirements that read this fact. */
export function useUnmet(path: string): string[] {
  const unmet = useReasoning(({ answer }) => (answer?.kind === 'refused' ? answer.unmet : undefined)) ?? [];
  return unmet.filter(({ facts }) => facts.includes(path)).map(({ title }) => title);
}

export const UnmetTitles = ({ id, titles }: { id?: string; titles: string[] }) =>
  titles.length > 0 && (
    <p id={id} className="fact-problem">
      Does not meet {titles.map((title) => `“${title}”`).join(' or ')}.
    </p>
  );

/** What stands in for a fact that is not given, in words. Undefined if nothing does. */
const assumedFor = (field: Field): string | undefined =>
  field.assume && valueInWords(constantOf(field.assume) ?? null, field);

/** Says what an empty field is taken to be, and lets the user say instead that nobody knows. */
export function Assumption({ field, entry, onChange }: { field: Field; entry: Entry; onChange(entry: Entry): void }) {
  const assumed = assumedFor(field);
  const { isLeftOut, value, problem } = readEntry(entry, field.type, field);
  const isUnknown = entry?.kind === 'unknown' || (entry?.kind === 'typed' && value === undefined && !problem);
  if (assumed === undefined || !(isLeftOut || isUnknown)) return null;
  return (
    <p className="fact-about assumption">
      {isLeftOut ? `Assumed to be ${assumed}.` : 'Unknown, so nothing is assumed.'}{' '}
      <LinkButton
        label={isLeftOut ? 'Do not assume' : `Assume ${assumed}`}
        onClick={() => onChange(isLeftOut ? UNKNOWN : undefined)}
      />
    </p>
  );
}
