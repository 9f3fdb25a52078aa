import { expect, test } from 'vitest';
import { bottomOf, rightOf } from '../../renderer/features/graph/layout/geometry.ts';
import { neighbourOf } from '../../renderer/features/graph/layout/neighbours.ts';
import { valueId } from '../../renderer/features/graph/model/rule-graph.ts';
import { pictureOf } from '../../renderer/features/graph/picture.ts';
import { projectOf } from './graph-views.ts';

const RULES = `rule adult
  when age >= 18
  then fee = 500
rule club
  when member
  then fee = 100
`;

const first = projectOf(RULES).draw();
const { graph, layout: before } = first;
const edited = (text: string) => projectOf(text).draw({}, { before: first, keepsPlaces: true });

test.each([
  ['a rule', 'age < 5 -> fee = 0'],
  ['a rule with a new input and a new output', 'student -> discount = 5'],
])('adding %s moves nothing, covers nothing, and reads from left to right', (_, added) => {
  const { graph: next, layout } = edited(RULES + added);
  const { boxes, routes } = layout;
  expect(Object.fromEntries(boxes)).toMatchObject(Object.fromEntries(before.boxes));
  const all = next.nodes.map(({ id }) => boxes.get(id));
  const overlap = (a, b) => a !== b && a.x === b.x && a.y < bottomOf(b) && b.y < bottomOf(a);
  expect(all.filter((a) => all.some((b) => overlap(a, b)))).toEqual([]);
  for (const { id, from, to } of next.edges) {
    const [start, end] = [boxes.get(from), boxes.get(to)];
    expect(rightOf(start)).toBeLessThan(end.x);
    expect([routes.get(id)?.[0]?.x, routes.get(id)?.at(-1)?.x]).toEqual([rightOf(start), end.x]);
  }
});

test('a renamed rule takes the place that it had', () => {
  expect(edited(RULES.replace('club', 'society')).layout.boxes.get('rule:society')).toEqual(
    before.boxes.get('rule:club'),
  );
});

test('a shape that needs another column is laid out afresh', () => {
  expect(edited(`${RULES}years > 2 -> member = true`).resetsView).toBe(true);
});

test('arrow keys go along lines and up and down columns, and stop at the edge', () => {
  const step = (id: string, direction: Parameters<typeof neighbourOf>[1]) =>
    neighbourOf(id, direction, graph.edges, before);
  expect(step(valueId('member'), 'right')).toBe('rule:club');
  expect(step('rule:club', 'right')).toBe(valueId('fee'));
  expect([step('rule:club', 'up'), step('rule:adult', 'down')]).toEqual(['rule:adult', 'rule:club']);
  expect([step('rule:adult', 'up'), step(valueId('age'), 'left')]).toEqual([undefined, undefined]);
});

function svgWith(label: string): string {
  const nodes = graph.nodes.map((node) => ({ ...node, label, caption: label }));
  const statuses = new Map(nodes.map(({ id }) => [id, { status: 'given', value: label } as const]));
  const input = { title: label, notes: [label], graph: { ...graph, nodes }, layout: before, statuses };
  return pictureOf({ ...input, showsDecision: true, measure: (text) => text.length * 0.55 }).svg;
}

test('no label, value or title can put markup or an unwritable character in a picture', () => {
  const svg = svgWith('"><image href="x" onerror=1/>&x;\u0000\ud800');
  const tags = new Set([...svg.matchAll(/<\/?([^\s>/]*)/g)].map(([, tag]) => tag));
  expect([...tags].sort()).toEqual(['defs', 'g', 'marker', 'path', 'rect', 'svg', 'text', 'title']);
  expect(svg.replaceAll('\n', '')).not.toMatch(/&(?!#\d+;)|[\p{Cc}\p{Cs}]/u);
});

test('a label too long for its part is cut with an ellipsis, and kept whole as its title', () => {
  const label = 'word '.repeat(60).trim();
  const [part = ''] = /<g><title>.*/.exec(svgWith(label)) ?? [];
  expect(part).toContain(`<title>${label}`);
  const lines = [...part.matchAll(/font-size="10"[^>]*>(.*?)</g)].map(([, line = '']) => line.trim());
  expect(lines.at(-1)).toMatch(/…$/);
  expect(Math.max(...lines.map(({ length }) => length * 5.5))).toBeLessThanOrEqual(
    before.boxes.get(graph.nodes[0].id).width,
  );
});
