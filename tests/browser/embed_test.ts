/** A game in someone's blog, which is on another origin. */

import assert from "node:assert/strict";
import {
  browserTest,
  button,
  centreOf,
  CPC,
  fingers,
  until,
  untilFramesPass,
  untilState,
  withHost,
} from "../support/pages.ts";

/** Opens a long page with the embed and two links into it, as the docs give them. */
async function openBlog({ visit, server }) {
  const embed = `${server.url}${CPC}embed/`;
  const html = `<!doctype html><meta name="viewport" content="width=device-width">
    <p style="height:1200px"><a href="${embed}#try=storm" target="volt-maze">a storm</a>
    <a href="${embed}#try=hunter" target="volt-maze">a hunter</a></p>
    <iframe src="${embed}" name="volt-maze" width="480" height="600"
      style="max-width:100%;max-height:90vh;border:0"></iframe><p style="height:2000px">`;
  const host = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => new Response(html, { headers: { "content-type": "text/html" } }),
  );
  const blog = await visit(`http://127.0.0.1:${host.addr.port}/`);
  await host.shutdown();
  const frame = blog.frame("volt-maze");
  await frame.locator(".tools:enabled").waitFor();
  return { blog, frame };
}

async function assertSwipeScrolls(blog, locator) {
  const from = await blog.evaluate(() => scrollY);
  const touch = await fingers(blog);
  const { x, y } = await centreOf(locator);
  await touch("touchStart", [{ x, y }]);
  for (let step = 1; step <= 6; step++) await touch("touchMove", [{ x, y: y + 10 * step }]);
  await blog.waitForFunction((from) => scrollY < from - 20, from);
  await touch("touchCancel");
}

browserTest("an embed waits behind its poster, where a swipe scrolls the blog", async (test) => {
  const { blog, frame } = await openBlog(test);
  await blog.evaluate(() => scrollTo(0, 1200));
  await until(frame, ({ player }) => !player.pauses.has("away"));
  await assertSwipeScrolls(blog, frame.locator(".pad-main"));
  assert.equal(await withHost(frame, ({ player }) => player.run.frame), 0);

  await button(frame, "Play Volt Maze").tap();
  await untilFramesPass(frame, 10);
  await frame.locator("[data-now] p").first().waitFor();
  await assertSwipeScrolls(blog, frame.locator("[data-now]"));

  await blog.evaluate(() => scrollTo(0, 3000));
  await untilState(frame, "paused");
  await blog.evaluate(() => scrollTo(0, 1200));
  await until(frame, ({ player }) => !player.pauses.has("away"));
  await untilState(frame, "paused");
  await button(frame, "Play Volt Maze").tap();
  await untilState(frame, "running");
});

browserTest(
  "a link in the blog's text plays its situation in the embed, each time",
  async (test) => {
    const { blog, frame } = await openBlog(test);
    for (const [name, level] of [["a storm", 10], ["a hunter", 4], ["a hunter", 4]]) {
      await blog.evaluate(() => scrollTo(0, 0));
      await until(frame, ({ player }) => player.pauses.has("poster"));
      await blog.getByRole("link", { name }).tap();
      await until(frame, ({ player }, level) => player.run.settings.firstLevel === level, level);
      await untilState(frame, "running");
      assert.ok(await blog.evaluate(() => scrollY) > 900);
    }
  },
);
