/**
 * Shows a still picture of one moment for the user to point at, and the slider that picks the
 * moment.
 */

import { type Signal, useSignal } from "@preact/signals";
import { render, type VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Rectangle } from "../../emu/machine.ts";
import { clockTime, type Moment } from "../../player/teach/moment.ts";
import { aspectOf } from "../../player/video/crop.ts";
import { paintStill } from "./paint_still.ts";
import type { PanelState } from "./panel_state.ts";
import { Action } from "./parts.tsx";

export interface Point {
  x: number;
  y: number;
}

interface StillProps {
  panel: PanelState;
  moment: Moment;
  box?: Rectangle;
  /** The points to mark, which are numbered from 1. */
  marks?: Point[];
  /** Called with the two ends of a drag. For a tap, both are the same point. */
  onPoint?(from: Point, to: Point): void;
}

/** The slider reaches back two minutes. With a longer range, a finger could not pick one second. */
const REACH_FRAMES = 6000;
const SLIDER_STEP_FRAMES = 5;
const NUDGE_FRAMES = 25;
/** A finger that moves less than this many CSS pixels has tapped. */
const LEAST_DRAG = 12;
/** A picture up to this wide is drawn with hard pixel edges. */
const WIDEST_CHUNKY = 128;
/** The arrow keys cross the picture in this many steps. */
const KEY_STEPS = 32;

/** Covers the game with the still picture, and pauses it meanwhile. */
export function Still(props: StillProps): null {
  const { player } = props.panel.host;
  const layer =
    useRef(Object.assign(document.createElement("div"), { className: "overlay" })).current;
  useLayoutEffect(() => {
    player.root.querySelector(".teaching")!.append(layer);
    player.setPaused("dialog", true);
    return () => {
      render(null, layer);
      layer.remove();
      player.setPaused("dialog", false);
    };
  }, []);
  useLayoutEffect(() => render(<Picture {...props} />, layer));
  return null;
}

function Picture({ panel, moment, box, marks = [], onPoint }: StillProps): VNode {
  const { view } = panel.host.player.display!;
  const canvas = useRef<HTMLCanvasElement>(null);
  const drag = useSignal<{ start: PointerEvent; end: PointerEvent } | undefined>();
  const cursor = useSignal<Point | undefined>();
  useLayoutEffect(() => paintStill(canvas.current!, moment, view), [moment, view]);

  const within = (share: number, size: number): number =>
    Math.min(Math.max(Math.floor(share * size), 0), size - 1);
  const pointAt = (across: number, down: number): Point => ({
    x: view.x + within(across, view.width),
    y: view.y + within(down, view.height),
  });
  const pointOf = ({ clientX, clientY }: PointerEvent): Point => {
    const { x, y, width, height } = canvas.current!.getBoundingClientRect();
    return pointAt((clientX - x) / width, (clientY - y) / height);
  };
  const letGo = (end: PointerEvent): void => {
    const { start } = drag.value ?? {};
    drag.value = undefined;
    if (!start) return;
    const isTap = Math.hypot(end.clientX - start.clientX, end.clientY - start.clientY) < LEAST_DRAG;
    onPoint?.(pointOf(start), pointOf(isTap ? start : end));
  };
  const steer = (event: KeyboardEvent): void => {
    const { x, y } = cursor.value ?? { x: 0.5, y: 0.5 };
    const step = (more: string, less: string): number =>
      (Number(event.key === more) - Number(event.key === less)) / KEY_STEPS;
    if (event.key === "Enter" && cursor.value) onPoint?.(pointAt(x, y), pointAt(x, y));
    else if (!event.key.startsWith("Arrow")) return;
    cursor.value = { x: x + step("ArrowRight", "ArrowLeft"), y: y + step("ArrowDown", "ArrowUp") };
    event.preventDefault();
    event.stopPropagation();
  };
  const placed = ({ x, y, width = 0, height = 0 }: Point & Partial<Rectangle>) => ({
    left: `${100 * (x - view.x) / view.width}%`,
    top: `${100 * (y - view.y) / view.height}%`,
    ...width && { width: `${100 * width / view.width}%`, height: `${100 * height / view.height}%` },
  });
  const shown = drag.value && !marks.length
    ? rectangleOf(pointOf(drag.value.start), pointOf(drag.value.end))
    : box;
  return (
    <div
      class="still"
      style={{ "--shape": aspectOf(moment.spec, view) }}
      role="application"
      aria-label="The held picture. The arrow keys move a pointer, and Enter marks its place"
      tabIndex={onPoint && 0}
      onKeyDown={steer}
      onPointerDown={(start) => {
        if (!onPoint) return;
        start.currentTarget.setPointerCapture(start.pointerId);
        drag.value = { start, end: start };
      }}
      onPointerMove={(end) => drag.value &&= { ...drag.value, end }}
      onPointerUp={letGo}
      onPointerCancel={() => drag.value = undefined}
    >
      <canvas ref={canvas} class={view.width <= WIDEST_CHUNKY ? "chunky" : undefined} />
      {shown && <i style={placed(shown)} />}
      {marks.map((mark, index) => <b key={index} style={placed(mark)}>{index + 1}</b>)}
      {cursor.value && <b style={placed(pointAt(cursor.value.x, cursor.value.y))}>+</b>}
    </div>
  );
}

export function rectangleOf(a: Point, b: Point): Rectangle {
  return {
    x: Math.min(a.x, b.x),
    y: Math.min(a.y, b.y),
    width: Math.abs(a.x - b.x) + 1,
    height: Math.abs(a.y - b.y) + 1,
  };
}

interface LookBackProps {
  panel: PanelState;
  moment: Signal<Moment>;
  /** Called before another moment is sought, so that work on the old one can make way. */
  onLeave?(): void;
}

/** Moves `moment` among the earlier frames of the round. */
export function LookBack({ panel, moment, onLeave }: LookBackProps): VNode {
  const { teacher } = panel;
  const latest = teacher.run.frame;
  const earliest = latest - Math.min(latest - teacher.past.firstFrame, REACH_FRAMES);
  const wanted = useSignal(moment.value.frame);
  const isSeeking = useSignal(false);
  useEffect(() => {
    if (isSeeking.value || wanted.value === moment.value.frame) return;
    isSeeking.value = true;
    onLeave?.();
    const frame = wanted.value;
    teacher.momentAt(frame).then((reached) => {
      moment.value = reached;
      if (wanted.value === frame) wanted.value = reached.frame;
      isSeeking.value = false;
    }, console.error);
  }, [wanted.value, isSeeking.value]);
  const nudge = (frames: number) => (): void =>
    void (wanted.value = Math.min(Math.max(wanted.value + frames, earliest), latest));
  return (
    <>
      <Action label="Half a second earlier" onClick={nudge(-NUDGE_FRAMES)}>−½s</Action>
      <input
        type="range"
        aria-label="The moment"
        aria-valuetext={clockTime(wanted.value, moment.value)}
        min={earliest + (latest - earliest) % SLIDER_STEP_FRAMES}
        max={latest}
        step={SLIDER_STEP_FRAMES}
        value={wanted.value}
        onInput={({ currentTarget }) => wanted.value = Number(currentTarget.value)}
      />
      <Action label="Half a second later" onClick={nudge(NUDGE_FRAMES)}>+½s</Action>
    </>
  );
}
