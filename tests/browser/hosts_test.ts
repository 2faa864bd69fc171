/** Offline use on hosts that do not behave like our own server. */

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { serveFolder } from "../../site/dev/serve.ts";
import { eventually } from "../engines/engine.ts";
import { folderOf, gameFiles } from "../site/support.ts";
import { mockHost } from "../support/mock_host.ts";
import {
  browserTest,
  buildInto,
  button,
  CPC,
  DESKTOP,
  live,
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
    await button(page, "Update to the new version").tap();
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
