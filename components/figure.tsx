import type { VNode } from "preact";
import type { Rectangle } from "../emu/machine.ts";

interface Props {
  picture: { url: string; width: number; height: number };
  /** The part of the machine's picture that `picture` shows. */
  view: Rectangle;
  description: string;
  labels: { x: number; y: number; text: string }[];
}

/** These lengths are in hundredths of the picture's width. */
const BADGE_RADIUS = 2.7;
const MARGIN = 7;

/** A screen with numbered badges in its margin, each on a line to what it names. */
export function Figure({ picture, view, description, labels }: Props): VNode {
  const height = 100 * picture.height / picture.width;
  const placed: Point[] = [];
  const callouts = labels.map(({ x, y }) => {
    const at = {
      x: 100 * (x + 0.5 - view.x) / view.width,
      y: height * (y + 0.5 - view.y) / view.height,
    };
    const badge = badgeFor(at, height, placed);
    placed.push(badge);
    return { at, badge };
  });
  return (
    <figure class="figure">
      <div>
        <img
          src={picture.url}
          width={picture.width}
          height={picture.height}
          alt={description}
          loading="lazy"
        />
        <svg
          viewBox={`${-MARGIN} ${-MARGIN} ${100 + 2 * MARGIN} ${round(height + 2 * MARGIN)}`}
          aria-hidden="true"
        >
          {callouts.map(({ at, badge }, index) => (
            <g key={index}>
              <path d={`M${round(badge.x)} ${round(badge.y)}L${round(at.x)} ${round(at.y)}`} />
              <circle cx={round(badge.x)} cy={round(badge.y)} r={BADGE_RADIUS} />
              <text x={round(badge.x)} y={round(badge.y)}>{index + 1}</text>
            </g>
          ))}
        </svg>
      </div>
      {labels.length > 0 && (
        <figcaption>
          <ol>{labels.map(({ text }) => <li key={text}>{text}</li>)}</ol>
        </figcaption>
      )}
    </figure>
  );
}

interface Point {
  x: number;
  y: number;
}

/** The nearest place in the margin that no other badge has taken. */
function badgeFor(at: Point, height: number, taken: Point[]): Point {
  const out = MARGIN / 2;
  const candidates = [0, 6, -6, 12, -12].flatMap((shift) => [
    { x: at.x + shift, y: -out },
    { x: at.x + shift, y: height + out },
    { x: -out, y: at.y + shift },
    { x: 100 + out, y: at.y + shift },
  ]).sort((a, b) => distance(a, at) - distance(b, at));
  const isFree = (spot: Point): boolean =>
    taken.every((other) => distance(spot, other) > 2.2 * BADGE_RADIUS);
  return candidates.find(isFree) ?? candidates[0];
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function round(value: number): number {
  return Math.round(value * 10) / 10;
}
