import assert from "node:assert/strict";
import { join } from "node:path";
import { open, reload, untilScreen, untilStored } from "../files/page_verbs.ts";
import { folderOf } from "../site/support.ts";
import { browserTest, buildInto, button, inlay, padKey, tapKeys } from "../support/pages.ts";

/**
 * J is read only in the menu. K is read only once a byte of memory has changed, and is named by a
 * variable, so that neither play nor forcing a branch can find it. Nor can they reach the game over
 * at line 80, which asks for a name and then for Y.
 */
const GAME = `10 PRINT "SPC = open door":PRINT "J - jokes":x=9:k=47
20 IF INKEY(45)=0 THEN PRINT "HA HA":WHILE INKEY(45)=0:WEND:RUN
30 IF INKEY(47)<0 THEN 20
40 CLS:WHILE INKEY(47)=0:WEND
50 x=x+(INKEY(34)=0 AND x>1)-(INKEY(27)=0 AND x<30):LOCATE x,9:PRINT " * "
60 k=47+10*(PEEK(&9000)=1):IF INKEY(k)=0 THEN LOCATE 1,1:PRINT "KEY";k
70 ON 1+PEEK(&9001) GOTO 50,80
80 CLS:CLEAR INPUT:INPUT "GAME OVER. NAME";n$:PRINT "AGAIN, ";n$;"?"
90 IF INKEY$="y" THEN PRINT "HERE WE GO"
100 GOTO 90`;

const keysShowing = (page): Promise<string[]> =>
  page.locator("[data-pad] [data-key]").evaluateAll((all) => all.map(({ dataset }) => dataset.key));

/** Each poke stands for reaching a level that no walk does. */
async function playsWithEveryKeyInReach(page): Promise<void> {
  await button(page, "More keys").waitFor();
  assert.deepEqual(await keysShowing(page), ["O", "P", "SPACE"]);
  assert.match(await padKey(page, "SPACE").innerText(), /Open door/);
  await button(page, "More keys").tap();
  await tapKeys(page, "J");
  // The program reads no key while it prints the menu again.
  await untilScreen(page, /HA HA.*jokes/);
  await button(page, "Back").tap();
  await tapKeys(page, "SPACE");
  await untilScreen(page, "*");
  await page.locator("[data-player]").evaluate(({ machine }) => machine.poke(0x9000, 1));
  await padKey(page, "K").waitFor();
  await tapKeys(page, "K");
  await untilScreen(page, "KEY 37");

  await page.locator("[data-player]").evaluate(({ machine }) => machine.poke(0x9001, 1));
  await untilScreen(page, "GAME OVER");
  await button(page, "Keyboard").tap();
  await tapKeys(page, "B", "O", "RETURN");
  await untilScreen(page, "AGAIN, bo?");
  await button(page, "Pad").tap();
  await button(page, "More keys").tap();
  await padKey(page, "Y").waitFor();
  await tapKeys(page, "Y");
  await untilScreen(page, "HERE WE GO");
}

browserTest(
  "play/ puts every key in reach, keeps one found later, and remembers the keyboard",
  async ({ visit }) => {
    const page = await visit("play/");
    await open(page, { "door.bas": GAME });
    await page.getByText("Finding its keys").waitFor();
    await page.getByText("Finding its keys").waitFor({ state: "detached" });
    await playsWithEveryKeyInReach(page);
    await untilStored(page, "library/", '"K"');
    await button(page, "Keyboard").tap();
    await reload(page);
    await page.getByRole("group", { name: "Amstrad CPC keyboard" }).waitFor();
    await button(page, "Pad").tap();
    await padKey(page, "K").and(page.locator(".actions *")).waitFor();
  },
);

browserTest(
  "an imported game's page has the same pad as play/, and it grows too",
  async ({ visit }) => {
    await playsWithEveryKeyInReach(await visit("games/door/"));
  },
  {
    async site() {
      const dir = folderOf({ "door.bas": GAME });
      await inlay("new", join(dir, "door.bas"), "--games", join(dir, "games"));
      return buildInto(join(dir, "site"), "--games", join(dir, "games"));
    },
  },
);

browserTest("play/ says when it is unsure of a pad", async ({ visit }) => {
  const page = await visit("play/");
  await open(page, { "menu.bas": '10 IF INKEY$<>"1" THEN 10\n20 PAPER 1:CLS\n30 GOTO 30' });
  await page.getByText("Not sure of its keys: only its menus were reached.").waitFor();
  await page.getByRole("group", { name: "Amstrad CPC keyboard" }).waitFor();
  // A program that turns out to want the joystick can still be played.
  await button(page, "#+=").tap();
  await page.locator(".keys .layer").tap();
  await padKey(page, "JOY_LEFT").waitFor();
  await button(page, "Try a pad").tap();
  await padKey(page, "1").and(page.locator(".actions *")).waitFor();
});
