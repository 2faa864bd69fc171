import assert from "node:assert/strict";
import { createServer } from "node:http";
import { MAX_FILE_BYTES } from "../../emu/files/limits.ts";
import { libraryNames, reload, untilNotice, untilScreen } from "../files/page_verbs.ts";
import { SOURCES, zip } from "../files/samples.ts";
import { browserTest, button, CPC, until, untilHint } from "../support/pages.ts";

const READABLE = { "Access-Control-Allow-Origin": "*" };

/** Another site, on loopback. `routes` answer by path, and every request is noted. */
async function withOtherSite(routes, body) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const route = routes[decodeURI(request.url)];
    if (route) route(response);
    else response.writeHead(404, READABLE).end();
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const host = `127.0.0.1:${server.address().port}`;
  try {
    await body({ host, url: `http://${host}/`, requests });
  } finally {
    server.closeAllConnections();
    await new Promise((closed) => server.close(closed));
  }
}

const sending = (bytes) => (response) => response.writeHead(200, READABLE).end(bytes);
const follow = (page, address) => page.evaluate((hash) => location.hash = hash, `open=${address}`);

browserTest(
  "a link names its host, asks first, and sends nothing of the user's",
  ({ visit }) =>
    withOtherSite({
      "/My <b>game.bas": sending(SOURCES.cpc),
      "/latest": (response) => response.writeHead(302, { ...READABLE, Location: "/a.zip" }).end(),
      "/a.zip": sending(zip({ "next.bas": SOURCES.sam })),
    }, async ({ host, url, requests }) => {
      const before = (page) => page.context().addCookies([{ name: "who", value: "me", url }]);
      const page = await visit(`play/#open=${url}My%20%3Cb%3Egame.bas`, { before });
      await page.getByText("This link offers My <b>game.bas.").waitFor();
      await reload(page);
      const agree = button(page, `Get it from ${host}`);
      await agree.waitFor();
      assert.equal(requests.length, 0);
      await agree.tap();
      await untilScreen(page, "CPC 2");
      assert.deepEqual([requests[0].headers.cookie, requests[0].headers.referer], [
        undefined,
        undefined,
      ]);

      await follow(page, encodeURIComponent(`${url}latest`));
      await agree.tap();
      await untilScreen(page, "SAM2");
      await follow(page, `${url}declined`);
      await agree.waitFor();
      await page.keyboard.press("Escape");
      await page.waitForURL(({ hash }) => hash === "");
      await reload(page);
      await untilScreen(page, "SAM2");
      assert.deepEqual(await libraryNames(page), ["next.bas", "My <b>game.bas"]);
      assert.deepEqual(requests.map(({ url }) => url).slice(1), ["/latest", "/a.zip"]);
    }),
);

browserTest("a host that refuses, stalls or sends too much gets a plain message", ({ visit }) => {
  const megabyte = new Uint8Array(1 << 20);
  return withOtherSite({
    "/private": (response) => response.writeHead(200).end(SOURCES.cpc),
    "/locked": (response) => response.writeHead(403, READABLE).end(),
    "/large": (response) =>
      response.writeHead(200, { ...READABLE, "Content-Length": MAX_FILE_BYTES + 1 }).write(
        megabyte,
      ),
    "/endless": (response) => {
      const more = () => response.write(megabyte, (error) => error || more());
      response.writeHead(200, READABLE);
      more();
    },
    "/cut": (response) =>
      response.writeHead(200, { ...READABLE, "Content-Length": 2 << 20 })
        .write(megabyte, () => setTimeout(() => response.destroy(), 200)),
    "/page": sending("<!doctype html><html><body>A page about the game</body></html>"),
    "/slow": () => {},
  }, async ({ host, url, requests }) => {
    const page = await visit("play/");
    const messages = {
      private: `${host} cannot be reached, or does not let other sites read its files.`,
      missing: `${host} has no such file.`,
      large: "larger than the limit of 8 MB.",
      locked: `${host} would not send it (error 403).`,
      endless: "larger than the limit of 8 MB.",
      cut: `${host} stopped before the end of the file.`,
      page: "page: ",
    };
    for (const [path, message] of Object.entries(messages)) {
      await follow(page, url + path);
      await button(page, `Get it from ${host}`).tap();
      await untilNotice(page, message);
    }
    await follow(page, `${url}slow`);
    await button(page, `Get it from ${host}`).tap();
    await button(page, "Cancel").tap();
    await page.waitForURL(({ hash }) => hash === "");

    const sent = requests.length;
    await follow(page, `http://me:secret@${host}/private`);
    await untilNotice(page, "holds a user name or a password");
    await follow(page, "data:,10 CLG");
    await untilNotice(page, "must start with https://");
    assert.equal(requests.length, sent);
    await untilScreen(page, "Ready");
    assert.equal(await page.locator(".own-files").count(), 0);
  });
});

/** A game folder whose score goes up with each press of Space, as "Download as a game folder" packs it. */
function taughtZip(hint: string, more = {}) {
  return zip({
    "counter/counter.bas":
      "10 MODE 1:POKE &9000,0\n20 CALL &BB06:POKE &9000,PEEK(&9000)+1:GOTO 20\n",
    "counter/manual.md": "## Playing\n\nPress to count.\n",
    "counter/game.json": JSON.stringify({
      title: "The Counter",
      machine: "cpc",
      program: "counter.bas",
      pads: { main: { buttons: [{ key: "SPACE", label: "Count" }] } },
      memory: { points: { address: "0x9000" } },
      score: { current: "points" },
      cues: [{ when: { points: 2 }, over: "Counted" }, { when: { points: [0, 1] }, hint }],
      ...more,
    }),
  });
}

browserTest(
  "a taught game's zip opens with its declarations, and asks before it replaces any",
  ({ visit }) =>
    withOtherSite({
      "/1.zip": sending(taughtZip("First hint")),
      "/2.zip": sending(taughtZip("Second hint")),
      "/bad.zip": sending(taughtZip("Bad", { score: { current: "nothing" } })),
    }, async ({ host, url }) => {
      const page = await visit(`play/#open=${url}1.zip`);
      const get = () => button(page, `Get it from ${host}`).tap();
      await get();
      await untilHint(page, "First hint");
      for (const [name, answer] of [["2.zip", "Keep mine"], ["bad.zip", "Replace mine"]]) {
        await follow(page, url + name);
        await get();
        await button(page, answer).tap();
      }
      await untilNotice(page, "score.current");
      await reload(page);
      await untilHint(page, "First hint");

      await follow(page, `${url}2.zip`);
      await get();
      await button(page, "Replace mine").tap();
      await untilHint(page, "Second hint");
      assert.deepEqual(await libraryNames(page), ["The Counter"]);
      await until(page, ({ player }) => (player.setPaused("user", false), true));
      for (const _ of [1, 2]) await page.locator("[data-key]", { hasText: "Count" }).tap();
      await page.locator("[data-result]", { hasText: "Counted" }).waitFor();
    }),
);

browserTest("only play/ may fetch from another site", async ({ dir }) => {
  const isLoosened = async (path) =>
    (await Deno.readTextFile(`${dir}/${path}index.html`)).includes("connect-src");
  assert.deepEqual(await Promise.all(["play/", "", CPC].map(isLoosened)), [true, false, false]);
});
