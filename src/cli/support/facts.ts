import { itemPathsOf } from '../../cases/item-paths.ts';
import { formatOf } from '../../data/files/data-file.ts';
import { closestHint } from '../../data/values/names.ts';
import { HOW_TO_SETTLE, type ReadingOptions } from '../../data/values/options.ts';
import { readRecords } from '../../data/values/records.ts';
import { respeltKeysIn } from '../../data/values/respelt-keys.ts';
import { readTyped } from '../../data/values/typed-value.ts';
import { withFileName } from '../../kb/error-prefix.ts';
import { HornbookError } from '../../kb/errors.ts';
import { isRecord, type JsonObject, parseJson } from '../../kb/json.ts';
import { type CompiledKb, TODAY } from '../../kb/model.ts';
import { currentDate } from '../../util/today.ts';
import { ticked } from '../../util/wording.ts';
import { nameOf, readInput } from './input.ts';
import { note } from './output.ts';

async function parseFactsFile(path: string): Promise<unknown> {
  const format = formatOf(path);
  if (format === 'csv' || format === 'tsv' || format === 'workbook') {
    throw new HornbookError(
      `${path}: --facts takes JSON or YAML; for rows of a spreadsheet, use --each of the run command`,
    );
  }
  const text = await readInput(path);
  if (text.trim() === '') throw new HornbookError(`${nameOf(path)}: this is empty; write {} for no facts`);
  // YAML would accept much broken JSON with another meaning, whereas the JSON parser points to the mistake.
  if (format === 'json' || (format !== 'yaml' && /^\s*[{[]/.test(text)))
    return withFileName(nameOf(path), () => parseJson(text));
  const { fromYaml, parseYaml } = await import('../../data/rows/yaml.ts');
  return withFileName(nameOf(path), () => {
    const document = parseYaml(text);
    return fromYaml(document.contents, document);
  });
}

/** One set of facts from JSON or YAML. Unknown keys are warned of, and bad values are refused by name. */
export async function readFacts(path: string, kb: CompiledKb, options: ReadingOptions): Promise<JsonObject> {
  const written = await parseFactsFile(path);
  if (!isRecord(written)) {
    const wanted =
      'facts must be one set of names with values, like {"age": 30}; for many, use --each of the run command';
    throw new HornbookError(`${nameOf(path)}: ${wanted}`);
  }
  const concluded = kb.variables.filter(({ name }) => Object.hasOwn(written, name)).map(({ name }) => name);
  const {
    values = {},
    problems = [],
    ignored = [],
  } = readRecords([written], kb.inputs, { ...options, isHandWritten: formatOf(path) === 'yaml' }, (remark) =>
    note(`note: ${remark}`),
  )[0] ?? {};
  const ofItems = ignored.filter((key) => itemPathsOf(kb).named(key));
  // `today` is accepted even where no rule reads it, so one set of facts suits any knowledge base.
  const unknown = ignored.filter((key) => key !== TODAY && !concluded.includes(key) && !ofItems.includes(key));
  const refusals = [
    ...[...concluded, ...ofItems].map(
      (name) => `${ticked(name)} is concluded by the rules, so it cannot be given as a fact`,
    ),
    ...[...problems, ...respeltKeysIn(kb, values)].map(({ message }) => message),
  ];
  if (refusals.length > 0) throw new HornbookError(refusals.join('\n'));
  for (const key of unknown) {
    note(`warning: ${ticked(key)} is not an input and was ignored${closestHint(kb.inputs, key)}`);
  }
  return values;
}

export function readToday(written: string | undefined, options: ReadingOptions): string {
  if (written === undefined) return currentDate();
  const read = readTyped(written, { kind: 'date' }, options);
  if ('value' in read && typeof read.value === 'string') return read.value;
  if ('value' in read) throw new HornbookError('--today needs a date, like 2025-06-30');
  throw new HornbookError(`--today ${read.problem}${read.settledBy ? `; ${HOW_TO_SETTLE[read.settledBy]}` : ''}`);
}
