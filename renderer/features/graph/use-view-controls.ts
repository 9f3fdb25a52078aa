import { useReactFlow, useReactFlowStoreApi, useViewportStore } from '@xyflow/react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Drawing } from './drawing.ts';
import { type Box, bottomOf, centreOf, encloses, extentOf, rightOf, type Size } from './layout/geometry.ts';

/** Below this zoom the labels are too small to read, so only part of a larger graph is shown at first. */
const READABLE_ZOOM = 0.85;
const MAX_FITTED_ZOOM = 1.15;
/** The zoom buttons cover the right edge of the view, and the legend its bottom. */
const MARGINS = { left: 10, top: 4, right: 52, bottom: 17 };
const MINIMAP_CORNER = { width: 150, height: 116 };
/** In a smaller window there is no room for an overview, so this one is drawn and can be moved about in. */
const MIN_ROOM = { width: 720, height: 300 };

const withinMargins = ({ width, height }: Size): Size => ({
  width: width - MARGINS.left - MARGINS.right,
  height: height - MARGINS.top - MARGINS.bottom,
});

/** The size to lay a drawing out in. A large canvas is spent partly on larger letters. */
export function roomIn(canvas: Size): Size {
  const { width, height } = withinMargins(canvas);
  const zoom = Math.max(1, Math.min(MAX_FITTED_ZOOM, width / 1000, height / 450));
  return { width: Math.max(MIN_ROOM.width, width / zoom), height: Math.max(MIN_ROOM.height, height / zoom) };
}

/** Pans and zooms the view when the drawing or the window changes, and gives the functions that do so on request. */
export function useViewControls(drawing: Drawing) {
  const flow = useReactFlow();
  const { viewportStore } = useReactFlowStoreApi();
  const viewSize = useViewportStore(({ width, height }) => `${width} ${height}`);
  const [isAllVisible, setAllVisible] = useState(true);
  const [wantsMinimap, setWantsMinimap] = useState<boolean>();
  const showsMinimap = wantsMinimap ?? !isAllVisible;
  /** True once the user has moved the view. It is then left alone until there is another layout. */
  const isPinned = useRef(false);

  /** The area of the drawing that is in view. */
  function visibleArea(): Box {
    const { x, y, zoom } = flow.getViewport();
    const { width, height } = viewportStore.getState();
    return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
  }

  const showsAll = () => encloses(visibleArea(), extentOf(drawing.layout));
  const recordView = () => setAllVisible(showsAll());

  /** Shows the whole drawing if it fits at `minZoom`, and otherwise the target. */
  function fit(minZoom: number): void {
    const { layout, target } = drawing;
    const all = extentOf(layout);
    const { width, height } = withinMargins(viewportStore.getState());
    const zoom = Math.max(minZoom, Math.min(MAX_FITTED_ZOOM, width / all.width, height / all.height));
    const { x, y } = centreOf(layout.boxes.get(target ?? '') ?? all);
    // On each axis, the drawing is centred if it fits. Otherwise `wanted` is, as far as that leaves no empty space.
    const offset = (length: number, start: number, end: number, wanted: number) =>
      (end - start) * zoom <= length + 1
        ? (length - (start + end) * zoom) / 2
        : Math.min(-start * zoom, Math.max(length - end * zoom, length / 2 - wanted * zoom));
    flow.setViewport({
      x: Math.round(MARGINS.left + offset(width, all.x, rightOf(all), x)),
      y: Math.round(MARGINS.top + offset(height, all.y, bottomOf(all), y)),
      zoom,
    });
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
    if (resetsView) isPinned.current = false;
    if (!isPinned.current && (resetsView || !showsAll())) fit(READABLE_ZOOM);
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
