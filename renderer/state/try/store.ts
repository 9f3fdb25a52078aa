import { create } from 'zustand';
import type { Case } from '../../../src/cases/case.ts';
import { type Field, TODAY } from '../../../src/kb/model.ts';
import { currentDate } from '../../../src/util/today.ts';
import { type Entries, type Entry, entriesFrom, typed, valuesIn, withEntry } from './entries.ts';
import type { TryQuestion } from './question.ts';

interface TryState {
  entries: Entries;
  /** The value of `today` until another date is entered. */
  currentDate: string;
  /** Undefined asks for all outputs. */
  asked?: TryQuestion;
  /** The path of the item that the explanation is about. Undefined is the whole case, or the item in the question. */
  explained?: string;
  /** The sample that the form shows, until a fact is changed. */
  sample?: { key: string; problems: string[] };
  /** The entries before several values were removed at once, so that one wrong click can be undone. */
  replaced?: Entries;
}

const initialState = (): TryState => ({ entries: new Map(), currentDate: currentDate() });

export const useTry = create<TryState>(initialState);

export const resetTry = (): void => useTry.setState(initialState(), true);

/** A window left open overnight must not go on deciding as of yesterday. */
export function keepDateCurrent(): void {
  setInterval(() => {
    if (useTry.getState().currentDate !== currentDate()) useTry.setState({ currentDate: currentDate() });
  }, 10_000);
}

export const setQuestion = (asked: TryQuestion | undefined): void => useTry.setState({ asked });

export function setEntry(name: string, entry: Entry): void {
  useTry.setState(({ entries }) => ({
    entries: withEntry(entries, name, entry),
    sample: undefined,
    replaced: valuesIn(entries.get(name)) - valuesIn(entry) > 1 ? entries : undefined,
  }));
}

function replaceEntries(entries: Entries, sample?: TryState['sample']): void {
  useTry.setState((before) => {
    const wasTyped = before.sample === undefined && before.entries.size > 0;
    return { entries, sample, replaced: wasTyped ? before.entries : before.replaced };
  });
}

export const clearFacts = (): void => replaceEntries(new Map());

export function restoreFacts(): void {
  const { entries, replaced = entries } = useTry.getState();
  useTry.setState({ entries: replaced, sample: undefined, replaced: undefined });
}

export function loadSample(
  key: string,
  { facts, today, problems, ignoredFactNotes = [] }: Pick<Case, 'facts' | 'today' | 'problems' | 'ignoredFactNotes'>,
  inputs: readonly Field[],
): void {
  const entries = entriesFrom(facts, inputs);
  const givesToday = entries.get(TODAY)?.kind === 'typed';
  const dated = givesToday ? entries : withEntry(entries, TODAY, today === undefined ? undefined : typed(today));
  replaceEntries(dated, { key, problems: [...problems, ...ignoredFactNotes] });
}
