import assert from "node:assert/strict";
import { shiftWhileArriving } from "../support/arriving.ts";
import { audit } from "../support/audit.ts";
import { layoutFaults, SIZES, totalShift } from "../support/layout.ts";
import {
  browserTest,
  button,
  CPC,
  DESKTOP,
  PHONE,
  SAM,
  twoPlayers,
  VIP,
} from "../support/pages.ts";

browserTest("screen and keys fit every window together", async ({ visit }) => {
  for (const path of [VIP, CPC, SAM]) {
    const page = await visit(path);
    if (path === VIP) await twoPlayers(page);
    for (const [width, height] of SIZES) {
      await page.setViewportSize({ width, height });
      const check = async (what, leastWidth) =>
        assert.deepEqual(
          await page.evaluate(layoutFaults, leastWidth),
          [],
          `${path} ${width}x${height} ${what}`,
        );
      await check("pad", 44);
      await button(page, "More").tap();
      await check("tray", 44);
      await button(page, "Keyboard").tap();
      await button(page, "More").tap();
      // Ten letters across a phone cannot each be 44 px wide; WCAG 2.2 asks for 24.
      await check("keyboard", path === VIP ? 44 : 24);
      for (const name of ["More", "Pad", "More"]) await button(page, name).tap();
    }
    await page.close();
  }
});

browserTest("the choice of match covers no key", async ({ visit }) => {
  const page = await visit(VIP);
  await button(page, "Two players").waitFor();
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    assert.deepEqual(await page.evaluate(layoutFaults, 44), [], `${width}x${height}`);
  }
});

browserTest("nothing shifts while a page is still arriving", async (site) => {
  // Each piece ends part-way through the pad or the toolbar.
  const cuts = /(?=<button[^>]*data-key="[26]"|Mute<|<article)/;
  const shift = await shiftWhileArriving(site, VIP, cuts);
  assert.ok(shift < 0.001, `shifted by ${shift}`);
});

browserTest("nothing shifts as a page comes alive", async ({ visit }) => {
  for (const [path, device] of [[VIP, PHONE], [CPC, DESKTOP], [SAM, PHONE], ["", PHONE]]) {
    const page = await visit(path, { ...device, serviceWorkers: "allow" });
    await page.getByText("Ready offline").waitFor();
    const shift = await page.evaluate(totalShift);
    assert.ok(shift < 0.001, `${path} shifted by ${shift}`);
    await page.close();
  }
});

browserTest("with script off, a page has its poster and its whole manual", async ({ visit }) => {
  for (
    const [path, words] of [[VIP, "Peter Maruhnic"], [CPC, "Jason Brooks"], [SAM, "Jim Waterman"]]
  ) {
    const page = await visit(path, { javaScriptEnabled: false });
    assert.ok(await page.locator("[data-screen] img").isVisible());
    const manual = await page.locator(".manual").innerText();
    assert.ok(manual.includes(words) && manual.length > 2000);
  }
});

for (const colorScheme of ["light", "dark"]) {
  browserTest(`axe finds nothing in the ${colorScheme} theme`, async ({ visit }) => {
    const check = (page, what, within) =>
      audit(page, { what, within, rules: { "target-size": { enabled: true } } });
    const device = colorScheme === "dark" ? PHONE : DESKTOP;
    for (const path of ["", "404.html", VIP, SAM, `${CPC}embed/`, CPC]) {
      const page = await visit(path, { ...device, colorScheme });
      await check(page, path);
      if (path !== CPC) {
        await page.close();
        continue;
      }
      for (const name of ["More", "Keyboard", "Pause"]) await button(page, name).click();
      await check(page, "keyboard and tray", "[data-player]");
      for (const name of ["Saves", "Share", "Options"]) {
        await button(page, name).click();
        await page.getByRole("dialog").waitFor();
        await check(page, name, "dialog[open]");
        await button(page, "Close").click();
      }
    }
  });
}
