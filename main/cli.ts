// The entry of the `hornbook` command: the commands of src/cli, and `studio`, which needs the backend.

import { port } from '../src/cli/options.ts';
import { addCommands, createProgram, runProgram } from '../src/cli/program.ts';
import { note, print, stopSignal } from '../src/cli/support/output.ts';

const program = createProgram();

program
  .command('studio')
  .description('open the studio')
  .argument('[path]', 'a project folder or a .rules file')
  .option('--browser', 'use the browser even if the desktop app can be had')
  .option('--no-open', 'print the address without opening a browser')
  .option('--port <number>', 'the port for the browser form; 0 picks a free one', port)
  .action(async (path, options) => (await import('./studio.ts')).studio(path, options, { print, note, stopSignal }));

addCommands(program);
runProgram(program);
