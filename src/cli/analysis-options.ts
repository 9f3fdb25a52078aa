import { type Command, InvalidArgumentError } from 'commander';
import { DEFAULT_ITEMS, DEFAULT_SECONDS, MOST_ITEMS, MOST_SECONDS } from '../analysis/limits.ts';

function seconds(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text) && Number(text) > 0 && Number(text) <= MOST_SECONDS) return Number(text);
  throw new InvalidArgumentError(`Give a number of seconds above 0, up to ${MOST_SECONDS}.`);
}

function items(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MOST_ITEMS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MOST_ITEMS}.`);
}

/** Adds the options of every command that uses the solver. */
export const analysisOptions = (command: Command): Command =>
  command
    .option('--today <date>', 'the date as year-month-day, if not the current one')
    .option('--timeout <seconds>', 'how long the solver may take over each question', seconds, DEFAULT_SECONDS)
    .option('--items <count>', 'how many items of a list to follow one by one', items, DEFAULT_ITEMS)
    .option('--json', 'report as JSON');
