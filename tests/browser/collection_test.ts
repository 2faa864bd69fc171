import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MACHINES } from "../../emu/machines.ts";
import { serveFolder } from "../../site/dev/serve.ts";
import { eventually } from "../engines/engine.ts";
import { folderOf } from "../site/support.ts";
import { shiftWhileArriving } from "../support/arriving.ts";
import { audit } from "../support/audit.ts";
import { generateGames } from "../support/generate_games.ts";
import { totalShift } from "../support/layout.ts";
import { mockHost } from "../support/mock_host.ts";
import {
  acceptUpdate,
  browserTest,
  buildInto,
  button,
  live,
  PHONE,
  tapKeys,
  until,
  untilState,
} from "../support/pages.ts";

const COUNT = 15;
let built;

function site() {
  if (built) return built;
  const games = folderOf();
  generateGames(games, COUNT);
  const path = join(games, "game-5/game.json");
  const facts = { author: "Ada <b>", year: 1986, tags: ["puzzle"], firmware: "genuine" };
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), ...facts }));
  return built = buildInto(folderOf(), "--games", games);
}

function cachedGames(page) {
  return page.evaluate(async () => {
    const requests = await (await caches.open((await caches.keys())[0])).keys();
    return requests.flatMap(({ url }) =>
      new URL(url).pathname.match(/^\/games\/([^/]+)\/$/)?.[1] ?? []
    );
  });
}

browserTest("a large collection can be searched, and filtered by machine", async ({ visit }) => {
  const page = await visit("");
  const shows = async (status, titles) => {
    await page.locator(".finder").getByText(status, { exact: true }).waitFor();
    assert.deepEqual(await page.locator(".cassette:visible h2").allTextContents(), titles);
  };
  const search = page.getByRole("searchbox");
  await search.fill(" ELECTRIC ");
  await shows("2 games", ["Électric Attic 14", "Électric Engine 4"]);
  await page.getByLabel("Show").selectOption({ label: MACHINES.cpc.spec.name });
  await shows("1 game", ["Électric Attic 14"]);
  await search.fill("(generator) cosmic");
  await shows("1 game", ["Cosmic Cavern 2"]);
  await audit(page);

  await page.getByRole("link", { name: "Cosmic Cavern 2" }).click();
  await live(page);
  await page.goBack();
  await shows("1 game", ["Cosmic Cavern 2"]);
  await search.fill("cosmiccavern");
  await shows("1 game", ["Cosmic Cavern 2"]);
  await search.fill("iccav");
  await shows("No games", []);

  await search.fill("ada 1986 puzzle");
  await shows("1 game", ["Frozen Forest 5"]);
  assert.match(await page.locator(".cassette:visible").innerText(), /Needs ROMs[^]*Ada <b> · 1986/);
  await search.fill("");
  for (const label of ["puzzle", "1986", "Needs ROMs"]) {
    await page.getByLabel("Show").selectOption({ label });
    await shows("1 game", ["Frozen Forest 5"]);
  }
}, { site });

browserTest("favourites and played games come first, with no shift", async ({ visit, server }) => {
  const page = await visit("games/game-9/");
  await tapKeys(page, "5");
  await eventually(
    "the game to count as played",
    () => page.evaluate(() => localStorage["inlay:/played"]),
  );
  await page.goto(server.url);
  await page.locator("[data-arranged]").waitFor();
  await button(page, "Favourite: Hidden Attic 7").tap();
  const titles = () => page.locator(".cassette h2").allTextContents();
  assert.deepEqual((await titles()).slice(0, 2), ["Jolly Cavern 9", "Amber Dungeon 10"]);
  const { y } = await page.getByRole("searchbox").boundingBox();
  assert.ok(y >= 0 && y < 20, "the search stays in view");

  // The script arrives only after the page has been painted.
  const next = await page.context().newPage();
  await next.route("**/entries-page-*.js", async (route) => {
    await next.locator(".shelf").waitFor({ state: "attached" });
    await next.evaluate(() => {
      for (const animation of document.getAnimations()) {
        Object.assign(animation, { currentTime: 0 }).pause();
      }
      return new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame));
    });
    await route.continue();
  });
  await next.goto(server.url);
  await next.locator("[data-favourite]").waitFor();
  assert.equal(await next.evaluate(totalShift), 0);
  assert.deepEqual((await next.locator(".cassette h2").allTextContents()).slice(0, 3), [
    "Hidden Attic 7",
    "Jolly Cavern 9",
    "Amber Dungeon 10",
  ]);
  await next.getByLabel("Show").selectOption({ label: "Favourites" });
  await next.getByText("1 game", { exact: true }).waitFor();
}, { site });

