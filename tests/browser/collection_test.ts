import assert from "node:assert/strict";
import { AxeBuilder } from "@axe-core/playwright";
import { folderOf } from "../site/support.ts";
import { generateGames } from "../support/generate_games.ts";
import { browserTest, buildInto, button, live, untilState } from "../support/pages.ts";

const COUNT = 15;
let built;

function site() {
  if (built) return built;
  const games = folderOf();
  generateGames(games, COUNT);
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
  await page.getByLabel("Machine").selectOption("cpc");
  await shows("1 game", ["Électric Attic 14"]);
  await search.fill("(generator) cosmic");
  await shows("1 game", ["Cosmic Cavern 2"]);
  assert.deepEqual((await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id), []);

  await page.getByRole("link", { name: "Cosmic Cavern 2" }).click();
  await live(page);
  await page.goBack();
  await shows("1 game", ["Cosmic Cavern 2"]);
  await search.fill("zzz");
  await shows("No games", []);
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
