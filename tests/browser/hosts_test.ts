/** Offline use on hosts that do not behave like our own server. */

import assert from "node:assert/strict";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { serveFolder } from "../../site/dev/serve.ts";
import { eventually } from "../engines/engine.ts";
import { folderOf, GAME, gameFiles } from "../site/support.ts";
import { generateGames } from "../support/generate_games.ts";
import { mockHost } from "../support/mock_host.ts";
import { noiseBytes } from "../support/noise.ts";
import {
  acceptUpdate,
  browserTest,
  buildInto,
  button,
  CPC,
  DESKTOP,
  live,
  PHONE,
  untilState,
  VIP,
  withHost,
} from "../support/pages.ts";

const INSTALLING = { serviceWorkers: "allow" };
const CAVE = "games/cave/";
const untilReady = (page) => page.getByText("Ready offline").waitFor();
const textOf = (bytes) => new TextDecoder().decode(bytes);

let portable;

/** One game's zip, unpacked. */
async function unzipPortable() {
  const out = await buildInto(
    folderOf(),
    "--base",
    "./",
    "--games",
    join(folderOf(gameFiles("cave")), "cave"),
  );
  return folderOf(unzipSync(readFileSync(join(out, "site.zip"))));
}
const portableSite = () => portable ??= unzipPortable();

async function runsOffline(page, host, path) {
  await untilReady(page);
  await host.close();
  await page.goto(host.url + path);
  await live(page);
  await untilState(page, "running");
}

browserTest("a host that gives 404.html the status 404", async ({ visit, server }) => {
  await using host = await mockHost(server, async (path, plain) => ({
    ...await plain(path),
    ...path === "/404.html" && { status: 404 },
  }));
  const page = await visit(host.url, INSTALLING);
  await runsOffline(page, host, CPC);
  await page.goto(`${host.url}nowhere/`);
  await page.getByRole("heading", { name: "Page not found" }).waitFor();
});

browserTest("a host that sends Vary: Accept", async ({ visit, server }) => {
  await using host = await mockHost(server, async (path, plain) => {
    const answer = await plain(path);
    return { ...answer, headers: { ...answer.headers, vary: "Accept" } };
  });
  await runsOffline(await visit(host.url, INSTALLING), host, CPC);
});

browserTest("a host that changes a byte of a page's styles", async ({ browser, server }) => {
  await using host = await mockHost(server, async (path, plain) => {
    const answer = await plain(path);
    return path.endsWith("/")
      ? { ...answer, body: textOf(answer.body).replace("</style>", " $&") }
      : answer;
  });
  // Not `visit`, which would count the blocked element as a fault.
  const [page, scriptless] = await Promise.all(
    [true, false].map((javaScriptEnabled) => browser.newPage({ ...DESKTOP, javaScriptEnabled })),
  );
  const isStyled = (each) =>
    eventually(
      "the styles",
      () => each.evaluate(() => getComputedStyle(document.body).margin === "0px"),
    );
  for (const each of [page, scriptless]) {
    await each.goto(host.url);
    await isStyled(each);
  }
  await runsOffline(page, host, CPC);
  await isStyled(page);
});

browserTest("a host with another Inlay site at the parent path", async ({ visit, server }) => {
  const child = await serveFolder(await portableSite(), "/jam/");
  await using host = await mockHost(
    server,
    (path, plain) => plain(path.startsWith("/jam/") ? new URL(path, child.url) : path),
  );
  try {
    const page = await visit(host.url, INSTALLING);
    await untilReady(page);
    let loads = 0;
    page.on("domcontentloaded", () => loads++);
    await page.goto(`${host.url}jam/`);
    await untilReady(page);
    assert.equal(
      await page.evaluate(() => navigator.serviceWorker.controller.scriptURL),
      `${host.url}jam/sw.js`,
    );
    await runsOffline(page, host, `jam/${CAVE}`);
    assert.equal(loads, 2, "a page reloaded unasked");
  } finally {
    await child.close();
  }
});

const games = folderOf(gameFiles("cave"));

browserTest(
  "a host that serves a stale page after only a manual changed",
  async ({ visit, server, dir }) => {
    let stale = readFileSync(join(dir, CAVE, "index.html"));
    await using host = await mockHost(server, async (path, plain) => ({
      ...await plain(path),
      ...stale && path === `/${CAVE}` && { body: stale },
    }));
    const page = await visit(host.url + CAVE, INSTALLING);
    await untilReady(page);
    writeFileSync(join(games, "cave/manual.md"), "## Seek\n");
    await buildInto(dir, "--games", games);
    const update = () =>
      page.evaluate(async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        await new Promise((done) => installing.addEventListener("statechange", done));
        return installing.state;
      });
    assert.equal(await update(), "redundant");
    stale = undefined;
    assert.equal(await update(), "installed");
    await acceptUpdate(page);
    await page.getByRole("heading", { name: "Seek" }).waitFor();
  },
  { site: () => buildInto(folderOf(), "--games", games) },
);

