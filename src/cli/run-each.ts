import { once } from 'node:events';
import { open } from 'node:fs/promises';
import { lineBatches } from '../cases/reading/lines.ts';
import type { Decision } from '../engine/decision.ts';
import type { Facts } from '../engine/facts.ts';
import { writeAtomically } from '../files/atomic-write.ts';
import { failAt } from '../files/file-error.ts';
import { HornbookError } from '../kb/errors.ts';
import { parseJson } from '../kb/json.ts';
import { counted } from '../kb/text.ts';
import { nameOf } from './input.ts';
import { EXIT, type Exit, note, refuseOverwriting } from './output.ts';

// A file whose every line has keys of its own would otherwise fill the screen, and the memory.
const MAX_WARNINGS = 100;

/** Writes one line for each line that is not blank, so that results can be matched to their facts by position. */
export async function runEach(
  { from, to, kbPath }: { from: string; to: string; kbPath: string },
  decide: (facts: Facts) => Decision,
  asJson: (decision: Decision) => string,
): Promise<Exit> {
  const spreadsheet = [from, to].find((path) => /\.(csv|tsv|xlsx?)$/i.test(path));
  if (spreadsheet)
    throw new HornbookError(`${spreadsheet}: --each reads and writes JSON Lines, one JSON object to a line`);
  if (to !== '-') await refuseOverwriting(to, [from, kbPath]);
  const name = nameOf(from);
  const input = from === '-' ? process.stdin : (await open(from).catch(failAt(from))).createReadStream();
  const warned = new Set<string>();
  const count = { lines: 0, decided: 0, inError: 0, refused: 0 };

  const resultFor = (text: string): string => {
    const line = ++count.lines;
    if (text.trim() === '') return '';
    try {
      const decision = decide(parseJson(text) as Facts);
      for (const { message } of decision.warnings) {
        if (warned.has(message) || warned.size >= MAX_WARNINGS) continue;
        warned.add(message);
        note(`warning: ${name}, line ${line}: ${message}`);
      }
      count.decided++;
      if (decision.message === 'ERROR') count.inError++;
      return `${asJson(decision)}\n`;
    } catch (error) {
      if (!(error instanceof HornbookError)) throw error;
      count.refused++;
      for (const reason of error.message.split('\n')) note(`error: ${name}, line ${line}: ${reason}`);
      return `${JSON.stringify({ line, error: error.message })}\n`;
    }
  };

  async function* results(): AsyncGenerator<Buffer> {
    for await (const lines of lineBatches(input, name)) yield Buffer.from(lines.map(resultFor).join(''));
  }

  if (to !== '-') await writeAtomically(to, results());
  else for await (const chunk of results()) if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');

  const { decided, inError, refused } = count;
  if (to !== '-' || inError + refused > 0 || decided === 0) {
    note(
      `${counted(decided, 'decision')}, ${inError} with a conflict or failure; ${counted(refused, 'line')} refused.`,
    );
  }
  return refused > 0 ? EXIT.couldNotRun : inError > 0 ? EXIT.findings : EXIT.clean;
}
