import assert from "node:assert/strict";
import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ownPath } from "../../site/root.ts";
import { eventually } from "../engines/engine.ts";
import { folderOf, gameFiles, LOOP } from "../site/support.ts";
import { mockHost } from "../support/mock_host.ts";
import {
  acceptUpdate,
  browserTest,
  buildInto,
  button,
  CPC,
  live,
  ownSite,
  PHONE,
  SAM,
  tapKeys,
  untilHint,
  untilState,
  VIP,
  withHost,
} from "../support/pages.ts";

const INSTALLING = { serviceWorkers: "allow" };
const untilReady = (page) => page.getByText("Ready offline").waitFor();

async function copyOfOwnSite() {
  const dir = folderOf();
  cpSync(await ownSite(), dir, { recursive: true });
  return dir;
}

/** Build B has another title for the game, and so other pages. */
async function buildB(out) {
  const games = folderOf();
  cpSync(ownPath("games/most-dangerous-game"), join(games, "most-dangerous-game"), {
    recursive: true,
  });
  const path = join(games, "most-dangerous-game/game.json");
  writeFileSync(
    path,
    JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), title: "Second Edition" }),
  );
  await buildInto(out, "--games", games);
}

const checkForUpdate = (page) =>
  page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

function failToUpdate(page) {
  return page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (installing && installing.state !== "redundant") {
      await new Promise((done) => setTimeout(done, 20));
    }
  });
}

for (const base of ["/", "/sub/"]) {
  browserTest(
    `at ${base}, every deep link runs with the server gone`,
    async ({ visit, server }) => {
      const first = await visit(VIP, INSTALLING);
      await untilReady(first);
      const { errors } = await (await first.context().newCDPSession(first)).send(
        "Page.getAppManifest",
      );
      assert.deepEqual(errors, []);
      await server.close();

      const context = first.context();
      for (
        const path of [
          `${CPC}?utm_source=chat`,
          SAM.slice(0, -1),
          `${VIP}index.html?#s.turns=3`,
          "play/",
          `${CPC}embed/`,
        ]
      ) {
        const page = await visit(path, { context });
        await untilState(page, "running");
        await page.close();
      }
      await (await visit(`${VIP}#v=1&s.turns=3`, { context })).getByText("needs a connection")
        .waitFor();
      const size = await first.evaluate(async () =>
        (await (await fetch(document.querySelector("a[download$=ch8]").href)).blob()).size
      );
      assert.ok(size > 500);
      await (await visit("nowhere/", { context })).getByRole("heading", { name: "Page not found" })
        .waitFor();
      await (await visit("", { context })).getByRole("link", { name: "Volt Maze", exact: true })
        .waitFor();
    },
    { base, site: () => buildInto(folderOf(), "--base", base) },
  );
}

browserTest(
  "an update waits to be asked for, then moves every tab and keeps the game",
  async ({ visit, dir, server }) => {
    const page = await visit(VIP, INSTALLING);
    await untilReady(page);
    await tapKeys(page, "0");
    await untilHint(page, "Hunter");
    await buildB(dir);
    await checkForUpdate(page);
    await button(page, "Update to the new version").waitFor();
    await untilState(page, "running");

    const other = await visit(CPC, { context: page.context() });
    await untilState(other, "running");
    await other.goto(server.url);
    assert.equal(await other.getByText("Second Edition").count(), 0, "build A is still whole");

    await page.bringToFront();
    await acceptUpdate(page);
    await page.getByRole("heading", { name: "Second Edition" }).waitFor();
    await other.getByRole("link", { name: "Second Edition" }).waitFor();
    await untilHint(page, "Hunter");
  },
  { site: copyOfOwnSite },
);

browserTest(
  "an install that is cut off is not called ready, and can be finished",
  async ({ visit, dir }) => {
    const lost = join(dir, CPC, "index.html");
    renameSync(lost, `${lost}.away`);
    const page = await visit(VIP, INSTALLING);
    await page.getByText("Not saved for offline yet").waitFor();
    renameSync(`${lost}.away`, lost);
    await button(page, "Try again").tap();
    await untilReady(page);
  },
  { site: copyOfOwnSite },
);

browserTest(
  "an update that is cut off leaves the old build whole",
  async ({ visit, dir, server }) => {
    const page = await visit(VIP, INSTALLING);
    await untilReady(page);
    await buildB(dir);
    Deno.removeSync(join(dir, VIP, "embed/index.html"));
    await failToUpdate(page);
    await server.close();
    await page.reload();
    await live(page);
    await page.getByRole("heading", { name: "Most Dangerous Game" }).waitFor();
  },
  { site: copyOfOwnSite },
);

