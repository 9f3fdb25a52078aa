import { z } from 'zod';
import { inputsSchema, titleOf } from '../formats/exporting/facts-schema.ts';
import { resultSchemas } from '../formats/exporting/results-schema.ts';
import type { Json, JsonObject } from '../kb/json.ts';
import { freeName } from '../language/editing/write-declarations.ts';
import { consultRequest } from './consult.ts';
import type { ServedKnowledgeBase } from './registry.ts';

const TEXT = { type: 'string' };
const listOf = (items: Json): JsonObject => ({ type: 'array', items });
const objectOf = (properties: JsonObject, required = Object.keys(properties)): JsonObject => ({
  type: 'object',
  properties,
  required,
});
const ref = (name: string): JsonObject => ({ $ref: `#/components/schemas/${name}` });
const json = (description: string, schema: Json): JsonObject => ({
  description,
  content: { 'application/json': { schema } },
});

const described = (description: string, schema: JsonObject): JsonObject => ({ description, ...schema });

const WAITING = described('The title of the requirement that waits for this fact, if nothing else does', TEXT);

const REASON = objectOf(
  {
    variable: TEXT,
    rule: TEXT,
    title: TEXT,
    sources: listOf(objectOf({ file: TEXT, quote: TEXT })),
    item: described('For a rule that adds once for each item: the path of the item', TEXT),
    sheet: described(
      'For a table that is kept in a sheet: the row that applies',
      objectOf({ file: TEXT, row: { type: 'integer' } }),
    ),
    message: described('The rule’s own words for the person affected', TEXT),
  },
  ['variable', 'rule', 'title', 'sources'],
);

const PROBLEMS = listOf(objectOf({ field: TEXT, message: TEXT }));

const STATEMENTS = listOf(
  objectOf(
    { fact: TEXT, label: TEXT, value: {}, words: TEXT, from: TEXT, quote: TEXT, unconfirmed: { type: 'boolean' } },
    ['fact', 'label', 'value', 'words', 'from'],
  ),
);

const SCHEMAS: JsonObject = {
  Refusal: objectOf({ error: TEXT, problems: PROBLEMS }, ['error']),
  Outcome: objectOf(
    {
      status: { enum: ['decided', 'undetermined', 'none', 'conflict', 'failed'] },
      rules: listOf(TEXT),
      missing: listOf(TEXT),
      cause: objectOf({ message: TEXT }),
    },
    ['status'],
  ),
  Decision: objectOf(
    {
      state: { enum: ['STOPPED', 'FINISHED'] },
      message: { enum: ['PASSED', 'FAILED', 'MISSING_VALUES', 'ERROR'] },
      values: { type: 'object' },
      items: described('The decided outputs of each item, in lists that stand where they do among the facts', {
        type: 'object',
      }),
      outcomes: described('By name, or by a path such as "lines[2].paid", which counts from 1', {
        type: 'object',
        additionalProperties: ref('Outcome'),
      }),
      missing: listOf(TEXT),
      assumed: described('The paths of the facts that were assumed, and that this result relies on', listOf(TEXT)),
      unchecked: described('The titles of the requirements that still wait for facts', listOf(TEXT)),
      reasons: listOf(REASON),
      reasonsLeftOut: described('How many more reasons the items of long lists have', { type: 'integer' }),
      questions: listOf(objectOf({ fact: TEXT, label: TEXT, ask: TEXT, requirement: WAITING }, ['fact', 'label'])),
      warnings: PROBLEMS,
      kb: objectOf({ id: TEXT, hash: TEXT }),
      why: objectOf({
        summary: listOf(TEXT),
        reasons: listOf(TEXT),
        steps: listOf(objectOf({ name: TEXT, label: TEXT, value: TEXT, uses: listOf({ type: 'integer' }) })),
        facts: described('The facts that were needed', { type: 'object' }),
        text: TEXT,
      }),
      explanation: objectOf({ summary: TEXT, text: TEXT }),
    },
    ['state', 'message', 'values', 'outcomes', 'missing', 'reasons', 'questions', 'warnings', 'kb'],
  ),
  Turn: {
    description: 'Once a knowledge base is chosen, the keys of a decision stand beside these',
    ...objectOf(
      {
        stage: { enum: ['choose', 'confirm', 'ask', 'done', 'open'] },
        say: TEXT,
        facts: STATEMENTS,
        disputed: STATEMENTS,
        questions: listOf(objectOf({ fact: TEXT, label: TEXT, ask: TEXT, hint: TEXT, choices: listOf(TEXT) })),
        news: listOf(objectOf({ at: TEXT, kind: TEXT, text: TEXT })),
        insight: objectOf(
          {
            kind: TEXT,
            title: TEXT,
            summary: TEXT,
            why: objectOf({ text: TEXT }),
            steps: listOf(objectOf({ text: TEXT })),
          },
          ['kind', 'title', 'summary', 'steps'],
        ),
        reworded: TEXT,
        consultation: { type: 'object', description: 'To send with the next request' },
      },
      ['stage', 'say', 'facts', 'disputed', 'questions', 'news', 'consultation'],
    ),
  },
  KnowledgeBase: objectOf(
    { id: TEXT, title: TEXT, about: TEXT, hash: TEXT, problem: TEXT, requirements: listOf(TEXT) },
    ['id', 'title', 'hash'],
  ),
};

