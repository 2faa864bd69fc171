import type { Rectangle } from "../../emu/machine.ts";
import type { Screen } from "../../emu/values/picture.ts";

/** Draws a part of a picture, with one pixel of the canvas to each of the machine's. */
export function paintStill(
  canvas: HTMLCanvasElement,
  { picture, spec }: Screen,
  view: Rectangle,
): void {
  const { palette, width: stride } = spec.picture;
  const image = new ImageData(canvas.width = view.width, canvas.height = view.height);
  const rgba = new DataView(image.data.buffer);
  for (let row = 0; row < view.height; row++) {
    for (let column = 0; column < view.width; column++) {
      const rgb = palette[picture.pixels[(view.y + row) * stride + view.x + column]];
      rgba.setUint32(4 * (row * view.width + column), rgb * 256 + 255);
    }
  }
  canvas.getContext("2d")!.putImageData(image, 0, 0);
}
