import assert from "node:assert/strict";
import { AxeBuilder } from "@axe-core/playwright";
import { browserTest, button, CPC, DESKTOP, PHONE, SAM, VIP } from "../support/pages.ts";

const SIZES = [[320, 568], [390, 844], [568, 320], [844, 390], [768, 1024], [1440, 900]];

/** Whatever is too small, outside the window, or on top of something else. */
function layoutFaults(leastWidth) {
  const parts = [
    ...document.querySelectorAll("[data-screen], [data-key], .tools button, .tray button"),
  ]
    .map((element) => ({
      name: element.ariaLabel ?? element.textContent,
      box: element.getBoundingClientRect(),
    }));
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const faults = parts.flatMap(({ name, box }, index) => [
    (box.width < leastWidth - 0.1 || box.height < 43.9) &&
    `${name} is ${box.width} by ${box.height}`,
    (box.left < -0.5 || box.top < -0.5 || box.right > innerWidth + 0.5 ||
      box.bottom > innerHeight + 0.5) && `${name} is outside`,
    ...parts.slice(0, index).map((other) =>
      overlap(box, other.box) && `${name} covers ${other.name}`
    ),
  ]);
  return [...faults, document.documentElement.scrollWidth > innerWidth && "scrolls sideways"]
    .filter(Boolean);
}

browserTest("screen and keys fit every window together", async ({ visit }) => {
  for (const path of [VIP, CPC, SAM]) {
    const page = await visit(path);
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
      await button(page, "More").tap();
      await button(page, "Full keyboard").tap();
      // Ten letters across a phone cannot each be 44 px wide; WCAG 2.2 asks for 24.
      await check("keyboard", path === VIP ? 44 : 24);
      await button(page, "Game pad").tap();
    }
    await page.close();
  }
});

browserTest("nothing shifts as a page comes alive", async ({ visit }) => {
  for (const [path, device] of [[VIP, PHONE], [CPC, DESKTOP], [SAM, PHONE], ["", PHONE]]) {
    const page = await visit(path, { ...device, serviceWorkers: "allow" });
    await page.getByText("Ready offline").waitFor();
    const shift = await page.evaluate(() => {
      const observer = new PerformanceObserver(() => {});
      observer.observe({ type: "layout-shift", buffered: true });
      return observer.takeRecords().reduce((sum, { value }) => sum + value, 0);
    });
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
    const audit = async (page, what) => {
      const { violations } = await new AxeBuilder({ page }).options({
        rules: { "target-size": { enabled: true } },
      }).analyze();
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        [],
        what,
      );
    };
    const device = colorScheme === "dark" ? PHONE : DESKTOP;
    for (const path of ["", "404.html", VIP, SAM, `${CPC}embed/`, CPC]) {
      const page = await visit(path, { ...device, colorScheme });
      await audit(page, path);
      if (path !== CPC) continue;
      for (const name of ["Full keyboard", "More", "Pause"]) {
        await page.locator(".tools").getByLabel(name).click();
      }
      await audit(page, "keyboard and tray");
      for (const name of ["Saves", "Links", "Options"]) {
        await button(page, name).click();
        await audit(page, name);
        await button(page, "Close").click();
      }
    }
  });
}
