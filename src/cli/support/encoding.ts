import { normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import { type Command, InvalidArgumentError } from 'commander';

let named: string | undefined;

/** What `--encoding` names. It holds for every file that the command reads, and that is not UTF-8. */
export const namedEncoding = (): string | undefined => named;

export function encodingOption(command: Command): void {
  command.option('--encoding <name>', 'for text files that are not UTF-8, such as windows-1252', (label) => {
    const encoding = normalizeEncoding(label);
    // The standard gives this name to encodings that it refuses to read. ISO-2022-JP would pass for UTF-8, and be misread.
    if (!encoding || encoding === 'replacement' || encoding === 'iso-2022-jp')
      throw new InvalidArgumentError('Name one such as windows-1252, windows-1250, macintosh, shift_jis or utf-16le.');
    named = encoding;
    return encoding;
  });
}
