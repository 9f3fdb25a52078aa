import type { Described, Expression, Period, Rule } from '../../kb/model.ts';
import { printExpression, printName, printText } from '../../kb/print.ts';
import { messageText } from './write-message.ts';

interface Clauses extends Partial<Pick<Described, 'about' | 'sources'> & Pick<Rule, 'overrides' | 'because'>> {
  label?: string | undefined;
  inForce?: Period | undefined;
  asOf?: Expression | undefined;
}

export const titled = (opening: string, title: string | undefined): string =>
  title === undefined ? opening : `${opening} ${printText(title)}`;

/** The opening of a statement, with each clause on an indented line of its own. */
export function withClauses(opening: string, clauses: Clauses): string {
  const { asOf, inForce, overrides = [], because, label, about, sources = [] } = clauses;
  const lines = [
    asOf && `as of ${printExpression(asOf)}`,
    inForce && `in force${inForce.from ? ` from ${inForce.from}` : ''}${inForce.to ? ` to ${inForce.to}` : ''}`,
    overrides.length > 0 && `overrides ${overrides.map(printName).join(', ')}`,
    because && `because ${messageText(because)}`,
    label && `label ${printText(label)}`,
    about && `about ${printText(about)}`,
    ...sources.map(({ file, quote }) => `source ${printText(file)} ${printText(quote)}`),
  ];
  return [opening, ...lines.flatMap((line) => (line ? `  ${line}` : []))].join('\n');
}
