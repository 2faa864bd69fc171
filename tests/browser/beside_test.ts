import assert from "node:assert/strict";
import { audit } from "../support/audit.ts";
import { dockFaults, layoutFaults, PHONE_SIZES, SIZES } from "../support/layout.ts";
import {
  browserTest,
  button,
  CPC,
  DESKTOP,
  padKey,
  SAM,
  twoPlayers,
  until,
  untilFramesPass,
  untilState,
  VIP,
  withHost,
} from "../support/pages.ts";

const link = (page, name) => page.getByRole("link", { name });
const boxOf = (page, selector) => page.locator(selector).first().boundingBox();
const isTouched = (page) => withHost(page, ({ player }) => player.run.journal.events.length > 0);
const untilPhase = (page, phase) =>
  until(page, ({ player }, phase) => player.run.read("phase") === phase, phase);
const untilUnattended = (page) => until(page, ({ player }) => player.pauses.has("unattended"));

async function assertAccessible(page) {
  await audit(page, { within: "[data-player]" });
}

/** Taps a key at a person's pace in the game's own time, which is hurried. */
async function playUntil(page, key, holds) {
  await withHost(page, ({ player }) => player.fastForward = true);
  const tapOrFinish = `(host, key) => {
    const { run, input } = host.player;
    if ((${holds})(host)) return true;
    if (run.frame < (globalThis.tapAt ?? 0)) return false;
    globalThis.tapAt = run.frame + 30;
    if (!run.cue.over) input.tap([key]);
  }`;
  await until(page, tapOrFinish, key);
  await withHost(page, ({ player }) => (player.fastForward = false, globalThis.tapAt = 0));
}

browserTest("the rules that apply stand between the picture and the pad", async ({ visit }) => {
  const page = await twoPlayers(await visit(VIP));
  const section = await page.locator(".manual [aria-current] p").first().innerText();
  for (const [width, height] of PHONE_SIZES.slice(0, 2)) {
    await page.setViewportSize({ width, height });
    const [picture, now, pad] = await Promise.all(
      ["canvas", "[data-now]", ".cross button"].map((selector) => boxOf(page, selector)),
    );
    assert.ok(now.y >= picture.y + picture.height && now.y + now.height <= pad.y);
    assert.ok(now.height > 100, `only ${now.height} px at ${height}`);
    assert.ok((await page.locator("[data-now]").innerText()).includes(section));
  }
  const up = await boxOf(page, ".cross .up");
  for (const above of [8, 30]) await page.touchscreen.tap(up.x + up.width / 2, up.y - above);
  assert.deepEqual(await page.evaluate(() => [scrollY, location.hash]), [0, ""]);
  await untilState(page, "running");
});

browserTest("the page of the story that is on the screen is beside it", async ({ visit }) => {
  const page = await visit(SAM);
  await playUntil(page, "1", ({ player }) => player.run.read("phase") === 3);
  await playUntil(page, "Y", ({ player }) => player.run.read("phase") === 4);
  await playUntil(page, "SPACE", ({ status }) => status.page.value > 1);
  const shown = await withHost(page, ({ status }) => status.page.value);
  const text = await page.locator(".machine-text > div").nth(shown - 1).textContent();
  await until(page, (_, text) => document.querySelector("[data-now]").textContent === text, text);
});

browserTest("the machine stays live above the manual, which keeps its place", async ({ visit }) => {
  const page = await twoPlayers(await visit(VIP));
  const entries = await page.evaluate(() => history.length);
  await link(page, "Manual").tap();
  await page.locator('.manual [data-press="0"]').last().tap();
  await untilPhase(page, 2);
  const place = await page.evaluate(() => scrollY);
  assert.ok(place > 844, "the keycap left the manual");
  assert.deepEqual(await page.evaluate(dockFaults), []);

  await link(page, "Play: back to the game").tap();
  assert.equal(await page.evaluate(() => scrollY), 0);
  await link(page, "Manual").tap();
  assert.deepEqual(await page.evaluate(() => [scrollY, history.length]), [place, entries]);

  await page.locator(".contents a").last().tap();
  const [picture, heading] = [await boxOf(page, "canvas"), await boxOf(page, ":target")];
  assert.ok(heading.y >= picture.y + picture.height, "the heading is under the picture");

  await button(page, "Turns: more").tap();
  const notice = await boxOf(page, ".notice");
  assert.ok(notice.y > picture.y + picture.height && notice.y + notice.height <= 844);
  await assertAccessible(page);
});

