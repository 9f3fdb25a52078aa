import { messageOf } from '../../../src/util/catching.ts';
import { ticked } from '../../../src/util/wording.ts';
import { notify } from '../../kit/controls/notices.tsx';
import { useCases } from '../../state/cases/store.ts';
import { saveExport } from '../../state/download.ts';
import { showView, useNavigation } from '../../state/navigation.ts';
import { useProject } from '../../state/project/store.ts';
import { settledReasoning, useReasoning } from '../../state/reasoning/store.ts';
import type { Drawing } from './drawing.ts';
import { openItems } from './items.ts';
import { FONT, pictureOf } from './picture.ts';
import { isUpToDate, useGraph } from './store.ts';

type Picture = ReturnType<typeof pictureOf>;

/** The largest canvas that all browsers support. */
const MAX_SIDE = 16_384;
const MAX_PIXELS = 64_000_000;
const MIN_LEGIBLE_SCALE = 0.75;

/** Shows the graph, and waits until it is drawn and its nodes have their statuses. */
async function waitForDrawing(): Promise<Drawing> {
  const { rules, outOfDate } = await settledReasoning();
  if (!rules?.kb.rules.length)
    throw new Error(`There is no graph until ${outOfDate ? 'the errors are mended' : 'there is a rule'}.`);
  showView('graph');
  return new Promise((resolve, reject) => {
    const check = () => {
      const state = useGraph.getState();
      const { view, graphMode } = useNavigation.getState();
      const isReady = isUpToDate(state) && !(graphMode === 'coverage' && useCases.getState().working);
      if (state.error) reject(new Error(`The graph could not be drawn: ${state.error.message}.`));
      else if (view !== 'graph') reject(new Error('The graph was closed before it was drawn.'));
      else if (isReady && state.drawing) resolve(state.drawing);
      else return;
      for (const stop of stops) stop();
    };
    const stops = [useGraph, useCases, useNavigation].map((store) => store.subscribe(check));
    check();
  });
}

function currentPicture({ graph, layout, focus, trail }: Drawing, title: string): Picture {
  const { statuses, showsDecision, decision } = useGraph.getState();
  const open = openItems(useGraph.getState());
  const has = (kind: string) => graph.edges.some((edge) => edge.kind === kind);
  const notes = [
    useReasoning.getState().outOfDate && 'Out of date: this is the graph from before the rules had errors.',
    focus && `What ${focus.label} ${focus.direction === 'depends' ? 'depends on' : 'affects'}.`,
    open && `For ${open.items[open.at]?.label}.`,
    trail.length > 1 && `${trail.map(({ label }) => label).join(' › ')}.`,
    decision
      ? 'Only what decided the result for one set of facts.'
      : statuses &&
        (showsDecision ? 'With the results for one set of facts.' : 'With how well the cases try each rule.'),
    has('overrides') && 'A dashed arrow points to the rule that is overridden.',
    has('precedes') && 'A dotted arrow points to the rule that is tried next.',
    has('earlier') && 'A line of dashes and dots carries a value from the earlier items of a list.',
  ].filter((note) => typeof note === 'string');
  const context = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.font = `bold 100px ${FONT}`;
  const measure = (text: string) => context.measureText(text).width / 100;
  return pictureOf({ title, notes, graph, layout, statuses, showsDecision, measure });
}

const asSvg = ({ svg }: Picture): Blob => new Blob([svg], { type: 'image/svg+xml' });

async function asPng(picture: Picture): Promise<Blob> {
  const { width, height } = picture;
  const scale = Math.min(2, MAX_SIDE / Math.max(width, height), Math.sqrt(MAX_PIXELS / (width * height)));
  if (scale < MIN_LEGIBLE_SCALE) {
    throw new Error('The graph is too large to be legible as a PNG. Group it, or export it as SVG.');
  }
  const image = new Image();
  image.src = URL.createObjectURL(asSvg(picture));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/png' });
}

export async function exportGraph(format: 'svg' | 'png'): Promise<void> {
  try {
    const drawing = await waitForDrawing();
    const kb = useReasoning.getState().rules?.kb;
    const name = kb?.name ?? useProject.getState().project?.name ?? 'rules';
    const picture = currentPicture(drawing, kb?.title ?? name);
    const where = await saveExport(`${name} graph.${format}`, format === 'svg' ? asSvg(picture) : await asPng(picture));
    if (where) notify('graph', 'good', `Exported ${ticked(where)}.`);
  } catch (error) {
    notify('graph', 'bad', `Nothing was exported. ${messageOf(error)}`);
  }
}
