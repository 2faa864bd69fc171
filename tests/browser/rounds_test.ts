import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { writeDuel } from "../simulation/duel.ts";
import {
  browserTest,
  buildInto,
  button,
  live,
  PHONE,
  tapKeys,
  until,
  untilDoubleTapIsOver,
  untilFramesPass,
  withHost,
} from "../support/pages.ts";
import { tempDir } from "../support/temp_dir.ts";

const DUEL = "games/duel/";
const SHARING = { permissions: ["clipboard-read", "clipboard-write"] };
const scratch = tempDir();

/** Builds the site with that edition of Duel as its newest. */
function build(edition) {
  writeDuel(join(scratch, "games/duel"), edition);
  return buildInto(join(scratch, `site-${edition}`), "--games", join(scratch, "games"));
}
let first;
const site = () => first ??= build(3);

async function press(page, ...keys) {
  for (const key of keys) {
    await until(page, ({ player, session }) => !player.watching && session.round.value.rewind);
    if (await button(page, "Paused").count()) await button(page, "Paused").tap();
    await untilFramesPass(page, 30);
    await tapKeys(page, key);
    await until(page, ({ player }) => player.input.queue.isEmpty && !player.run.keysDown.size);
  }
}

async function sendBy(page, name) {
  await button(page, name).tap();
  await page.getByText("Link copied").waitFor();
  return /http\S+/.exec(await page.evaluate(() => navigator.clipboard.readText()))[0];
}

browserTest("two friends play by message, through reloads and the home page", async ({ visit }) => {
  const me = await visit(DUEL, SHARING);
  await press(me, "1", "2");
  await button(me, "Send to a friend").tap();
  const friend = await visit(await sendBy(me, "Send"), SHARING);
  await press(friend, "1", "2");
  await me.goto(await sendBy(friend, "Send"));
  await press(me, "3");
  await button(me, "Send the result").waitFor();
  await me.reload();
  await live(me);
  const result = await sendBy(me, "Send the result");

  await friend.goto(new URL("/", friend.url()).href);
  await friend.getByText("Continue").first().waitFor({ state: "attached" });
  await friend.getByRole("link", { name: "Duel", exact: true }).tap();
  await friend.getByText("Your friend’s turn").waitFor();
  await friend.goto(result);
  await friend.locator("[data-result]", { hasText: "Stopped at 2" }).waitFor();
  assert.equal(await button(friend, "Send the result").count(), 0);
}, { site });

browserTest("a link that gives settings can become a match by message", async ({ visit }) => {
  const me = await visit(`${DUEL}#s.step=5`, SHARING);
  await press(me, "1", "2");
  await button(me, "Send to a friend").tap();
  const friend = await visit(await sendBy(me, "Send"), SHARING);
  await press(friend, "1", "3");
  await friend.locator("[data-result]", { hasText: "Stopped at 10" }).waitFor();
}, { site });

browserTest("settings that are brought back are played, and the game is kept", async (site) => {
  const openSaves = async (page) => {
    if (!await button(page, "Saves").count()) await button(page, "More").tap();
    await button(page, "Saves").tap();
  };
  const [there, here] = [await site.visit(DUEL), await site.visit(DUEL)];
  await withHost(there, ({ session }) => session.changeSetting("step", 8));
  await withHost(here, ({ session }) => session.changeSetting("step", 3));
  await press(here, "1");
  await openSaves(there);
  const [file] = await Promise.all([there.waitForEvent("download"), button(there, "Export").tap()]);
  await openSaves(here);
  await here.locator("dialog input[type=file]").setInputFiles(await file.path());
  await here.getByText("Imported.").waitFor();

  await openSaves(here);
  await button(here, "Bring back Other settings").click();
  await here.getByText("brought back").waitFor();
  await here.reload();
  await live(here);
  assert.deepEqual(await withHost(here, ({ player }) => player.run.settings), { step: 8 });
  await openSaves(here);
  await button(here, "Load Earlier game").click();
  await until(here, ({ session }) => session.round.value.score === 3);
}, { site });

browserTest(
  "Saves and Records fit 320 px, and what is removed can be put back",
  async ({ visit }) => {
    const page = await visit(DUEL, { ...PHONE, viewport: { width: 320, height: 568 } });
    await press(page, "1");
    await until(page, ({ session }) => session.round.value.score === 1);
    await button(page, "Restart").tap();
    await page.getByText("Restarted").waitFor();
    await page.evaluate(() => location.hash = "#try=ahead");
    await page.getByText("sets no best").waitFor();
    await press(page, "3");
    await page.locator("[data-result]", { hasText: "Best 1" }).waitFor();

    for (const name of ["More", "Records"]) await button(page, name).tap();
    await page.getByText("began with points").waitFor();
    const narrowest = await page.locator(".records li > span").evaluateAll((all) =>
      Math.min(...all.map(({ offsetWidth }) => offsetWidth))
    );
    assert.ok(narrowest > 140, `${narrowest} px for a record's words`);
    await button(page, "Close").tap();

    if (!await button(page, "Saves").count()) await button(page, "More").tap();
    for (const name of ["Saves", "Remove Earlier game"]) await button(page, name).tap();
    await page.getByText("Earlier game: removed.").waitFor();
    await untilDoubleTapIsOver(page);
    await button(page, "Undo").tap();
    await button(page, "Load Earlier game").waitFor();
    await button(page, "Load Earlier game").tap();
    await until(page, ({ session }) => session.round.value.score === 1);
  },
  { site },
);

/** Notes how long after loading a page asks for the new worker, which must not be too soon. */
const noteHandover = (page) =>
  page.addInitScript(() => {
    const { postMessage } = ServiceWorker.prototype;
    ServiceWorker.prototype.postMessage = function (message, ...ports) {
      const [{ loadEventStart }] = performance.getEntriesByType("navigation");
      if (message.type === "SKIP_WAITING") {
        sessionStorage.handoverMs = Date.now() - performance.timeOrigin - loadEventStart;
      }
      postMessage.call(this, message, ...ports);
    };
  });

browserTest(
  "a challenge that is newer than the cached site warns all round, or else fetches the update",
  async ({ visit, dir }) => {
    const page = await visit(DUEL, { serviceWorkers: "allow" });
    await page.getByText("Ready offline").waitFor();
    const old = await withHost(page, ({ session }) => session.published.edition);
    const newer = await build(7);
    const [, edition] = /-(\w+)\.json/.exec(
      [...Deno.readDirSync(join(scratch, "games/duel/editions"))].map(({ name }) => name).sort()[1],
    );
    const link = `${page.url()}#v=2&s.seed=9&beat=1&e=${edition}&r=1`;

    await page.goto(link);
    const warning = page.getByText("not the sender’s game");
    await warning.waitFor();
    await press(page, "1", "1", "3");
    await page.locator("[data-result]", { hasText: "Game over" }).waitFor();
    assert.ok(await warning.isVisible());
    assert.equal(await withHost(page, ({ player }) => player.run.cartridge.edition), old);

    cpSync(newer, dir, { recursive: true });
    const later = await visit(link, { context: page.context(), before: noteHandover });
    const handoverMs = await later.evaluate(() => Number(sessionStorage.handoverMs));
    assert.ok(handoverMs > 500, `the update began ${handoverMs} ms after loading`);
    assert.equal(await withHost(later, ({ player }) => player.run.cartridge.edition), edition);
    assert.equal(await later.getByText("not the sender’s game").count(), 0);
  },
  {
    site:
      async () => (cpSync(await site(), join(scratch, "host"), { recursive: true }),
        join(scratch, "host")),
  },
);
