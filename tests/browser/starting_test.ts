import assert from "node:assert/strict";
import { formats as cpc } from "../../emu/cpc/formats.ts";
import { formats as sam } from "../../emu/sam/formats.ts";
import { loadGame } from "../../site/folder/games.ts";
import { ownPath } from "../../site/root.ts";
import { folderOf } from "../site/support.ts";
import {
  browserTest,
  buildInto,
  button,
  centreOf,
  CPC,
  fingers,
  live,
  padKey,
  PHONE,
  SAM,
  tapKeys,
  until,
  untilFramesPass,
  untilState,
  VIP,
  withHost,
} from "../support/pages.ts";

async function blankPage({ browser }) {
  const page = await browser.newPage({ ...PHONE, serviceWorkers: "block" });
  page.setDefaultTimeout(20_000);
  return page;
}

/** There is no host before the app arrives, so this asks the machine. */
async function untilVipWaitsForKey(page) {
  const { address } = (await loadGame(ownPath(VIP))).game.memory.activity;
  await until(
    page,
    (_, address) => document.querySelector("[data-player]").machine.peek(address) === 1,
    address,
  );
}

browserTest(
  "each game plays before the app arrives, and no file is fetched twice",
  async (site) => {
    const openings = [
      [
        `${VIP}#s.turns=7`,
        "0",
        ({ player }) => player.run.read("phase") === 2 && player.run.read("turnsLeft") === 7,
      ],
      [CPC, "SPACE", ({ player }) => player.run.journal.inputs.includes("SPACE")],
      [SAM, "2", ({ player }) => player.run.journal.inputs.includes("2")],
    ];
    for (const [path, key, hasMovedOn] of openings) {
      const page = await blankPage(site);
      const { promise, resolve: release } = Promise.withResolvers();
      const fetched = [];
      page.on("request", (request) => fetched.push(request.url()));
      await page.route("**/entries-game-*.js", (route) => promise.then(() => route.continue()));
      await page.goto(site.server.url + path, { waitUntil: "commit" });
      await untilState(page, "running");
      if (path.startsWith(VIP)) await untilVipWaitsForKey(page);
      await tapKeys(page, key);
      release();
      await live(page);
      await until(page, hasMovedOn);
      await until(
        page,
        (host) => host.wantsSound && performance.getEntriesByName("complete").length,
      );
      assert.ok(
        await page.locator("[data-player]").evaluate(({ machine }) =>
          Array.isArray(machine.screenText()) && machine.peek(0) >= 0
        ),
      );
      const assets = fetched.filter((url) => url.includes("/assets/"));
      assert.deepEqual(assets, [...new Set(assets)]);
      assert.deepEqual(fetched.filter((url) => url.includes("edition")), []);
      await page.close();
    }
  },
);

browserTest("a key held as the app arrives stays down, and that round is saved", async (site) => {
  const page = await blankPage(site);
  const { promise, resolve: release } = Promise.withResolvers();
  await page.route("**/entries-game-*.js", (route) => promise.then(() => route.continue()));
  await page.goto(site.server.url + CPC, { waitUntil: "commit" });
  await untilState(page, "running");
  const touch = await fingers(page);
  await touch("touchStart", [await centreOf(padKey(page, "SPACE"))]);
  release();
  await live(page);
  await untilFramesPass(page, 10);
  const values = ({ player }) => player.run.journal.events.filter((_, at) => at % 3 === 2);
  assert.deepEqual(await withHost(page, values), [1]);
  await touch("touchEnd");
  const seedOf = ({ player }) => player.run.opening.seed;
  const seed = await withHost(page, seedOf);
  await page.reload();
  await live(page);
  assert.equal(await withHost(page, seedOf), seed);
});

browserTest("an earlier edition is fetched once, beside the machine", async (site) => {
  const page = await blankPage(site);
  const editions = [];
  page.on("request", (request) => request.url().includes("/edition-") && editions.push(request));
  const asked = page.waitForRequest("**/edition-*");
  await page.route("**/vip-*.js", (route) => asked.then(() => route.continue()));
  await page.goto(`${site.server.url}${VIP}#v=1&s.turns=3`, { waitUntil: "commit" });
  await live(page);
  await until(page, ({ player, session }) => player.run.cartridge !== session.published);
  assert.equal(editions.length, 1);
});

for (const file of ["boot", "vip", "game", "more"]) {
  browserTest(`a connection lost while ${file} loads is waited out`, async (site) => {
    const page = await blankPage(site);
    let [isDown, wasCut] = [false, false];
    await page.route("**/*", (route) => {
      if (!wasCut && route.request().url().includes(`${file}-`)) isDown = wasCut = true;
      return isDown ? route.abort() : route.continue();
    });
    await page.goto(site.server.url + VIP, { waitUntil: "commit" });
    if (file === "more") await button(page, "More").tap();
    await page.getByText("There is no connection").waitFor();
    isDown = false;
    await page.evaluate(() => dispatchEvent(new Event("online")));
    await page.getByText("There is no connection").waitFor({ state: "detached" });
    await live(page);
    assert.equal(await page.getByText("Failed to fetch").count(), 0);
  });
}

browserTest("a page whose script is gone reloads once, and then says so", async (site) => {
  const page = await blankPage(site);
  let loads = 0;
  page.on("request", (request) => loads += request.isNavigationRequest());
  await page.route("**/entries-boot-*.js", (route) => route.fulfill({ status: 404 }));
  await page.goto(site.server.url + CPC, { waitUntil: "commit" });
  await page.getByText("Part of this site is missing").waitFor();
  assert.equal(loads, 2);
});

const LISTING = "10 LET s=1: PRINT s\n20 GOTO 10\n";
const WATCHING = { memory: { s: { variable: "s" } }, score: { current: "s" } };
const KINDS = Object.entries({ cpc, sam }).flatMap(([machine, { compile, toDisc }]) => [
  [machine, "listing", "a.bas", LISTING, {}],
  [machine, "variables", "a.bas", LISTING, WATCHING],
  [machine, "saving", "a.bas", `${LISTING}30 SAVE "x"\n`, {}],
  [machine, "disc", "a.dsk", toDisc(compile(LISTING), "A"), WATCHING],
]);

function siteOfEveryKind() {
  const files = KINDS.flatMap(([machine, kind, program, content, fields]) => [
    [`${machine}-${kind}/game.json`, { title: kind, machine, program, poster: "title", ...fields }],
    [`${machine}-${kind}/${program}`, content],
  ]);
  return buildInto(folderOf(), "--games", folderOf(Object.fromEntries(files)));
}

browserTest(
  "a page names every script that its first frame needs, and no other machine",
  async ({ visit }) => {
    for (const [machine, kind] of KINDS) {
      const page = await visit(`games/${machine}-${kind}/`);
      const { asked, named } = await page.evaluate(() => ({
        asked: performance.getEntriesByType("resource").filter(({ name, startTime }) =>
          name.endsWith(".js") && startTime < performance.getEntriesByName("playable")[0].startTime
        ).map(({ name }) => name),
        named: [...document.querySelectorAll("[rel=modulepreload]")].map(({ href }) => href),
      }));
      assert.ok(asked.some((url) => url.includes(`/${machine}-built_in-`)));
      assert.deepEqual(asked.filter((url) => !named.includes(url)), [], page.url());
      const other = machine === "cpc" ? "/sam-built_in-" : "/cpc-built_in-";
      assert.deepEqual(named.filter((url) => url.includes(other)), [], page.url());
      await page.context().close();
    }
  },
  { site: siteOfEveryKind },
);