browserTest("a round that could be lost waits for its reader", async ({ visit }) => {
  const page = await visit(CPC);
  await page.locator('[href="#try=hunter"]').first().tap();
  await untilPhase(page, 3);
  await untilUnattended(page);
  assert.deepEqual(await page.evaluate(dockFaults), []);
  await link(page, "Play: back to the game").tap();
  await untilState(page, "running");

  const mines = await visit(SAM);
  await mines.locator('[href="#try=worst-cave"]').tap();
  await playUntil(mines, "SPACE", ({ player }) => player.run.cue?.pace === "real");
  await untilUnattended(mines);
  assert.ok(await mines.locator("canvas").isHidden(), "the mines can be studied");
});

browserTest("on a desk, the game has the keyboard or it pauses", async ({ visit }) => {
  const page = await visit(CPC, DESKTOP);
  await page.locator('[href="#try=hunter"]').first().click();
  await untilPhase(page, 3);
  await page.locator(".manual [aria-current] p").first().click();
  await untilUnattended(page);
  await button(page, "Paused").click();
  await untilState(page, "running");

  await link(page, "Play with these").click();
  assert.ok(await page.locator("[data-screen]:focus").count());

  const vip = await twoPlayers(await visit(VIP, DESKTOP));
  await vip.keyboard.press("Control+0");
  await untilFramesPass(vip, 10);
  assert.equal(await isTouched(vip), false);
  await button(vip, "Full window").click();
  assert.equal((await boxOf(vip, "canvas")).width, 1440);
  assert.ok(await padKey(vip, "0").isHidden());
});

browserTest("a result and a notice move no key and cover nothing", async ({ visit }) => {
  const page = await visit(`${CPC}#v=2&s.seed=7`);
  const atEachSize = async (look) => {
    const seen = [];
    for (const [width, height] of SIZES) {
      await page.setViewportSize({ width, height });
      assert.deepEqual(await page.evaluate(layoutFaults, 44), [], `${width}x${height}`);
      seen.push(await look());
    }
    return seen;
  };
  const padPlaces = () => atEachSize(() => boxOf(page, ".cross .right"));
  const atFirst = await padPlaces();
  await playUntil(page, "SPACE", ({ player }) => player.run.read("phase") === 3);
  await playUntil(page, "O", ({ session }) => session.round.value.isFrozen.value);
  await assertAccessible(page);
  await page.evaluate(() => void (navigator.clipboard.writeText = () => Promise.resolve()));
  await page.locator("[data-result]").getByRole("button", { name: /Share|Challenge/ }).tap();
  await page.locator(".notice[data-tone=good]").waitFor();
  assert.deepEqual(await atEachSize(() => padKey(page, "P").isHidden()), SIZES.map(() => true));

  await button(page, "Play again").tap();
  await page.locator("[data-result]").waitFor({ state: "detached" });
  await playUntil(page, "SPACE", ({ player }) => player.run.read("phase") === 3);
  await button(page, "Restart").tap();
  await button(page, "Undo").waitFor();
  assert.deepEqual(await padPlaces(), atFirst);
});

browserTest("the choice of match outlasts an arrow, and opens each round", async ({ visit }) => {
  const page = await visit(VIP);
  const choice = page.locator(".matches");
  assert.equal(await choice.getByRole("heading").count(), 1);
  await page.locator("[data-screen]").press("ArrowDown");
  await untilFramesPass(page, 10);
  assert.equal(await isTouched(page), false);

  const first = choice.getByRole("button").first();
  await first.tap();
  await until(page, ({ player }) => player.run.read("computer") === 1);
  assert.equal(await choice.count(), 0);
  await button(page, "Restart").tap();
  await first.getByText("Run from the computer: Easy").waitFor();
  await page.keyboard.press("Space");
  await choice.waitFor({ state: "detached" });
  await untilFramesPass(page, 10);
  assert.equal(await isTouched(page), false);
});

browserTest("labels, the look and the pad's size are the user's to choose", async ({ visit }) => {
  const page = await twoPlayers(await visit(VIP));
  const label = page.locator(".labels span:not(:empty)").first();
  await label.waitFor();
  const key = await boxOf(page, ".cross .up");
  await button(page, "More").tap();
  await button(page, "Options").tap();
  await page.getByLabel("Labels on the screen").uncheck();
  for (const name of ["Green screen", "Large", "Persistence"]) await page.getByLabel(name).check();
  await page.reload();
  await twoPlayers(page);
  await page.locator("[data-pad-size=large]").waitFor();
  await until(page, ({ player: { display: { canvas } } }) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const brightest = (gun) =>
      data.reduce((most, value, at) => at % 4 === gun ? Math.max(most, value) : most, 0);
    return brightest(0) < 100 && brightest(1) > 200;
  });
  assert.ok(await label.isHidden());
  assert.ok((await boxOf(page, ".cross .up")).height > key.height * 1.2);
});
