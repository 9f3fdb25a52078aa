import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { DEFAULT_BUDGET } from '../analysis/limits.ts';
import { EXPORT_FORMATS } from '../formats/exporting/export-formats.ts';
import { HornbookError } from '../kb/errors.ts';
import { messageOf } from '../util/catching.ts';
import {
  analysisOptions,
  budget,
  bytes,
  conventionOptions,
  modelOptions,
  percent,
  port,
  readingOptions,
  repeated,
  solverOptions,
} from './options.ts';
import { encodingOption } from './support/encoding.ts';
import { EXIT, type Exit, note } from './support/output.ts';

const KB = 'a .rules file, a folder of them, an exported .json, or - for standard input';
const SERVED = 'each a .rules file, a folder of them, or an exported .json';

/** Loads a command only when it is called, so that a quick one does not wait for the code of the others. */
const lazy =
  <Args extends unknown[]>(load: () => Promise<{ run(...args: Args): Promise<Exit> }>) =>
  async (...args: Args) => {
    process.exitCode = await (await load()).run(...args);
  };

export const createProgram = (): Command =>
  new Command('hornbook')
    .description('Write, check, run and export rules.\nExit codes: 0 clean, 1 findings, 2 could not run.')
    .version(version)
    .showHelpAfterError('(add --help to see what is accepted)')
    .exitOverride();

const groupByOption = (rows: string): Option =>
  new Option(
    '--group-by <column>',
    `for ${rows}: neighbouring rows with one value in this column are the items of one case`,
  );

