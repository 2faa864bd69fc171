import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { folderOf, GAME, gameFiles, startServer } from "../site/support.ts";
import { launchLightChromium } from "../support/browser.ts";
import { button, live, tapKeys, untilState, withHost } from "../support/pages.ts";

async function withPage(body) {
  const browser = await launchLightChromium();
  try {
    const page = await browser.newPage({ hasTouch: true });
    page.setDefaultTimeout(60_000);
    await body(page);
  } finally {
    await browser.close();
  }
}

Deno.test("dev shows faults in the page, reloads on a change, and starts a changed program", async () => {
  const dir = folderOf(gameFiles("games/cave", { "game.json": { ...GAME, machine: "<b>" } }));
  const write = (name, text) => writeFileSync(join(dir, "games/cave", name), text);
  const server = await startServer(dir, "dev", "--port", "0", "--base", "/sub/");
  await withPage(async (page) => {
    const fault = page.locator("#inlay-fault");
    await page.goto(`${server.url}games/cave/`);
    assert.match(await fault.textContent(), /game\.json: machine: .*"<b>"/);

    write("game.json", JSON.stringify(GAME));
    await live(page);
    await tapKeys(page, "5");
    write("manual.md", "## Keys\n\n[[Z]]");
    assert.match(await fault.textContent(), /manual\.md: row 3/);
    await untilState(page, "running");

    write("manual.md", "## Mended");
    await page.getByRole("heading", { name: "Mended" }).waitFor();
    assert.equal(await fault.count(), 0);
    await untilState(page, "paused");

    await Promise.all([
      page.waitForEvent("load"),
      write("cave.asm", "  LD V7, 99\nwait:\n  JP wait\n"),
    ]);
    await live(page);
    await untilState(page, "running");
    assert.equal(await withHost(page, ({ player }) => player.run.machine.peek(0x201)), 99);

    const panel = page.getByRole("region", { name: "Teach" });
    for (const name of ["Teach", "Extras", "Variables"]) await button(page, name).click();
    await panel.getByText("v7 = 99").waitFor();
    await untilState(page, "running");
    await button(page, "Pause").click();
    await untilState(page, "paused");
    const frame = await withHost(page, ({ player }) => player.run.frame);
    await panel.getByRole("button", { name: "Step a frame" }).click();
    await panel.getByText(`Frame ${frame + 1},`).waitFor();
  }).finally(server.stop);
});

Deno.test("dev takes over from a service worker that the real site left at its address", async () => {
  const dir = folderOf(gameFiles("games/cave"));
  let server = await startServer(dir, "serve", "--port", "0");
  await withPage(async (page) => {
    await page.goto(`${server.url}games/cave/`);
    await page.getByText("Ready offline").waitFor();
    await server.stop();

    for (const heading of ["Second", "Third"]) {
      writeFileSync(join(dir, "games/cave/manual.md"), `## ${heading}`);
      if (heading === "Second") {
        server = await startServer(dir, "dev", "--port", new URL(server.url).port);
        await page.reload();
      }
      await page.getByRole("heading", { name: heading }).waitFor();
    }
  }).finally(() => server.stop());
});