browserTest(
  "a portable zip opens on its one game, at any path, on a host with no folder pages",
  async ({ visit, server }) => {
    const place = "html/123/my%20game/";
    await using host = await mockHost(
      server,
      (path, plain) =>
        path.startsWith(`/${place}`) && !path.endsWith("/")
          ? plain(path.slice(place.length))
          : { status: 403 },
    );
    const page = await visit(`${host.url}${place}index.html`, {
      ...DESKTOP,
      serviceWorkers: "block",
    });
    await untilState(page, "running");
    await button(page, "More").click();
    await button(page, "Share").click();
    await page.getByRole("radio", { name: "Embed" }).check();
    const code = await page.locator("dialog input[readonly]").inputValue();
    assert.ok(code.includes(`${host.url}${place}${CAVE}embed/index.html`), code);
    await page.keyboard.press("Escape");
    await page.getByRole("link", { name: "Your own files" }).click();
    await live(page);
    assert.equal(page.url(), `${host.url}${place}play/index.html`);
    const installed = await visit(`${host.url}${place}${CAVE}embed/index.html`, INSTALLING);
    await installed.goto(`${host.url}${place}index.html`);
    await runsOffline(installed, host, `${place}${CAVE}index.html`);
  },
  { site: portableSite },
);

browserTest(
  "offline, downloads work, and so does an earlier edition that was opened once",
  async ({ visit, server, dir }) => {
    const link = `${VIP}#v=1&s.turns=3`;
    const page = await visit(link, INSTALLING);
    await untilReady(page);
    await eventually("the edition to be kept", () =>
      page.evaluate(async () => {
        const { name } = performance.getEntriesByType("resource").find(({ name }) =>
          /edition-/.test(name)
        );
        return !!await caches.match(name);
      }));
    const editionOf = (each) => withHost(each, ({ player }) => player.run.cartridge.edition);
    const edition = await editionOf(page);
    await server.close();

    const again = await visit(link, { context: page.context() });
    assert.equal(await editionOf(again), edition);
    assert.notEqual(await withHost(again, ({ session }) => session.published.edition), edition);
    await untilReady(again);
    const [file] = await Promise.all([
      again.waitForEvent("download"),
      again.locator("a[download$=ch8]").click(),
    ]);
    assert.deepEqual(
      readFileSync(await file.path()),
      readFileSync(join(dir, VIP, file.suggestedFilename())),
    );
  },
);

/** A program that is too large to go in its page, and that begins with gzip's own two bytes. */
function largeProgram(seed) {
  const bytes = noiseBytes(20_000, seed);
  bytes.set([0x1f, 0x8b]);
  bytes.set([0x1f, 0x8b], 0xf8b - 0x200);
  return bytes;
}

const large = [largeProgram(1), largeProgram(2)];

async function siteOfLargeEditions() {
  const file = { title: "Cave", machine: "chip8", interpreter: "xochip", program: "cave.ch8" };
  const games = folderOf(gameFiles("cave", { "game.json": { ...file, poster: "title" } }));
  const out = folderOf();
  for (const bytes of large) {
    writeFileSync(join(games, "cave/cave.ch8"), bytes);
    await buildInto(out, "--games", games);
  }
  return out;
}

browserTest(
  "a host that sends whatever begins like gzip as Content-Encoding: gzip",
  async ({ visit, server }) => {
    await using host = await mockHost(server, async (path, plain) => {
      const answer = await plain(path);
      const isGzip = answer.body[0] === 0x1f && answer.body[1] === 0x8b;
      if (isGzip) answer.headers["content-encoding"] = "gzip";
      return answer;
    });
    for (const [fragment, bytes] of [["#v=1&seed=1", large[0]], ["", large[1]]]) {
      const page = await visit(host.url + CAVE + fragment);
      const loaded = await page.locator("[data-player]").evaluate(({ machine }) =>
        Array.from({ length: 20_000 }, (_, index) => machine.peek(0x200 + index))
      );
      assert.ok(loaded.every((byte, at) => byte === bytes[at]), `the program of "${fragment}"`);
    }
  },
  { site: siteOfLargeEditions },
);

