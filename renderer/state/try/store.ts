import { create } from 'zustand';
import type { Case } from '../../../src/cases/case.ts';
import { afterRemoval } from '../../../src/data/values/names.ts';
import { withoutPositions } from '../../../src/kb/blocks.ts';
import { type Field, TODAY } from '../../../src/kb/model.ts';
import { currentDate } from '../../../src/util/today.ts';
import { type Entries, type Entry, entriesFrom, typed, valuesIn, withEntry, withNothingAssumed } from './entries.ts';
import type { TryQuestion } from './question.ts';

interface TryState {
  entries: Entries;
  /** The value of `today` until another date is entered. */
  currentDate: string;
  /** Undefined asks for all outputs. */
  asked?: TryQuestion;
  /** The path of the item that the explanation is about. It is empty for the whole case. Undefined follows the question. */
  explained?: string | undefined;
  /** Whether the explanation has every rule, and not only what decided. */
  showsEveryRule?: boolean;
  /** The sample that the form shows, until a fact is changed. */
  sample?: { key: string; problems: string[] };
  /** The entries before several values were removed at once, so that one wrong click can be undone. */
  replaced?: Entries;
  /** The question as it was before the removal of an item moved it, to come back with `replaced`. */
  askedBefore?: TryQuestion | undefined;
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

export const setQuestion = (asked: TryQuestion | undefined): void =>
  useTry.setState({ asked, askedBefore: undefined, explained: undefined });

/** Keeps the question and the explanation on the same item when another is removed. Without its item, a question is for all. */
export function followRemoval(list: string, position: number): void {
  useTry.setState(({ asked, explained }) => {
    const variable = asked && afterRemoval(asked.variable, list, position);
    return {
      asked:
        asked && (variable ? { ...asked, variable } : { variable: withoutPositions(asked.variable), value: undefined }),
      askedBefore: asked,
      explained: explained && afterRemoval(explained, list, position),
    };
  });
}

export function setEntry(name: string, entry: Entry): void {
  useTry.setState(({ entries }) => ({
    entries: withEntry(entries, name, entry),
    sample: undefined,
    askedBefore: undefined,
    replaced: valuesIn(entries.get(name)) - valuesIn(entry) > 1 ? entries : undefined,
  }));
}

function replaceEntries(entries: Entries, sample?: TryState['sample']): void {
  useTry.setState((before) => {
    const wasTyped = before.sample === undefined && before.entries.size > 0;
    return {
      entries,
      sample,
      askedBefore: undefined,
      explained: undefined,
      replaced: wasTyped ? before.entries : before.replaced,
    };
  });
}

export const clearFacts = (): void => replaceEntries(new Map());

export function restoreFacts(): void {
  const { entries, replaced = entries, asked, askedBefore = asked } = useTry.getState();
  useTry.setState({
    entries: replaced,
    asked: askedBefore,
    askedBefore: undefined,
    sample: undefined,
    replaced: undefined,
  });
}

export function loadSample(
  key: string,
  { facts, today, problems, ignoredFactNotes = [] }: Pick<Case, 'facts' | 'today' | 'problems' | 'ignoredFactNotes'>,
  inputs: readonly Field[],
): void {
  const given = entriesFrom(facts, inputs);
  // A fact that a faulty case lacks may be the very one that could not be read.
  const entries = problems.length > 0 ? withNothingAssumed(given, inputs) : given;
  const givesToday = entries.get(TODAY)?.kind === 'typed';
  const dated = givesToday ? entries : withEntry(entries, TODAY, today === undefined ? undefined : typed(today));
  replaceEntries(dated, { key, problems: [...problems, ...ignoredFactNotes] });
}
