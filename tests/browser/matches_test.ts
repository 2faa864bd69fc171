import { browserTest, button, untilHint, VIP } from "../support/pages.ts";

browserTest("the rules beside play have the chosen match's numbers", async ({ visit }) => {
  const page = await visit(VIP);
  for (const name of ["Other matches", "Run from the computer: Even"]) {
    await button(page, name).click();
  }
  await untilHint(page, "9 moves");
  await page.locator("[data-now]", { hasText: "9 moves" }).waitFor();
});