browserTest("a host that adds scripts of its own to each page", async ({ browser, server }) => {
  await using host = await mockHost(server, async (path, plain) => {
    const answer = await plain(path);
    // The page's policy blocks the first, which is from another origin. The second is missing.
    const scripts = `<script defer src="${server.url}beacon.js"></script>` +
      '<script type="module" src="/cdn/gone.js"></script>';
    const isPage = answer.headers["content-type"].startsWith("text/html");
    return isPage
      ? { ...answer, body: textOf(answer.body).replace("</body>", `${scripts}$&`) }
      : answer;
  });
  // This avoids `visit`, which would count the blocked script as a fault.
  const page = await browser.newPage(PHONE);
  let loads = 0;
  page.on("request", (request) => loads += request.isNavigationRequest());
  await page.goto(host.url + VIP);
  await runsOffline(page, host, CPC);
  assert.equal(loads, 2, "a page reloaded unasked");
  assert.equal(await page.getByRole("alert").filter({ hasText: /missing|connection/ }).count(), 0);
});

for (const [name, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  browserTest(`a host that frames the page with scrolling="no", on a ${name}`, async (site) => {
    await using host = await mockHost(site.server, () => ({
      status: 200,
      headers: { "content-type": "text/html" },
      body: `<meta name="viewport" content="width=device-width"><body style="margin:0">
        <iframe scrolling="no" src="${site.server.url}${VIP}"
          style="position:fixed;width:100%;height:100%;border:0"></iframe>`,
    }));
    const page = await site.visit(host.url, device);
    const frame = page.frameLocator("iframe");
    await live(frame);
    const topOf = async (selector) => (await frame.locator(selector).boundingBox()).y;
    const { height } = device.viewport;
    await page.mouse.move(100, height - 20);
    await eventually("the end of the manual", async () => {
      await page.mouse.wheel(0, 3000);
      return await topOf(".colophon") < height;
    });
    const screenTop = await topOf("[data-screen]");
    assert.ok(screenTop >= 0 && screenTop < height / 2, "the picture stays in view");
    if (device !== PHONE) return;
    await frame.locator(".to-game").tap();
    await eventually("the pad", async () => await topOf("[data-player]") === 0);
    await frame.locator(".to-manual").tap();
    await eventually("the reader's place", async () => await topOf(".colophon") < height);
  });
}

browserTest(
  "offline, an unsaved game of a portable site says so, and opens when the host is back",
  async ({ visit, server }) => {
    let isDown = false;
    await using host = await mockHost(
      server,
      (path, plain) => isDown ? undefined : plain(path.replace("/html/7", "")),
    );
    const page = await visit(`${host.url}html/7/index.html`, INSTALLING);
    await button(page, "Save all games").waitFor();
    isDown = true;
    await page.getByRole("link", { name: "Cosmic Cavern 2" }).click();
    await page.getByRole("heading", { name: "No connection" }).waitFor();
    await page.getByRole("link", { name: "See the games" }).click();
    await page.getByRole("link", { name: "Cosmic Cavern 2" }).click();
    await page.getByRole("heading", { name: "No connection" }).waitFor();
    isDown = false;
    await page.evaluate(() => dispatchEvent(new Event("online")));
    await untilState(page, "running");
  },
  {
    site() {
      const games = folderOf();
      generateGames(games, 13);
      return buildInto(folderOf(), "--portable", "--games", games);
    },
  },
);

const renamed = folderOf(gameFiles("cave"));

browserTest(
  "a renamed game's links follow it with their fragments, embedded and offline too",
  async ({ visit, server, dir }) => {
    const page = await visit(CAVE, INSTALLING);
    await untilReady(page);
    renameSync(join(renamed, "cave"), join(renamed, "grotto"));
    writeFileSync(
      join(renamed, "grotto/game.json"),
      JSON.stringify({ ...GAME, formerly: ["cave"] }),
    );
    await buildInto(dir, "--games", renamed);

    const scriptless = await visit(CAVE, { javaScriptEnabled: false });
    await scriptless.waitForURL(`${server.url}games/grotto/`);
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await acceptUpdate(page);
    await page.waitForURL(`${server.url}games/grotto/`);
    await untilReady(page);
    await server.close();
    // The page rewrites an older link as soon as it has read it.
    for (
      const [rest, settled = rest] of [["?from=chat#keys"], [
        "embed/#seed=77",
        "embed/#v=2&seed=77",
      ]]
    ) {
      await page.goto(server.url + CAVE + rest, { waitUntil: "commit" });
      await page.waitForURL(`${server.url}games/grotto/${settled}`);
      await untilState(page, "running");
    }
  },
  { site: () => buildInto(folderOf(), "--games", renamed) },
);
