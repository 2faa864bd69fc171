import { totalShift } from "./layout.ts";
import { live, PHONE } from "./pages.ts";

/**
 * Sends a page in pieces that end at each match of `cuts`, and measures how far it shifts. Each
 * piece is painted before the next is sent.
 */
export async function shiftWhileArriving({ browser, server }, path, cuts, untilAlive = live) {
  const page = await browser.newPage({ ...PHONE, serviceWorkers: "block" });
  const painted = () =>
    page.evaluate(() =>
      new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))
    );
  async function* inPieces(html) {
    const committed = page.waitForEvent("framenavigated");
    for (const piece of html.split(cuts)) {
      yield new TextEncoder().encode(piece);
      await committed;
      await painted();
    }
  }
  await using slow = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    async ({ url }) => {
      const response = await fetch(new URL(new URL(url).pathname, server.url));
      if (!url.endsWith("/")) return response;
      const headers = { "content-type": "text/html" };
      return new Response(ReadableStream.from(inPieces(await response.text())), { headers });
    },
  );
  await page.goto(`http://127.0.0.1:${slow.addr.port}/${path}`);
  await untilAlive(page);
  const shift = await page.evaluate(totalShift);
  await page.close();
  return shift;
}
