/** Puts a case's differences into labels and words, for people who do not know the names in the rules. */
import { IN_DIGITS, inWords, statusInWords, variableAt, variableLabel } from '../data/values/in-words.ts';
import type { Outcome } from '../engine/evaluation/result.ts';
import { ruleName } from '../engine/explain/phrases.ts';
import type { Json } from '../kb/json.ts';
import type { CompiledKb } from '../kb/model.ts';
import { capitalised } from '../util/wording.ts';
import type { CaseDifference } from './case.ts';
import { itemPathsOf } from './item-paths.ts';

/** What a case expects beside what it got. An item's field is called as its column is. */
export function caseContrast(difference: CaseDifference, kb: CompiledKb) {
  const { kind, variable = '', expected, actual, status, noSuchItem } = difference;
  const both = (subject: string, word: (side: Json) => string) => ({
    subject,
    expected: word(expected),
    actual: noSuchItem ? 'No such item' : word(actual),
  });
  if (kind === 'refused') return both('Refused', (side) => (side === true ? 'Yes' : [side].flat().join('; ') || 'No'));
  if (kind === 'verdict') return both('Hypothesis', (side) => capitalised(String(side)));
  if (kind === 'missing')
    return both(
      'Still needed',
      (side) => (side as string[]).map((fact) => variableLabel(kb, fact)).join(', ') || 'Nothing',
    );
  const items = itemPathsOf(kb);
  const [ofItem, { label, field }] = [items.named(variable), variableAt(kb, variable)];
  const subject = ofItem ? items.labelOf(ofItem) : label;
  if (kind === 'status') return both(subject, (side) => statusInWords(side as Outcome['status']));
  // Long amounts are cut short, and may differ only past the cut.
  const shownAs = inWords(expected, field) === inWords(actual, field) ? IN_DIGITS : field;
  const contrast = both(subject, (side) => (side === null ? 'No value' : inWords(side, shownAs)));
  return status && status !== 'decided' ? { ...contrast, actual: statusInWords(status) } : contrast;
}

/** The cause, with rules by their titles and facts by their labels. It may be empty. */
export function causeInWords({ cause = '', status }: CaseDifference, kb: CompiledKb): string {
  const namesRules = status === 'decided' || status === 'conflict';
  return cause.replace(/`([^`]+)`/g, (written, name: string) => {
    const rule = namesRules && kb.rules.find(({ id }) => id === name);
    if (rule)
      return rule.kind === 'define' ? 'its definition' : rule.kind === 'default' ? 'its default' : ruleName(rule);
    const { label, field } = variableAt(kb, name);
    return field ? label : written;
  });
}

export function differenceInWords(difference: CaseDifference, kb: CompiledKb): string {
  const { subject, expected, actual } = caseContrast(difference, kb);
  const cause = causeInWords(difference, kb);
  return `${subject}: expected ${expected}, got ${actual}${cause && `; ${cause}`}`;
}
