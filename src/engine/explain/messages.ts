/** Fills in the `because` of a rule. */

import type { ShownType } from '../../kb/amounts.ts';
import { HornbookError } from '../../kb/errors.ts';
import type { CompiledKb, MessagePart, Rule } from '../../kb/model.ts';
import { gapIn } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { unlessThrown } from '../../util/catching.ts';
import type { Item } from '../evaluation/items.ts';
import type { Run } from '../evaluation/run.ts';
import { scopeOf } from '../evaluation/scope.ts';
import { Phrases, valueInWords } from './phrases.ts';

const phrasesFor = new WeakMap<CompiledKb, Phrases>();

function filledIn(run: Run, { value, type }: MessagePart, rule: Rule, item: Item | undefined): string {
  if (!value) return '';
  const { program, slots } = run;
  // A message changes no outcome, so one that takes too many steps is shown without the value.
  const found = unlessThrown(HornbookError, () => {
    run.alsoSettle(program.dependencies.readBy([value]));
    run.enter(item);
    return program.evaluator.shown(value, scopeOf(rule))(slots);
  });
  if (found === undefined || gapIn(found)) return '…';
  const phrases = cached(phrasesFor, program.kb, () => new Phrases(program.kb));
  const shown = () => phrases.inside(phrases.blocks.of(rule), () => phrases.shownTypeOf(value));
  // The author writes any unit beside the braces.
  const style = type?.kind === 'number' && { bareDigits: (shown() as ShownType | undefined)?.bareDigits ?? 0 };
  return valueInWords(found, type && { ...type, ...style });
}

/** The author's words for why a rule applies to this item, or to the whole case. Undefined if there are none. */
export function messageOf(run: Run, rule: Rule, item: Item | undefined): string | undefined {
  const parts = rule.because ?? run.program.tableOf(rule)?.because;
  return parts?.map((part) => part.text + filledIn(run, part, rule, item)).join('');
}

export const hasMessages = ({ rules, tables }: CompiledKb): boolean =>
  [...rules, ...tables].some(({ because }) => because);