browserTest("nothing shifts while the search is still arriving", async (site) => {
  const cuts = /(?=<input|<select|<optgroup|<\/select|<p role="status"|<ul)/;
  const untilArranged = (page) => page.locator("[data-arranged]").waitFor();
  assert.equal(await shiftWhileArriving(site, "", cuts, untilArranged), 0);
}, { site });

browserTest("with script off, every game is listed and no dead control is", async ({ visit }) => {
  const page = await visit("", { javaScriptEnabled: false });
  assert.equal(await page.locator(".cassette h2 a:visible").count(), COUNT);
  assert.equal(await page.locator(":is(button, input, select):visible").count(), 0);
}, { site });

browserTest(
  "a large collection goes offline a game at a time, or all at once",
  async ({ visit, server }) => {
    const installing = { serviceWorkers: "allow" };
    const all = await visit("", installing);
    await button(all, "Save all games").click();
    await all.getByText("Ready offline").waitFor();
    assert.equal((await cachedGames(all)).length, COUNT);

    const one = await visit("games/game-2/", installing);
    await button(one, "Save this game").waitFor();
    assert.deepEqual(await cachedGames(one), []);
    await button(one, "Save this game").click();
    await one.getByText("Ready offline").waitFor();
    assert.deepEqual(await cachedGames(one), ["game-2"]);

    await server.close();
    for (const [page, game] of [[one, "game-2"], [all, "game-15"]]) {
      await page.goto(`${server.url}games/${game}?from=chat`);
      await untilState(page, "running");
      await button(page, "Read and edit the source").click();
      assert.match(await page.getByRole("textbox", { name: "Source" }).inputValue(), /^10 /);
    }
    await one.goto(`${server.url}games/game-3/`);
    await one.getByText("has not been saved for offline use").waitFor();
  },
  { site },
);

browserTest("a saved game is still there offline after the site is updated", async ({ visit }) => {
  const [games, out] = [folderOf(), folderOf()];
  generateGames(games, COUNT);
  const publish = (title) => {
    writeFileSync(join(games, "site.json"), JSON.stringify({ title }));
    return buildInto(out, "--games", games);
  };
  const server = await serveFolder(await publish("First"));
  let page;
  try {
    page = await visit(`${server.url}games/game-2/`, { serviceWorkers: "allow" });
    await button(page, "Save this game").click();
    await page.getByText("Ready offline").waitFor();
    await page.goto(server.url);
    await page.getByText("1 game saved for offline").waitFor();
    await publish("Second");
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await acceptUpdate(page);
    await page.getByText("Second", { exact: true }).first().waitFor();
  } finally {
    await server.close();
  }
  await page.goto(`${server.url}games/game-2/`);
  assert.match(await page.title(), /Second/);
  await untilState(page, "running");
  assert.deepEqual(await cachedGames(page), ["game-2"]);
});

browserTest(
  "a game can be saved from a host that strips trailing slashes",
  async ({ visit, server }) => {
    await using host = await mockHost(
      server,
      (path, plain) =>
        /.\/$/.test(path)
          ? { status: 301, headers: { location: path.slice(0, -1) } }
          : plain(/\.\w+$|\/$/.test(path) ? path : `${path}/`),
    );
    const page = await visit(`${host.url}games/game-2/`, { serviceWorkers: "allow" });
    await button(page, "Save this game").click();
    await page.getByText("Ready offline").waitFor();
    const run = async (path) => {
      await page.goto(host.url + path);
      await untilState(page, "running");
    };
    await run("games/game-3/");
    await run("games/game-2/");
    await host.close();
    await run("games/game-2");
  },
  { site },
);

