import { type Command, InvalidArgumentError, Option } from 'commander';

function year(text: string): number {
  if (/^[1-9]\d{3}$/.test(text) && Number(text) <= 9900) return Number(text);
  throw new InvalidArgumentError('Give a year with four digits, such as 1930.');
}

/** Adds the options that settle what a file leaves open. */
export const conventionOptions = (command: Command): Command =>
  command
    .addOption(
      new Option('--dates <order>', 'how to read a date like 03/04/2025').choices(['day-first', 'month-first']),
    )
    .addOption(new Option('--decimal <mark>', 'the decimal mark, for a number like 1,234').choices(['point', 'comma']))
    .option('--years-from <year>', 'where two-digit years begin: from 1930, 29 is 2029 and 30 is 1930', year);

/** Those, for a command that reads rows. */
export const readingOptions = (command: Command): Command =>
  conventionOptions(command).option('--sheet <name>', 'the sheet to read, in a workbook with several');