const REFUSED = { '4XX': json('The request was refused', ref('Refusal')) };
const BUSY = { 503: json('Too many long requests are waiting; send this one again later', ref('Refusal')) };

/** `taken` are the ids of the other operations, of which no two may be the same. */
function pathsFor({ id, kb }: ServedKnowledgeBase, taken: Set<string>): [string, JsonObject][] {
  const operationId = freeName(`decide ${id}`.replace(/\s+/g, '_'), taken);
  taken.add(operationId);
  const path = `/kbs/${encodeURIComponent(id)}`;
  const title = titleOf(kb, id);
  const request = {
    type: 'object',
    properties: {
      facts: inputsSchema(kb),
      goal: {
        description:
          'One variable to settle, or with a value a hypothesis: "name" or "name=value". The name may be a path such as "lines[2].paid"',
        oneOf: [TEXT, objectOf({ variable: TEXT, value: {} }, ['variable'])],
      },
      today: { ...TEXT, format: 'date' },
      why: described('Adds the short account of what decided', { type: 'boolean' }),
      explain: described('Adds the full account of every rule', { type: 'boolean' }),
    },
    additionalProperties: false,
  };
  const results = objectOf(resultSchemas(kb), ['values']);
  const decide = {
    operationId,
    summary: `Decide by ${title}`,
    ...(kb.about && { description: kb.about }),
    requestBody: { required: true, content: { 'application/json': { schema: request } } },
    responses: {
      200: json('The decision, or the facts to ask for', { allOf: [ref('Decision'), results] }),
      ...REFUSED,
      ...BUSY,
    },
  };
  const describe = {
    summary: `Describe ${title}`,
    responses: { 200: json('Its hash, inputs and outputs', ref('KnowledgeBase')), ...REFUSED },
  };
  return [
    [path, { get: describe }],
    [`${path}/decide`, { post: decide }],
  ];
}

function consultPath(): JsonObject {
  const { $schema: _, ...schema } = z.toJSONSchema(consultRequest, { unrepresentable: 'any' }) as JsonObject;
  return {
    operationId: 'consult',
    summary: 'Take a step in a consultation, whose state travels with the request',
    requestBody: { required: true, content: { 'application/json': { schema } } },
    responses: { 200: json('What to tell the user, and the new state', ref('Turn')), ...REFUSED, ...BUSY },
  };
}

export function openApi(all: readonly ServedKnowledgeBase[], version: string, hasToken: boolean): JsonObject {
  const operations = new Set<string>();
  return {
    openapi: '3.1.0',
    info: { title: 'Hornbook decision service', version },
    paths: {
      '/health': {
        get: {
          summary: 'Whether the service is up',
          security: [],
          responses: { 200: json('It is', objectOf({ status: TEXT })) },
        },
      },
      '/kbs': {
        get: {
          summary: 'List the knowledge bases',
          responses: { 200: json('All of them', objectOf({ kbs: listOf(ref('KnowledgeBase')) })), ...REFUSED },
        },
      },
      '/consult': { post: consultPath() },
      ...Object.fromEntries(all.flatMap((served) => pathsFor(served, operations))),
    },
    components: {
      schemas: SCHEMAS,
      ...(hasToken && { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } }),
    },
    ...(hasToken && { security: [{ token: [] }] }),
  };
}