browserTest(
  "a game's own way back keeps the search, the filter and the place",
  async ({ visit }) => {
    const page = await visit("", { ...PHONE, viewport: { width: 390, height: 500 } });
    await page.getByRole("searchbox").fill("generated");
    await page.getByLabel("Show").selectOption({ label: "Needs no ROMs" });
    await page.locator(".finder").getByText("14 games").waitFor();
    const [opened, neighbour] = ["game-9", "game-8"].map((slug) =>
      page.locator(`[data-game=${slug}]`)
    );
    await opened.evaluate((card) => card.scrollIntoView({ block: "center" }));
    // Cards get their true height as they come into view, so the place is measured at the tap.
    await neighbour.evaluate((card) =>
      addEventListener("click", () => sessionStorage.top = card.getBoundingClientRect().top)
    );
    await opened.getByRole("link").tap();
    await live(page);
    const y = Number(await page.evaluate(() => sessionStorage.top));
    // A game that has been played moves to the front of the list, which shifts the others.
    await tapKeys(page, "5");
    await until(page, ({ status }) => status.touched.value);
    await page.locator(".spine .home").tap();
    await page.locator(".finder").getByText("14 games").waitFor();
    assert.equal(await page.getByRole("searchbox").inputValue(), "generated");
    await page.locator("[data-arranged] > [data-game=game-9]:first-child").waitFor();
    await eventually("the place", async () => Math.abs((await neighbour.boundingBox()).y - y) < 2);

    await page.goto(page.url());
    await page.locator("[data-arranged]").waitFor();
    await page.locator(".finder").getByText("15 games").waitFor();
  },
  { site },
);

browserTest("the home page shows which games are saved, and each can be removed", async (given) => {
  let isDown = false;
  await using host = await mockHost(given.server, (path, plain) => !isDown && plain(path));
  const page = await given.visit(host.url, { serviceWorkers: "allow" });
  await button(page, "Save all games").waitFor();
  const onGame = async (slug, action, outcome) => {
    await page.goto(`${host.url}games/${slug}/`);
    await page.locator(".cover + * .offline").getByRole("button", { name: action }).click();
    await page.getByText(outcome, { exact: true }).waitFor();
  };
  const savedCards = () =>
    page.locator("[data-saved]").evaluateAll((cards) => cards.map(({ dataset }) => dataset.game));
  for (const slug of ["game-3", "game-9", "game-6"]) await onGame(slug, "Save", "Ready offline");
  await onGame("game-6", "Remove", "Not saved for offline");

  isDown = true;
  await page.goto(host.url);
  await page.getByText("2 games saved for offline").waitFor();
  assert.deepEqual((await savedCards()).sort(), ["game-3", "game-9"]);
  await page.locator("[data-disconnected]").waitFor();
  const broken = await page.locator(".cassette img:visible").evaluateAll((images) =>
    images.filter((img) => img.complete && img.currentSrc && !img.naturalWidth).length
  );
  assert.equal(broken, 0);
  const topOf = async (selector) => (await page.locator(selector).first().boundingBox()).y;
  assert.equal(await topOf("[data-saved]"), await topOf(".shelf"), "saved games come first");
  await audit(page);
  await page.getByLabel("Show").selectOption({ label: "Saved for offline" });
  await page.locator(".finder").getByText("2 games").waitFor();
  // This game shares its styles with the one that was removed.
  await page.locator("[data-game=game-9] h2 a").click();
  await untilState(page, "running");
  await page.getByText("Ready offline").waitFor();

  isDown = false;
  await page.goto(host.url);
  await button(page, "Save all games").click();
  await button(page, "Remove offline copies").click();
  await page.getByText("Not saved for offline", { exact: true }).waitFor();
  assert.deepEqual([await savedCards(), await cachedGames(page)], [[], []]);
}, { site });

browserTest(
  "a poster that is gone is not taken for a lost connection",
  async ({ visit, server }) => {
    let checks = 0;
    await using host = await mockHost(server, (path, plain) => {
      if (path === "/") checks++;
      return path.includes("/screen-") ? { status: 404 } : plain(path);
    });
    const page = await visit(host.url);
    await page.locator(".cassette img[hidden]").first().waitFor({ state: "attached" });
    await eventually("the host to be asked", () => checks > 1);
    assert.equal(await page.locator("[data-disconnected]").count(), 0);
  },
  { site },
);
