/** Reads what only a table that is kept in a sheet has: its file, and the clauses that say how to read that. */
import { listed, ticked } from '../../util/wording.ts';
import { ParseError, textOf } from '../syntax/source-file.ts';
import type { SheetOptions, WrittenSheet } from '../syntax/syntax.ts';
import { readText } from './expressions.ts';
import { type ParseNode, partsOfNode } from './tree.ts';

const CHOICES: Record<string, string[] | undefined> = {
  decimal: ['point', 'comma'],
  dates: ['day-first', 'month-first'],
};

/** `holders` are the table's opening, and the runs of clauses among its rows. It is undefined for an ordinary table. */
export function readSheetClauses(holders: readonly ParseNode[]): Pick<WrittenSheet, 'file' | 'options'> | undefined {
  const parts = holders.flatMap(({ children }) => children);
  const [file, second] = parts.filter(({ name }) => name === 'SheetFile').map((part) => partsOfNode(part)[0]);
  if (second) throw new ParseError(second, 'this table already has a file', 'keep one of the two');
  const options: Record<string, string> = {};
  for (const clause of parts.filter(({ name }) => name === 'SheetOption')) {
    const [written] = partsOfNode(clause);
    const [word = ''] = /^\w+/.exec(textOf(clause)) ?? [];
    const value = written.name === 'Text' ? readText(written) : textOf(written);
    const choices = CHOICES[word];
    if (!file) {
      const help = 'remove it, or name the file after the table, like `table rates from "rates.csv"`';
      throw new ParseError(clause, `only a table kept in a sheet takes ${ticked(word)}`, help);
    }
    if (word in options) throw new ParseError(clause, `this table already has ${ticked(word)}`, 'keep one of the two');
    if (choices && !choices.includes(value)) {
      const help = `write ${listed(
        choices.map((choice) => ticked(`${word} ${choice}`)),
        'or',
      )}`;
      throw new ParseError(
        written,
        `${ticked(value)} is not a way to write ${word === 'dates' ? word : 'decimals'}`,
        help,
      );
    }
    options[word] = value;
  }
  return file && { file: { text: readText(file), span: file }, options: options as SheetOptions };
}
