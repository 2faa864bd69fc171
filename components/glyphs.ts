import type { Rectangle } from "../emu/machine.ts";

/**
 * Converts a glyph's pixels to rectangles. Each horizontal run of set bits is merged with an equal
 * run above it.
 */
export function inkRuns(rows: Uint8Array): Rectangle[] {
  const runs: Rectangle[] = [];
  rows.forEach((bits, y) => {
    for (
      const { index: x, 0: { length: width } } of bits.toString(2).padStart(8, "0").matchAll(/1+/g)
    ) {
      const above = runs.find((run) =>
        run.x === x && run.width === width && run.y + run.height === y
      );
      if (above) above.height++;
      else runs.push({ x, y, width, height: 1 });
    }
  });
  return runs;
}

export function svgPath(runs: Rectangle[]): string {
  return runs.map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h-${width}z`).join("");
}