/** Adds every command but `studio`, in the order of the help text. */
export function addCommands(program: Command): void {
  program
    .command('check')
    .description('list the problems in the rules')
    .argument('<kb>', KB)
    .option('--json', 'report as JSON')
    .action(lazy(() => import('./commands/check/check.ts')));

  program
    .command('fmt')
    .description('lay the rules out in the usual way, and align their tables')
    .argument('<kb>', 'a .rules file, a folder of them, or - to go from standard input to standard output')
    .option('--check', 'change nothing; list the files that would change, and exit 1 if there are any')
    .option('--json', 'report as JSON')
    .action(lazy(() => import('./commands/fmt.ts')));

  readingOptions(program.command('run'))
    .description('decide from one set of facts, or from each row of a file')
    .argument('<kb>', KB)
    .option('--facts <file>', 'facts as JSON or YAML, or - for standard input')
    .addOption(
      new Option('--each <file>', 'rows of CSV, TSV, xlsx, xls, ods, JSON Lines, JSON or YAML, or -').conflicts(
        'facts',
      ),
    )
    .addOption(groupByOption('--each'))
    .option('--out <file>', 'a .csv, .tsv, .xlsx or .jsonl file for --each, instead of JSON Lines on standard output')
    .option('--goal <name[=value]>', 'settle one variable, or test whether it has this value')
    .option('--today <date>', 'the date as year-month-day, if not the current one')
    .option('--why', 'say what decided the result')
    .option('--explain', 'say what every rule did, and why the others did not apply')
    .option('--report <file>', 'write the decision as an .html page, to print or send')
    .option('--json', 'report as JSON')
    .action(lazy(() => import('./commands/run/run.ts')));

  solverOptions(readingOptions(program.command('test')))
    .description('run regression cases')
    .argument('<kb>', KB)
    .argument(
      '[cases...]',
      "YAML, JSON, JSON Lines, CSV, TSV, xlsx, xls or ods files, or folders; by default the project's own",
    )
    .option('--today <date>', 'the date for cases that do not pin one')
    .option('--tolerance <number>', 'how far a number may be from the expected one')
    .option('--coverage', 'list the rules, branches and conditions that the cases leave untried')
    .option(
      '--min-coverage <percent>',
      'exit 1 unless this share of the rules and the branches of functions is covered',
      percent,
    )
    .option('--strength', 'make small slips in the rules, and list those that no case notices')
    .option('--budget <seconds>', `how long --strength may take; by default ${DEFAULT_BUDGET}`, budget)
    .option('--junit <file>', 'also write a JUnit report')
    .option('--html <file>', 'also write one self-contained page, with coverage')
    .option('--watch', 'run again whenever the rules or cases change')
    .option('--json', 'report as JSON')
    .action(lazy(() => import('./commands/test/test.ts')));

  analysisOptions(program.command('verify'))
    .description('prove, for all facts, that the rules have no conflict, gap, failure or loophole')
    .argument('<kb>', KB)
    .option('--budget <seconds>', `how long the whole run may take; by default ${DEFAULT_BUDGET}`, budget)
    .action(lazy(() => import('./commands/verify.ts')));

  analysisOptions(readingOptions(program.command('diff')))
    .description('prove that two versions decide alike, or show the cases that change')
    .argument('<old>', 'rules or an export; from git, a revision such as HEAD, or REVISION:PATH')
    .argument('<new>', 'the same')
    .option(
      '--data <file>',
      'also count the rows that change, in CSV, TSV, xlsx, xls, ods, JSON Lines, JSON or YAML, or -',
    )
    .addOption(groupByOption('--data'))
    .option('--out <file>', 'with --data, save the rows that change, as .csv, .tsv, .xlsx or .jsonl')
    .option('--where <condition>', 'compare only the facts that meet this, like "loss_date < 2027-01-01"')
    .action(lazy(() => import('./commands/diff/diff.ts')));

  analysisOptions(conventionOptions(program.command('suggest')))
    .description('find the facts or changes that reach a goal, or its best and worst case')
    .argument('<kb>', KB)
    .requiredOption('--goal <name[=value]>', 'the value to reach; a name alone gives its best and worst case')
    .option('--facts <file>', 'what is known, as JSON or YAML, or - for standard input')
    .option('--change <names>', 'plan with changes to these facts, named with commas between', repeated)
    .action(lazy(() => import('./commands/suggest.ts')));

  analysisOptions(program.command('generate'))
    .description('write cases that notice every small slip in the rules')
    .argument('<kb>', KB)
    .option('--out <file>', 'a .yaml file to make or add to, instead of standard output')
    .option('--budget <seconds>', `how long the whole run may take; by default ${DEFAULT_BUDGET}`, budget)
    .action(lazy(() => import('./commands/generate.ts')));

  modelOptions(program.command('draft'))
    .description('have a language model draft rules from a policy')
    .argument('<policy>', 'a .txt, .md, .docx or .pdf file, or - for standard input')
    .requiredOption('--out <folder>', 'a new or existing project')
    .addOption(new Option('--print-prompt', 'print the next prompt for a chat window').conflicts(['reply', 'accept']))
    .option('--reply <file>', "the chat window's reply, or - for standard input")
    .option(
      '--answer <clause=words>',
      'answer or instruct on a clause, which redrafts it; no words withdraws',
      repeated,
    )
    .option(
      '--confirm <clause>',
      'say that the rules are right for this clause, or with `all` for every change',
      repeated,
    )
    .option('--accept', 'put the proposals into a project that has rules of its own, unreviewed')
    .option('--json', 'report as JSON')
    .action(lazy(() => import('./commands/draft/draft.ts')));

  modelOptions(readingOptions(program.command('ask')))
    .description('talk a case through: asks for what is missing, and reads each answer from a line of standard input')
    .argument('<kb...>', SERVED)
    .option('--document <file>', 'take facts from a .txt, .md, .docx or .pdf file, or - for standard input', repeated)
    .option('--say <words>', 'open with a story, an answer or a correction', repeated)
    .option('--goal <name[=value]>', 'settle one variable, or test whether it has this value')
    .option('--today <date>', 'the date as year-month-day, if not the current one')
    .option('--all', 'list all that is missing at once')
    .option('--question <words>', 'ask this at the end, like "Why?" or "What if salary is 1800?"', repeated)
    .option('--data <file>', 'ask what keeps happening in these rows')
    .addOption(groupByOption('--data'))
    .option('--reword', 'have the model put the answer into its own words too')
    .option('--save-case <file>', 'add the facts and the result to a .yaml file of cases')
    .option('--report <file>', 'write the decision as an .html page, to print or send')
    .option('--state <file>', 'keep the consultation in this file, and go on from it if it is there')
    .addOption(new Option('--resume <id>', 'go on with one that is kept in the project').conflicts('state'))
    .option('--no-keep', 'do not keep it in the project')
    .option('--json', 'report as JSON')
    .action(lazy(() => import('./commands/ask/ask.ts')));

  program
    .command('consultations')
    .description('list, search, export or delete the past consultations of a project')
    .argument('<project>', 'a folder of rules')
    .argument('[words...]', 'only those that hold all of these')
    .option('--log', 'show every step of each')
    .addOption(new Option('--export <file>', 'write them as JSON Lines, or - for standard output').conflicts('json'))
    .addOption(new Option('--delete <id>', 'delete this one').argParser(repeated).conflicts(['export', 'log']))
    .option('--json', 'report as JSON')
    .action(lazy(() => import('./commands/consultations.ts')));

  program
    .command('export')
    .description('write the knowledge base for a runtime, a chatbot or an auditor')
    .argument('<kb>', KB)
    .addOption(
      new Option('--format <format>', 'the format to write').choices(Object.keys(EXPORT_FORMATS)).default('hornbook'),
    )
    .option('--out <file>', 'where to write, instead of standard output')
    .action(lazy(() => import('./commands/export.ts')));

  program
    .command('import')
    .description('turn an export, a DMN model or a BRR file into rules')
    .argument('<file>', 'the file, or - for standard input')
    .option('--out <file>', 'a new .rules file, instead of standard output')
    .option('--force', 'replace the file if it is there')
    .option('--json', 'report as JSON')
    .action(lazy(() => import('./commands/import.ts')));

  modelOptions(program.command('serve'))
    .description('answer requests for decisions and consultations over HTTP; a model is used only if one is named')
    .argument('<kb...>', SERVED)
    .option('--port <number>', '0 picks a free one', port, 8080)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .addOption(new Option('--token <secret>', 'answer only requests with this bearer token').env('HORNBOOK_TOKEN'))
    .option('--max-body <bytes>', 'refuse longer requests', bytes, 1_000_000)
    .action(lazy(() => import('./commands/serve.ts')));

  program
    .command('mcp')
    .description('offer each knowledge base to a chatbot, as an MCP tool over standard input and output')
    .argument('<kb...>', SERVED)
    .action(lazy(() => import('./commands/mcp.ts')));

  // The studio asks for the encoding in its window, and past consultations are Hornbook's own files.
  for (const command of program.commands)
    if (!['studio', 'consultations'].includes(command.name())) encodingOption(command);
}

function fail(error: unknown): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.clean : EXIT.couldNotRun;
  // Commander has printed its own message.
  if (error instanceof CommanderError) return;
  const message = messageOf(error);
  const lines = error instanceof HornbookError ? message.split('\n') : [`a fault in Hornbook itself: ${message}`];
  for (const line of lines) note(`error: ${line}`);
}

/** Runs the command that the process's arguments name, and sets the exit code. */
export function runProgram(program: Command): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` has seen all it wants.
    if (error.code === 'EPIPE') process.exit();
    note(`error: the output could not be written: ${error.message}`);
    process.exit(EXIT.couldNotRun);
  });

  // Node ends with 0 when nothing is left to wait for, even in the middle of a command.
  const stalled = () => fail('the command stopped before it was done');
  process.once('beforeExit', stalled);
  program
    .parseAsync()
    .catch(fail)
    .finally(() => process.off('beforeExit', stalled));
}
