// The options that several commands share, and the parsers of their values.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_ITEMS, DEFAULT_SECONDS, MAX_BUDGET, MAX_ITEMS, MAX_SECONDS } from '../analysis/limits.ts';
import { CONTEXT_TOKENS, DEFAULT_CLAUDE, PROVIDER_NAMES, PROVIDERS } from '../llm/providers.ts';

const WHOLE = /^\d+$/;
const DECIMAL = /^\d+(\.\d+)?$/;

const numberParser =
  (form: RegExp, least: number, most: number, advice: string) =>
  (text: string): number => {
    const number = Number.parseFloat(text);
    if (form.test(text) && number >= least && number <= most) return number;
    throw new InvalidArgumentError(advice);
  };

export const port = numberParser(WHOLE, 0, 65_535, 'A port is a whole number from 0 to 65535.');
export const percent = numberParser(/^\d+(\.\d+)?%?$/, 0, 100, 'A share is a number from 0 to 100.');
export const bytes = numberParser(/^[1-9]\d*$/, 1, 1e9 - 1, 'Give a whole number of bytes, below a thousand million.');
const year = numberParser(/^\d{4}$/, 1000, 9900, 'Give a year with four digits, such as 1930.');
const items = numberParser(/^[1-9]\d*$/, 1, MAX_ITEMS, `Give a whole number from 1 to ${MAX_ITEMS}.`);
const seconds = (most: number, advice: string) => numberParser(DECIMAL, Number.MIN_VALUE, most, advice);
const solverSeconds = seconds(MAX_SECONDS, `Give a number of seconds above 0, up to ${MAX_SECONDS}.`);
export const budget = seconds(MAX_BUDGET, `A budget is a number of seconds above 0, up to ${MAX_BUDGET}.`);
const modelSeconds = seconds(86_400, 'A timeout is a number of seconds above 0, up to 86400.');
const { least, most } = CONTEXT_TOKENS;
const tokens = numberParser(WHOLE, least, most, `A context size is a whole number of tokens from ${least} to ${most}.`);

/** Collects the values of an option that may be given several times. */
export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

/** Adds the options that say how to read ambiguous dates and numbers. */
export const conventionOptions = (command: Command): Command =>
  command
    .addOption(
      new Option('--dates <order>', 'how to read a date like 03/04/2025').choices(['day-first', 'month-first']),
    )
    .addOption(new Option('--decimal <mark>', 'the decimal mark, for a number like 1,234').choices(['point', 'comma']))
    .option('--years-from <year>', 'where two-digit years begin: from 1930, 29 is 2029 and 30 is 1930', year);

/** Adds the same options and `--sheet`, for a command that reads rows. */
export const readingOptions = (command: Command): Command =>
  conventionOptions(command).option('--sheet <name>', 'the sheet to read, in a workbook with several');

/** Adds the limits of each question to the solver. */
export const solverOptions = (command: Command): Command =>
  command
    .option(
      '--timeout <seconds>',
      `how long the solver may take over each question; by default ${DEFAULT_SECONDS}`,
      solverSeconds,
    )
    .option('--items <count>', `how many items of a list to follow one by one; by default ${DEFAULT_ITEMS}`, items);

/** Adds the options of every command that uses the solver. */
export const analysisOptions = (command: Command): Command =>
  solverOptions(command)
    .option('--today <date>', 'the date as year-month-day, if not the current one')
    .option('--json', 'report as JSON');

/** Adds the options that choose a model. None takes a key, which other users could read in the list of processes. */
export function modelOptions(command: Command): Command {
  const { anthropic, openai } = PROVIDERS;
  return command
    .addOption(
      new Option('--provider <name>', 'Claude, with ANTHROPIC_API_KEY, or any OpenAI-compatible server')
        .choices(PROVIDER_NAMES)
        .default('anthropic'),
    )
    .option('--model <name>', `the model; by default ${DEFAULT_CLAUDE}, or the server's only one`)
    .option('--base-url <address>', "the server's address")
    .option(
      '--context <tokens>',
      `how much the model can hold; by default ${anthropic.contextTokens} for Claude, else ${openai.contextTokens}`,
      tokens,
    )
    .option(
      '--timeout <seconds>',
      `how long the model may be silent; by default ${anthropic.silenceSeconds} for Claude, else ${openai.silenceSeconds}`,
      modelSeconds,
    );
}
