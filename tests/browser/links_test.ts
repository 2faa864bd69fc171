import assert from "node:assert/strict";
import { reload } from "../files/page_verbs.ts";
import { noiseBytes } from "../support/noise.ts";
import {
  browserTest,
  button,
  CPC,
  DESKTOP,
  live,
  tapKeys,
  twoPlayers,
  until,
  untilFramesPass,
  untilHint,
  untilState,
  VIP,
  withHost,
} from "../support/pages.ts";

const screenOf = (page) => withHost(page, ({ player }) => player.run.machine.screenMemory().join());

async function linkFor(page, kind) {
  await button(page, "More").tap();
  await button(page, "Share").tap();
  await page.getByRole("radio", { name: kind }).check();
  return page.locator("dialog input[readonly]").inputValue();
}

browserTest("a link opens a section with its settings", async ({ visit }) => {
  const page = await visit(`${VIP}#v=1&s.turns=42&at=variations`, DESKTOP);
  await until(page, ({ player }) => player.run.read("turnsLeft") === 42);
  assert.equal(await page.getByRole("spinbutton", { name: "Turns" }).inputValue(), "42");
  assert.ok(Math.abs((await page.locator("#variations").boundingBox()).y) < 40);
  assert.equal(
    (await page.locator("[data-player]").boundingBox()).y,
    0,
    "the machine stays in view",
  );
});

browserTest("someone's link, and Try it, leave your own game alone", async ({ visit }) => {
  const page = await visit(VIP);
  await tapKeys(page, "0");
  await untilHint(page, "Hunter");
  await page.evaluate(() => location.hash = "#v=1&s.turns=3");
  await until(page, ({ player }) => player.run.read("turnsLeft") === 3);
  await tapKeys(page, "8");
  await page.getByRole("link", { name: "Try invisible walls" }).tap();
  await until(page, ({ player }) => player.run.read("wallsVisible") === 0);
  await untilState(page, "running");
  await tapKeys(page, "8");

  const later = await visit(VIP, { context: page.context() });
  await untilHint(later, "Hunter");
  assert.equal(await withHost(later, ({ player }) => player.run.read("turnsLeft")), 15);
});

browserTest("Try it still leads back to a challenge after a reload", async ({ visit }) => {
  const page = await visit(`${CPC}#s.seed=9&beat=450`);
  await page.locator('[href="#try=hunter"]').first().tap();
  await button(page, "Back to the challenge").waitFor();
  await reload(page);
  await page.evaluate(() => scrollTo(0, 0));
  await button(page, "Back to the challenge").tap();
  await page.locator(".guest", { hasText: "To beat: 450" }).waitFor();
});

browserTest("a bad link gives a plain message and the ordinary game", async ({ visit }) => {
  const faults = {
    "v=1&replay=AAAA": "mangled",
    "v=1&s.turns=9999": "out of range",
    "v=1&s.<b>bold</b>=1": "unknown setting",
    "v=9&s.turns=2": "newer version",
    "v=1&code=S0tLAwA": "row 1",
    [`v=1&replay=${"A".repeat(70_000)}`]: "too long",
  };
  for (const [fragment, reason] of Object.entries(faults)) {
    const page = await visit(`${VIP}#${fragment}`);
    await page.locator(".notice", { hasText: reason }).waitFor();
    await until(page, ({ player }) => player.run.read("turnsLeft") === 15);
    await page.close();
  }
});

browserTest(
  "a replay ends as the sender's run did, and can be taken over",
  async ({ visit, server }) => {
    const sender = await twoPlayers(await visit(VIP));
    await tapKeys(sender, "6", "8", "8");
    await untilFramesPass(sender, 120);
    const link = await linkFor(sender, "Replay");
    await sender.getByRole("img", { name: "QR code" }).waitFor();

    const viewer = await visit(link.slice(server.url.length));
    await viewer.getByText("End of the replay").waitFor();
    assert.equal(await screenOf(viewer), await screenOf(sender));
    assert.equal(await viewer.locator(".notice").count(), 0);
    await viewer.getByRole("slider").fill("0");
    await button(viewer, "Take over").tap();
    await untilHint(viewer, "5 moves");
    await tapKeys(viewer, "0");
    await untilHint(viewer, "Hunter");
    await viewer.reload();
    await live(viewer);
    await untilHint(viewer, "Hunter");
  },
);

