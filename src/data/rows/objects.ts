/** Reads JSON, JSON Lines and YAML as a list of items, each with its line numbers. */
import { visit } from 'jsonc-parser';
import { prefixError } from '../../kb/error-prefix.ts';
import { HornbookError } from '../../kb/errors.ts';
import { isObject, parseJson } from '../../kb/json.ts';
import { MAX_LIST_LENGTH, pastLimit } from '../../kb/limits.ts';
import type { Field } from '../../kb/model.ts';
import { orError } from '../../util/catching.ts';
import { ticked } from '../../util/wording.ts';
import { type DataFile, readText } from '../files/data-file.ts';
import { lineBatches } from '../files/lines.ts';
import { isBlank, isFence } from '../values/cell-text.ts';
import { pathsNamed } from '../values/names.ts';

/** One item of a list, or one line of JSON Lines. */
export interface FileItem {
  line: number;
  lastLine: number;
  written: unknown;
  /** Why the line is not JSON. */
  fault?: string;
}

export async function* jsonLines(file: DataFile): AsyncGenerator<FileItem[]> {
  let line = 0;
  for await (const lines of lineBatches(file)) {
    yield lines.flatMap((text): FileItem | [] => {
      line++;
      if (isBlank(text) || isFence(text)) return [];
      const written = orError(HornbookError, () => parseJson(text));
      if (written instanceof HornbookError) return { line, lastLine: line, written: text, fault: written.message };
      return { line, lastLine: line, written };
    });
  }
}

/** Exports often wrap their list, as in `{"rows": […]}`. */
function wrapperKey(whole: unknown, fields: readonly Field[]): string | undefined {
  if (!isObject(whole) || Object.keys(whole).some((key) => pathsNamed(fields, key).paths.length > 0)) return undefined;
  const lists = Object.keys(whole).filter((key) => Array.isArray(whole[key]));
  return lists.length === 1 ? lists[0] : undefined;
}

/** Refuses a `today` or `tolerance` beside the list. It looks as if it applied to every item, but it would be ignored. */
function refuseSharedSettings(whole: unknown, fields: readonly Field[]): void {
  if (!isObject(whole)) return;
  const { today, tolerance, ...rest } = whole;
  const key = today === undefined && tolerance === undefined ? undefined : wrapperKey(rest, fields);
  if (key === undefined || !(rest[key] as unknown[]).some(isObject)) return;
  const setting = today === undefined ? 'tolerance' : 'today';
  throw new HornbookError(`${ticked(setting)} stands outside ${ticked(key)}; write it in each item that needs it`);
}

type Span = [start: number, end: number];

function parsedJson(text: string): { whole: unknown; spans(key?: string): Span[] } {
  return {
    whole: parseJson(text),
    spans(key) {
      // A tree of the whole text would take many times its memory.
      const spans: Span[] = [];
      const level = key === undefined ? 1 : 2;
      let depth = 0;
      let isWanted = key === undefined;
      const begin = (offset: number) => {
        if (depth++ === level && isWanted) spans.push([offset, offset]);
      };
      const end = (offset: number, length: number) => {
        if (--depth === level && isWanted) (spans.at(-1) as Span)[1] = offset + length;
      };
      visit(text, {
        onObjectBegin: begin,
        onArrayBegin: begin,
        onObjectEnd: end,
        onArrayEnd: end,
        onObjectProperty(name) {
          if (depth === 1) isWanted = name === key;
        },
        onLiteralValue(_, offset, length) {
          begin(offset);
          end(offset, length);
        },
      });
      return spans;
    },
  };
}

async function parsedYaml(text: string): Promise<ReturnType<typeof parsedJson>> {
  const [{ fromYaml, parseYaml }, { isNode, isSeq }] = await Promise.all([import('./yaml.ts'), import('yaml')]);
  const document = parseYaml(text);
  return {
    whole: fromYaml(document.contents, document),
    spans(key) {
      const list = key === undefined ? document.contents : document.get(key);
      const items = isSeq(list) ? list.items : [];
      return items.map((item) => (isNode(item) && item.range ? [item.range[0], item.range[1]] : [0, 0]));
    },
  };
}

/** The items of a JSON or YAML list. A lone object is a list of one. */
export async function listItems(
  file: DataFile,
  format: 'json' | 'yaml',
  fields: readonly Field[],
): Promise<FileItem[]> {
  const text = await readText(file);
  if (isBlank(text)) return [];
  try {
    const { whole, spans } = format === 'json' ? parsedJson(text) : await parsedYaml(text);
    refuseSharedSettings(whole, fields);
    const key = wrapperKey(whole, fields);
    const list = key === undefined ? whole : (whole as Record<string, unknown>)[key];
    let [line, scanned] = [1, 0];
    const lineAt = (offset: number) => {
      for (; scanned < offset; scanned++) if (text[scanned] === '\n') line++;
      return line;
    };
    if (!Array.isArray(list)) return [{ line: 1, lastLine: lineAt(text.trimEnd().length), written: list }];
    if (list.length > MAX_LIST_LENGTH)
      throw new HornbookError(`${pastLimit('the list', MAX_LIST_LENGTH, 'items')}; use CSV or JSON Lines`);
    const places = spans(key);
    return list.map((written, at) => {
      const [start, end] = places[at] ?? [0, 0];
      return { line: lineAt(start), lastLine: lineAt(end - 1), written };
    });
  } catch (error) {
    return prefixError(`${file.name}: `)(error);
  }
}
