import { useReactFlow, useReactFlowStoreApi, useViewportStore } from '@xyflow/react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { type Box, bottomOf, boundsOf, centreOf, encloses, extentOf, minBy, rightOf } from './layout/geometry.ts';
import { type Drawing, useGraph } from './store.ts';

/** Below this zoom the labels are too small to read, so only part of a larger graph is shown at first. */
const READABLE_ZOOM = 0.78;
const MARGIN = 14;
/** The zoom buttons cover the right edge of the view, and the minimap covers the corner below them. */
const BUTTONS_WIDTH = 30;
const MINIMAP_CORNER = { width: 150, height: 116 };

/** Pans and zooms the view when the drawing or the window changes, and gives the functions that do so on request. */
export function useViewControls(drawing: Drawing) {
  const flow = useReactFlow();
  const { viewportStore } = useReactFlowStoreApi();
  const viewSize = useViewportStore(({ width, height }) => `${width} ${height}`);
  const [isAllVisible, setAllVisible] = useState(true);
  const [wantsMinimap, setWantsMinimap] = useState<boolean>();
  const showsMinimap = wantsMinimap ?? !isAllVisible;
  /** True once the user has moved the view or changed the drawing. Resizing the window then leaves the view alone. */
  const isPinned = useRef<boolean>(undefined);

  /** The area of the drawing that is in view. */
  function visibleArea(): Box {
    const { x, y, zoom } = flow.getViewport();
    const { width, height } = viewportStore.getState();
    return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
  }

  function recordView(): void {
    const boxes = useGraph.getState().drawing?.layout.boxes.values() ?? [];
    setAllVisible(encloses(visibleArea(), boundsOf([...boxes])));
    useGraph.setState({ viewCentre: centreOf(visibleArea()) });
  }

  /** Shows the whole drawing if it fits at `minZoom`, and otherwise the target or the last conclusion. */
  function fit(minZoom: number): void {
    const { layout, target } = drawing;
    const all = extentOf(layout);
    const [width, height] = [viewportStore.getState().width - BUTTONS_WIDTH, viewportStore.getState().height];
    const zoom = Math.max(minZoom, Math.min(1.1, (width - 2 * MARGIN) / all.width, (height - 2 * MARGIN) / all.height));
    const { x, y } = centreOf(layout.boxes.get(target ?? '') ?? minBy(layout.boxes.values(), (box) => -box.x) ?? all);
    // On each axis, the drawing is centred if it fits. Otherwise `wanted` is, as far as that leaves no empty space.
    const offset = (length: number, start: number, end: number, wanted: number) =>
      (end - start) * zoom <= length - 2 * MARGIN + 1
        ? (length - (start + end) * zoom) / 2
        : Math.min(MARGIN - start * zoom, Math.max(length - MARGIN - end * zoom, length / 2 - wanted * zoom));
    flow.setViewport({ x: offset(width, all.x, rightOf(all), x), y: offset(height, all.y, bottomOf(all), y), zoom });
  }

  /** Centres a node, unless it can be seen and read where it is. */
  function bringIntoView(id: string, minZoom = 0): void {
    const box = drawing.layout.boxes.get(id);
    if (!box) return;
    const [area, zoom] = [visibleArea(), flow.getZoom()];
    const isUnderMinimap =
      showsMinimap &&
      rightOf(box) > rightOf(area) - MINIMAP_CORNER.width / zoom &&
      bottomOf(box) > bottomOf(area) - MINIMAP_CORNER.height / zoom;
    if (encloses(area, box) && !isUnderMinimap && zoom >= minZoom) return;
    flow.setCenter(centreOf(box).x, centreOf(box).y, { zoom: Math.max(zoom, minZoom) });
  }

  const onNewDrawing = useEffectEvent(({ resetsView, target }: Drawing) => {
    isPinned.current = !resetsView && isPinned.current !== undefined;
    if (!isPinned.current) fit(READABLE_ZOOM);
    else if (target) bringIntoView(target, READABLE_ZOOM);
    recordView();
  });
  const onResize = useEffectEvent(() => {
    if (!isPinned.current) fit(READABLE_ZOOM);
    recordView();
  });
  const isReady = flow.viewportInitialized;
  useEffect(() => void (isReady && onNewDrawing(drawing)), [isReady, drawing]);
  useEffect(() => void (isReady && onResize()), [isReady, viewSize]);

  function pin(): void {
    isPinned.current = true;
  }

  const toggleMinimap = () => setWantsMinimap(!showsMinimap);
  return { isReady, fit, bringIntoView, recordView, pin, showsMinimap, toggleMinimap };
}
