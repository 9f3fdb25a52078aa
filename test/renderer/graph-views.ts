import { drawingOf } from '../../renderer/features/graph/drawing.ts';
import { accountOf } from '../../renderer/features/graph/model/account.ts';
import { ruleGraph } from '../../renderer/features/graph/model/rule-graph.ts';
import { sectionsOf } from '../../renderer/features/graph/model/sections.ts';
import { answerFor } from '../../renderer/state/try/answer.ts';
import { entriesFrom } from '../../renderer/state/try/entries.ts';
import { KnowledgeBase } from '../../src/engine/knowledge-base.ts';
import { compileSources } from '../../src/language/compile.ts';

/** What a window of 1280 by 720 leaves for the drawing. */
export const ROOM = { width: 846, height: 362 };

export const many = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join('\n');

/** The graph of one text of rules, or of files by their paths, and a way to draw it. */
export function projectOf(files) {
  const sources = Object.entries(typeof files === 'string' ? { 'a.rules': files } : files).map(([path, text]) => ({
    path,
    text,
  }));
  const ofKind = (ending) => sources.filter(({ path }) => path.endsWith(ending));
  const { kb, places, diagnostics } = compileSources(ofKind('.rules'));
  if (!kb) throw new Error(diagnostics.map(({ message }) => message).join('\n'));
  const [whole, sections] = [ruleGraph({ kb, places }), sectionsOf(kb, ofKind('.md'))];
  /** "This decision" for these facts, and for the question and the item that `job` has. */
  const decide = (facts, view = {}, job = {}) => {
    const answer = answerFor(kb, new KnowledgeBase(kb), { entries: entriesFrom(facts, kb.inputs), ...job });
    return drawingOf({ whole, sections, decision: accountOf(answer) }, { view, room: ROOM });
  };
  return { whole, decide, draw: (view = {}, job = {}) => drawingOf({ whole, sections }, { view, room: ROOM, ...job }) };
}

export const labelsOf = ({ nodes }) => nodes.map(({ label }) => label).sort();

export function linesOf({ nodes, edges }) {
  const label = (id) => nodes.find((node) => node.id === id)?.label;
  const arrow = (kind) => (kind === 'overrides' || kind === 'precedes' ? kind : '->');
  return edges.map(({ from, to, kind }) => `${label(from)} ${arrow(kind)} ${label(to)}`).sort();
}
