import { type Command, InvalidArgumentError } from 'commander';
import { encodingNamed } from '../../data/files/encodings.ts';

let named: string | undefined;

/** What `--encoding` names. It holds for every file that the command reads, and that is not UTF-8. */
export const namedEncoding = (): string | undefined => named;

export function encodingOption(command: Command): void {
  command.option('--encoding <name>', 'for text files that are not UTF-8, such as windows-1252', (label) => {
    const encoding = encodingNamed(label);
    if (!encoding)
      throw new InvalidArgumentError('Name one such as windows-1252, windows-1250, macintosh, shift_jis or utf-16le.');
    named = encoding;
    return encoding;
  });
}
