import { HornbookError } from './errors.ts';
import { isObject } from './json.ts';

/**
 * Checks the format and version that each of our JSON files starts with, and gives its content. `version` is the
 * latest.
 */
export function openStored(
  stored: unknown,
  format: string,
  version: number,
  noun: string,
  parse: (text: string) => unknown = JSON.parse,
): Record<string, unknown> {
  let content = stored;
  if (typeof stored === 'string') {
    try {
      content = parse(stored.replace(/^\uFEFF/, ''));
    } catch (error) {
      const { message } = error as Error;
      const reason = error instanceof HornbookError ? message : `not valid JSON (${message})`;
      throw new HornbookError(`this ${noun} is damaged: it is ${reason}`);
    }
  } else if (isObject(stored) && typeof stored.toJSON === 'function') {
    content = stored.toJSON();
  }
  if (!isObject(content) || content.format !== format) {
    throw new HornbookError(`this is not a Hornbook ${noun}: it lacks "format": "${format}"`);
  }
  if (typeof content.version === 'number' && content.version > version) {
    throw new HornbookError(
      `this ${noun} has format version ${content.version}, and this Hornbook reads up to version ${version}; use a newer Hornbook`,
    );
  }
  if (!Number.isInteger(content.version) || (content.version as number) < 1)
    throw new HornbookError(`this ${noun} is damaged: it has no valid format version`);
  return content;
}
