// What every later release must go on supporting. Add to these lists on purpose, and never take from them.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { FEES, folderWith } from './cli/hornbook.ts';
import { serving } from './service/service.ts';

const words = (text) => text.split(' ').filter(Boolean).sort();

const membersOf = (object) =>
  [...Object.keys(object), ...Object.getOwnPropertyNames(Object.getPrototypeOf(object))]
    .filter((name) => name !== 'constructor')
    .sort();

test('the library', async () => {
  const { exports, bin } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect([Object.keys(exports), Object.keys(bin)]).toEqual([
    ['.', './runtime', './consult', './schema.json', './package.json'],
    ['hornbook'],
  ]);
  const [whole, runtime, consulting] = await Promise.all(
    ['.', './runtime', './consult'].map((entry) => import(pathToFileURL(exports[entry].default).href)),
  );
  expect(Object.keys(runtime).sort()).toEqual(words('FactError HornbookError load'));
  expect(Object.keys(whole).sort()).toEqual(words('FactError HornbookError load compile'));
  expect(Object.keys(consulting).sort()).toEqual(words('consult modelAt'));
  expect([runtime.FactError.name, runtime.HornbookError.name]).toEqual(['FactError', 'HornbookError']);

  const kb = runtime.load(whole.compile(FEES).kb.export());
  expect(membersOf(kb)).toEqual(words('name hash inputs outputs decide start resume export toJSON'));
  expect(membersOf(kb.start())).toEqual(words('state message decision facts run set forget reset clear toJSON'));
  expect(membersOf(consulting.consult(kb))).toEqual(
    words('standing next tell read answer forget confirm choose inquire reword passOn toCase toJSON'),
  );
  // Callers spread and clone decisions, whichever way these were reached.
  for (const decision of [kb.decide({}), kb.decide({ age: 3, member: true })]) {
    expect(Object.keys(structuredClone(decision))).toEqual(['state', 'message', 'values', 'outcomes', 'missing']);
    expect(membersOf(decision)).toEqual(
      words('state message values outcomes missing warnings why explain toJSON toExactJSON'),
    );
  }
});

const CONVENTIONS = 'dates decimal years-from';
const SEARCH = 'today timeout items json';
const MODEL = 'provider model base-url context timeout';

const COMMANDS = {
  studio: 'browser no-open port',
  check: 'json',
  fmt: 'check json',
  run: `${CONVENTIONS} sheet facts each group-by out goal today why explain report json`,
  test: `${CONVENTIONS} sheet today tolerance coverage min-coverage strength budget timeout items junit html watch json`,
  verify: `${SEARCH} budget`,
  diff: `${CONVENTIONS} ${SEARCH} sheet data group-by out where`,
  suggest: `${CONVENTIONS} ${SEARCH} goal facts change`,
  generate: `${SEARCH} out budget`,
  draft: `${MODEL} out print-prompt reply answer confirm accept json`,
  ask: `${CONVENTIONS} ${MODEL} sheet document say goal today all question data group-by reword save-case report state resume no-keep json`,
  consultations: 'log export delete json',
  export: 'format out',
  import: 'out force json',
  serve: `${MODEL} port host token max-body`,
  mcp: '',
};

const READ_NO_TEXT = ['studio', 'consultations'];

test('the commands and their flags', () => {
  const { hornbook } = folderWith({});
  const listed = (command, start) => (hornbook(`${command} --help`).stdout.match(start) ?? []).sort();
  expect(listed('', /(?<=^ {2})[a-z]+/gm)).toEqual([...Object.keys(COMMANDS), 'help'].sort());
  for (const [command, flags] of Object.entries(COMMANDS))
    expect([command, listed(command, /(?<=^ {2}--)[a-z-]+/gm)]).toEqual([
      command,
      words(READ_NO_TEXT.includes(command) ? flags : `${flags} encoding`),
    ]);
});

test('the routes', async () => {
  const { ask } = await serving({ 'fees.rules': FEES });
  const { paths } = (await ask('/kbs/fees/openapi.json')).body;
  expect(Object.entries(paths).map(([path, methods]) => `${Object.keys(methods)} ${path}`)).toEqual([
    'get /health',
    'get /kbs',
    'post /consult',
    'get /kbs/fees',
    'post /kbs/fees/decide',
  ]);
  const fieldsOf = (path) =>
    Object.keys(paths[path].post.requestBody.content['application/json'].schema.properties).sort();
  expect(fieldsOf('/kbs/fees/decide')).toEqual(words('facts goal today why explain'));
  expect(fieldsOf('/consult')).toEqual(
    words('consultation today allAtOnce passOn kb goal document say forget answers confirm question reword'),
  );
  expect((await ask('/openapi.json')).status).toBe(200);
});

test('every package that is bundled has its notice', () => {
  const read = (path) => readFileSync(path, 'utf8');
  const files = [...read('NOTICES.md').matchAll(/`(dist\/.*?)`/g)].map(([, path]) => path);
  const studio = files
    .filter((path) => path.includes('renderer'))
    .map(read)
    .join();
  for (const name of ['monaco-editor', 'unpdf', 'yaml', 'csv-parse', '@zip.js/zip.js', '@e965/xlsx'])
    expect(studio).toContain(`## ${name} - `);
  for (const path of files) expect(read(path)).toContain('## decimal.js - ');
});
