import { type Document, isAlias, isMap, isScalar, isSeq, LineCounter, parseDocument, type Scalar } from 'yaml';
import { HornbookError } from '../kb/errors.ts';
import { entry, exactNumber, isLongNumber, isObject, type Json, type JsonObject, parseJson } from '../kb/json.ts';
import { MAX_TYPE_NESTING } from '../kb/limits.ts';
import { numberText } from '../kb/numbers.ts';

/** The facts of one case, under the case's name. */
export interface SampleFacts {
  name: string;
  facts: JsonObject;
  today?: string;
}

// A leading zero marks a code, such as 007, and not an amount.
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;

// References to anchors can multiply a few lines into more values than memory holds.
const MAX_VALUES = 2_000_000;

function scalarValue({ value, type, tag }: Scalar): Json {
  const text = String(value ?? '');
  if (type !== 'PLAIN' || tag) return text;
  if (/^(|~|null|Null|NULL)$/.test(text)) return null;
  if (/^(true|True|TRUE|false|False|FALSE)$/.test(text)) return text.toLowerCase() === 'true';
  return NUMBER.test(text) ? exactNumber(text) : text;
}

function plainData(document: Document): Json {
  let values = 0;
  const convert = (node: unknown, depth: number): Json => {
    if (depth > MAX_TYPE_NESTING + 10) throw new HornbookError('it is nested too deeply');
    if (++values > MAX_VALUES) throw new HornbookError('it holds too many values');
    if (isAlias(node)) {
      const anchored = node.resolve(document);
      if (!anchored) throw new HornbookError(`nothing before \`*${node.source}\` is marked \`&${node.source}\``);
      return convert(anchored, depth + 1);
    }
    if (isScalar(node)) return scalarValue(node);
    if (isSeq(node)) return node.items.map((item) => convert(item, depth + 1));
    if (!isMap(node)) return null;
    const merged: [string, Json][] = [];
    const own: [string, Json][] = [];
    for (const { key, value } of node.items) {
      if (!isScalar(key)) throw new HornbookError('a name must be plain text');
      const converted = convert(value, depth + 1);
      if (key.source !== '<<' || key.type !== 'PLAIN') own.push([String(key.value), converted]);
      else {
        for (const base of [converted].flat()) {
          if (!isRecord(base)) throw new HornbookError('`<<` must be followed by names with values');
          merged.unshift(...Object.entries(base));
        }
      }
    }
    return Object.fromEntries([...merged, ...own]);
  };
  return convert(document.contents, 0);
}

/** Every scalar is read as text first, because YAML's own guesses turn 007 into 7 and round long decimals. */
function parseYaml(text: string): Json {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { schema: 'failsafe', lineCounter, prettyErrors: false });
  const [slip] = document.errors;
  if (!slip) return plainData(document);
  const reason = slip.code === 'DUPLICATE_KEY' ? 'a name is given twice' : slip.message;
  throw new HornbookError(`not valid YAML at line ${lineCounter.linePos(slip.pos[0]).line}: ${reason}`);
}

const isRecord = (value: unknown): value is JsonObject => isObject(value) && !isLongNumber(value);

function sampleFrom(given: Json, position: number): SampleFacts {
  const refuse = (reason: string) => new HornbookError(`case ${position} ${reason}`);
  if (!isRecord(given)) throw refuse('must have a `name` and `facts`');
  const written = entry(given, 'name');
  const name = typeof written === 'number' ? numberText(written) : written;
  const facts = entry(given, 'facts');
  const today = entry(given, 'today') ?? undefined;
  if (typeof name !== 'string' || name.trim() === '') throw refuse('needs a `name`');
  if (facts !== null && !isRecord(facts)) throw refuse('needs `facts`: names with values, like `age: 30`');
  if (today !== undefined && typeof today !== 'string') throw refuse('must give `today` as a date, like 2025-06-30');
  return { name, facts: facts ?? {}, ...(today !== undefined && { today }) };
}

/** The named facts in a cases file. Throws a `HornbookError` that names the file and the slip. */
export function readSampleFacts(path: string, text: string): SampleFacts[] {
  try {
    const content = text.replace(/^\uFEFF/, '');
    const cases = /\.json$/i.test(path) ? parseJson(content) : parseYaml(content);
    if (cases === null) return [];
    if (!Array.isArray(cases)) throw new HornbookError('it must be a list of cases, each with a `name` and `facts`');
    return cases.map((given, at) => sampleFrom(given, at + 1));
  } catch (error) {
    if (error instanceof HornbookError) throw new HornbookError(`\`${path}\` cannot be read: ${error.message}`);
    throw error;
  }
}