browserTest("the site offers its install button, or a hint on iOS", async ({ visit }) => {
  const page = await visit("", INSTALLING);
  await untilReady(page);
  await page.evaluate(() => {
    const prompt = () => Promise.resolve(document.title = "prompted");
    dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt }));
  });
  await button(page, "Install the app").tap();
  assert.equal(await page.title(), "prompted");
  const iphone = await visit("", { ...PHONE, userAgent: "Mozilla/5.0 (iPhone) Safari/605.1.15" });
  await iphone.getByText("Add to Home Screen").waitFor();
});

browserTest("a page that saw one update fail still offers the next", async ({ visit, dir }) => {
  const page = await visit(VIP, INSTALLING);
  await untilReady(page);
  await buildB(dir);
  const lost = join(dir, VIP, "embed/index.html");
  renameSync(lost, `${lost}.away`);
  await failToUpdate(page);
  renameSync(`${lost}.away`, lost);
  await checkForUpdate(page);
  await button(page, "Update to the new version").waitFor();
}, { site: copyOfOwnSite });

browserTest(
  "nothing is saved for offline use while a game is loading",
  async ({ visit, server }) => {
    const [worker, game] = [Promise.withResolvers(), Promise.withResolvers()];
    const asked = [];
    await using host = await mockHost(server, async (path, plain) => {
      asked.push(path);
      if (path === "/sw.js") await worker.promise;
      if (asked.includes(`/${CPC}`) && path.endsWith(".js") && path !== "/sw.js") {
        await game.promise;
      }
      return await plain(path);
    });
    const home = await visit(host.url, INSTALLING);
    await eventually("the worker to be asked for", () => asked.includes("/sw.js"));
    const page = await home.context().newPage();
    await page.goto(host.url + CPC, { waitUntil: "commit" });
    await page.locator("[data-player]").waitFor();
    worker.resolve();
    await eventually(
      "the worker to wait",
      () => home.evaluate(async () => (await navigator.locks.query()).pending.length > 0),
    );
    assert.ok(!asked.includes("/404.html"));
    game.resolve();
    await untilReady(page);
    assert.ok(asked.includes("/404.html"));
  },
);

browserTest("a game's page cancels the downloads under way, which start again", async (site) => {
  const stalled = Promise.withResolvers();
  let requests = 0;
  await using host = await mockHost(site.server, async (path, plain) => {
    if (path === "/licences.txt" && ++requests === 1) await stalled.promise;
    return await plain(path);
  });
  const home = await site.visit(host.url, INSTALLING);
  await eventually("a download to stall", () => requests === 1);
  await untilReady(await site.visit(host.url + CPC, { context: home.context() }));
  assert.ok(requests > 1);
  stalled.resolve();
});

browserTest("the text decoder is saved once play/ has been opened, and no sooner", async (site) => {
  const page = await site.visit(VIP, INSTALLING);
  await untilReady(page);
  const hasDecoder = () =>
    page.evaluate(async () =>
      (await (await caches.open((await caches.keys())[0])).keys())
        .some(({ url }) => url.includes("decode_text-"))
    );
  assert.ok(!await hasDecoder());
  await page.goto(`${site.server.url}play/`);
  await eventually("the decoder to be saved", hasDecoder);
});

const caves = folderOf(gameFiles("cave"));

browserTest(
  "a link to an edition that the saved site lacks fetches the newer build and plays that edition",
  async ({ visit, server, dir }) => {
    const stale = await visit("games/cave/", INSTALLING);
    await untilReady(stale);
    const context = stale.context();
    await stale.close();
    writeFileSync(join(caves, "cave/cave.asm"), LOOP.replace("5", "6"));
    await buildInto(dir, "--games", caves);
    const playing = ({ session: { round: { value: { run, mismatch } } } }) => ({
      edition: run.cartridge.edition,
      revision: run.machine.spec.revision,
      mismatch: mismatch.value,
    });
    const sent = await withHost(await visit("games/cave/"), playing);
    const linkTo = (edition) => `games/cave/#v=2&seed=7&e=${edition}&r=${sent.revision}`;
    const open = async (edition) => {
      let loads = 0;
      const before = (page) => page.on("domcontentloaded", () => loads++);
      const page = await visit(linkTo(edition), { context, before });
      const played = await withHost(page, playing);
      await page.close();
      return { ...played, loads };
    };
    assert.deepEqual(await open(sent.edition), { ...sent, loads: 2 });
    // With no newer build, and with no host, the page stays and warns.
    const unknown = { ...sent, mismatch: "edition", loads: 1 };
    assert.deepEqual(await open("ffffff"), unknown);
    await server.close();
    assert.deepEqual(await open("ffffff"), unknown);
  },
  { site: () => buildInto(folderOf(), "--games", caves) },
);