browserTest("a replay that cannot be reproduced says so", async ({ visit, server }) => {
  const sender = await twoPlayers(await visit(VIP));
  await tapKeys(sender, "6");
  await withHost(sender, ({ player }) => player.run.machine.poke(0xf01, 0x55));
  const viewer = await visit((await linkFor(sender, "Replay")).slice(server.url.length));
  await viewer.getByText("cannot be reproduced").waitFor();
});

browserTest("a challenge gives the same maze", async ({ visit, server }) => {
  const mazeOf = async (page) => {
    await until(
      page,
      ({ player }) => player.run.machine.screenText().join().includes("PRESS A KEY"),
    );
    await tapKeys(page, "SPACE");
    await until(page, ({ player }) => player.run.read("phase") === 3);
    return screenOf(page);
  };
  const sender = await visit(CPC);
  const maze = await mazeOf(sender);
  const rival = await visit((await linkFor(sender, "Challenge")).slice(server.url.length));
  await rival.getByText("To beat: 0").waitFor();
  assert.equal(await mazeOf(rival), maze);
  assert.notEqual(await mazeOf(await visit(CPC)), maze, "without a seed, games differ");
});

browserTest("a replay too long for a chat goes as a file that leads to it", async ({ visit }) => {
  const page = await twoPlayers(await visit(VIP));
  await withHost(page, ({ player: { run } }, noise) => {
    for (let press = 0; press < 3000; press++) {
      run.setKey("ABCDEF"[noise.pop() % 6], true);
      for (const key of run.keysDown) run.setKey(key, noise.pop() < 128);
      run.runFrame({ picture: false, sound: false });
    }
    for (let press = 0; press < 9000; press++) {
      run.setKey("ABCDEF"[noise.pop() % 6], noise.pop() < 128);
    }
  }, [...noiseBytes(40_000)]);
  const link = await linkFor(page, "Replay");
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Send as a file").tap(),
  ]);
  const blank = await visit("licences.txt");
  await blank.setContent(Deno.readTextFileSync(await file.path()));
  await blank.waitForURL(link);
});

browserTest("the embed plays alone in a frame, and a screenshot downloads", async ({ visit }) => {
  const page = await visit(VIP);
  const html = await linkFor(page, "Embed");
  const [picture] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Picture").tap(),
  ]);
  assert.equal(picture.suggestedFilename(), "most-dangerous-game.png");

  const blog = await visit("licences.txt", DESKTOP);
  await blog.setContent(html);
  const frame = blog.frameLocator("iframe");
  await button(frame, "Play Most Dangerous Game").click();
  await twoPlayers(frame);
  await frame.locator('[data-key="0"]').click();
  await frame.locator(".hint > p", { hasText: "Hunter" }).waitFor();
  assert.equal(await frame.locator(".manual").count(), 0);
});

browserTest("a refused setting's error goes once the value is good", async ({ visit }) => {
  const page = await visit(`${CPC}#s.firstLevel=3`, DESKTOP);
  const [field, error] = [
    page.getByRole("spinbutton", { name: "First level" }),
    page.getByText("must be a whole number"),
  ];
  for (
    const mend of [
      () => field.pressSequentially("4"),
      () => button(page, "Back to the defaults").click(),
    ]
  ) {
    await field.fill("99");
    await field.blur();
    await error.waitFor();
    await field.selectText();
    await mend();
    await error.waitFor({ state: "detached" });
  }
});
