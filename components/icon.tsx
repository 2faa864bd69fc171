import type { VNode } from "preact";

/** Each icon is an SVG path, drawn as strokes on a 24-unit grid. */
const PATHS = {
  pause: "M8 5v14M16 5v14",
  play: "M7 5v14l12-7z",
  restart: "M5 12a7 7 0 1 0 2-5M6 3v5h5",
  sound: "M4 9v6h4l5 4V5L8 9zM17 8q3 4 0 8",
  muted: "M4 9v6h4l5 4V5L8 9zM17 9l5 6M22 9l-5 6",
  keyboard: "M2 6h20v12H2zM6 10h1M11 10h2M17 10h1M7 14h10",
  pad: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  shrink: "M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  more: "M4 12h1M11.5 12h1M19 12h1",
  close: "M6 6l12 12M18 6L6 18",
  rewind: "M11 6v12l-8-6zM21 6v12l-8-6z",
  forward: "M13 6v12l8-6zM3 6v12l8-6z",
  saves: "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-6h8v6",
  records: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H4q0 5 3 5M17 6h3q0 5-3 5M12 15v5M8 20h8",
  options: "M4 7h16M4 17h16M9 4v6M15 14v6",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
