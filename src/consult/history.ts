import { shortened } from '../data/values/cell-text.ts';
import { writeJson } from '../kb/json.ts';
import { fold } from '../kb/text.ts';
import type { SavedConsultation } from './facts/saved-consultation.ts';

/** A past consultation as a line of a list. */
export interface ConsultationSummary {
  id: string;
  kb: string | undefined;
  /** The time of its last log entry. */
  at: string;
  title: string;
  /** The last decision in its log. */
  result: string;
}

export function summariseConsultation({ id, kb, log, statements, told }: SavedConsultation): ConsultationSummary {
  const facts = log.filter(({ kind }) => kind === 'fact').slice(0, 3);
  const opening = told[0]?.text ?? (statements.length > 0 ? facts.map(({ text }) => text).join(' ') : 'No facts yet');
  return {
    id,
    kb,
    at: log.at(-1)?.at ?? '',
    title: shortened(opening.replace(/\s+/g, ' ').trim(), 80),
    result: log.findLast(({ kind }) => kind === 'decided')?.text ?? '',
  };
}

/** A number is found with or without its thousands marks. */
const searchable = (text: string): string => fold(text).replace(/(?<=\d),(?=\d{3})/g, '');

/** Whether every word occurs in the consultation's messages, facts or last decision. */
export function mentions(saved: SavedConsultation, words: string): boolean {
  const lines = saved.log.filter(({ kind }) => kind === 'said' || kind === 'fact' || kind === 'document');
  const all = searchable(
    [
      saved.id,
      saved.kb,
      summariseConsultation(saved).result,
      ...[...saved.told, ...lines].map(({ text }) => text),
    ].join('\n'),
  );
  return searchable(words)
    .split(/\s+/)
    .every((word) => all.includes(word));
}

/** A consultation in which nothing has been said is not saved. */
export const isWorthSaving = ({ told, statements, skipped, assumptions = [], log }: SavedConsultation): boolean =>
  told.length + statements.length + skipped.length + assumptions.length > 0 || log.some(({ kind }) => kind === 'fact');

export const asJsonLines = (all: readonly SavedConsultation[]): string =>
  all.map((saved) => `${writeJson(saved)}\n`).join('');

/** The model's replies in these consultations, as a cache. `all` has the newest first, and the newest reply wins. */
export const repliesIn = (all: readonly SavedConsultation[]): Map<string, string> =>
  new Map(all.toReversed().flatMap(({ replies }) => Object.entries(replies)));
