import assert from "node:assert/strict";
import { blankDisc } from "../../emu/media/amsdos.ts";
import {
  libraryNames,
  open,
  pick,
  reload,
  untilNotice,
  untilScreen,
  untilStored,
} from "../files/page_verbs.ts";
import { cpcDisc, zip } from "../files/samples.ts";
import {
  browserTest,
  button,
  centreOf,
  fingers,
  padKey,
  tapKeys,
  until,
} from "../support/pages.ts";

const WALKER = `10 FOR i=1 TO 30000:NEXT:x=9:y=9
20 y=y+(INKEY(67)=0 AND y>1)-(INKEY(69)=0 AND y<24):x=x+(INKEY(34)=0 AND x>1)-(INKEY(27)=0 AND x<39)
30 IF INKEY(67)=0 AND INKEY(27)=0 THEN LOCATE 1,25:PRINT "JUMPED";
40 LOCATE x,y:PRINT "*";:GOTO 20`;

browserTest(
  "an unknown game gets its pad, its readme and a way past its wait",
  async ({ visit }) => {
    const page = await visit("play/", { viewport: { width: 390, height: 664 }, hasTouch: true });
    await open(page, { "game.zip": zip({ "walk.bas": WALKER, "README": "Walk <b>about</b>." }) });
    await button(page, "Skip the wait").tap();
    await untilScreen(page, "*");
    await padKey(page, "Q").and(page.locator(".cross *")).waitFor();
    const touch = await fingers(page);
    await touch("touchStart", [await centreOf(page.locator('.cross [data-with="Q P"]'))]);
    await untilScreen(page, "JUMPED");
    await touch("touchEnd");
    await page.locator("[data-now]", { hasText: "Walk <b>about</b>." }).waitFor();

    await page.locator(".file-bar select").selectOption({ label: "Edit the pad…" });
    await page.getByLabel("↑ Up").selectOption("");
    assert.ok(await button(page, "Use this pad").isDisabled());
    await page.getByLabel("↓ Down").selectOption("");
    await page.getByLabel("Button 1").selectOption("M");
    await button(page, "Use this pad").click();
    await untilStored(page, "library/", '"M"');
    await reload(page);
    await padKey(page, "M").waitFor();
    const keys = await page.locator("[data-key]").evaluateAll((all) =>
      all.map(({ dataset }) => dataset.key)
    );
    assert.deepEqual(keys, ["O", "P", "M"]);
  },
);

browserTest(
  "a blank or a second side goes in the drive, and what was typed stays",
  async ({ visit }) => {
    const page = await visit("play/");
    await untilScreen(page, "Ready");
    await tapKeys(page, ..."10", "SPACE", ..."CAT", "RETURN");
    // A script taps faster than the machine takes keys.
    await until(page, ({ player }) => player.run.journal.inputs.includes("RETURN"));
    const blank = blankDisc().image();
    await open(page, { "one.dsk": blank });
    await untilNotice(page, "one.dsk is in the drive");
    await open(page, { "two.dsk": blank });
    await untilNotice(page, "two.dsk is in the drive");
    await button(page, "Disc").tap();
    await pick(page.getByLabel("Open a disc"), { "b.dsk": cpcDisc({ "SIDEB.BAS": "10 END" }) });
    await untilNotice(page, "b.dsk is in the drive");
    await reload(page);
    await until(page, (host) => host.player.run?.discs.inDrive.startsWith("file/"));
    await tapKeys(page, ..."RUN", "RETURN");
    await untilScreen(page, "SIDEB");
    assert.deepEqual(await libraryNames(page), ["b.dsk", "two.dsk", "one.dsk"]);
  },
);

browserTest(
  "a zip of many is added whole, to be searched, sorted and renamed",
  async ({ visit }) => {
    const page = await visit("play/");
    const names = ["Zoo 10", "Zoo 9", "Élan", "Maze", "Bats", "Cave"];
    const games = Object.fromEntries(names.map((name) => [name, `10 CLG:REM ${name}`]));
    await open(page, { "all.zip": zip(games), "empty.bas": "", "photo": "GIF89a" });
    await page.getByRole("dialog").getByText("photo: this is a picture").waitFor();
    await button(page, "Go on").click();
    await page.getByRole("dialog", { name: "Choose a file" }).getByRole("button", { name: "Close" })
      .click();
    await untilNotice(page, "6 files are in the library");
    await button(page, "Rename Maze").click();
    await page.getByLabel("Name", { exact: true }).fill("Amaze");
    await button(page, "Done").click();
    await page.getByLabel("Order").selectOption("By name");
    assert.deepEqual(await libraryNames(page), [
      "Amaze",
      "Bats",
      "Cave",
      "Élan",
      "Zoo 9",
      "Zoo 10",
    ]);
    await page.getByLabel("Search the library").fill("elan");
    assert.deepEqual(await libraryNames(page), ["Élan"]);
  },
);

browserTest(
  "a pasted typo is pointed out, and a similar listing is kept beside it",
  async ({ visit }) => {
    const page = await visit("play/");
    const paste = async (text: string) => {
      await page.getByLabel("Listing", { exact: true }).fill(text);
      await button(page, "Run it").click();
    };
    await page.getByText("Paste a listing").click();
    await paste('10 PRNT "HELLO"');
    await button(page, "Amstrad CPC").click();
    await page.locator(".paste-box", { hasText: "did you mean PRINT?" }).waitFor();
    await paste('10 PRINT "HELLO"');
    await button(page, "Amstrad CPC").click();
    await until(
      page,
      (host) => host.player.run.machine.screenText().some((row) => row.trim() === "HELLO"),
    );
    for (const [title, sum] of [["Times tables", "i*7"], ["Powers", "i^2"]]) {
      await paste(`10 REM ${title}\n20 FOR i=1 TO 12:LOCATE 1,i:PRINT i;${sum}:NEXT i`);
      await page.locator(".own-files b", { hasText: title }).waitFor();
    }
    await untilStored(page, "library/", "Powers");
    await page.reload();
    await page.locator(".own-files li").nth(3).waitFor();
    assert.deepEqual(await libraryNames(page), [
      "Powers",
      "Times tables",
      "Pasted listing",
      "Pasted listing",
    ]);
  },
);

browserTest(
  "what is typed before the drive has arrived is kept, and can be saved",
  async ({ visit }) => {
    const { promise: typed, resolve: haveTyped } = Promise.withResolvers<void>();
    const before = (page) =>
      page.route(/assets\/discs-/, (route) => typed.then(() => route.continue()));
    const page = await visit("play/", { before });
    await untilScreen(page, "Ready");
    await tapKeys(page, ..."10", "SPACE", ..."CLS", "RETURN");
    await untilScreen(page, "10 cls");
    // Faster than the machine reads them, so that some keys are still waiting when the drive comes.
    await page.locator("[data-player] canvas").tap();
    await page.keyboard.type("20 rem on its way\n");
    haveTyped();
    await until(page, ({ player }) => player.run.discs && player.pauses.size === 0);
    await untilScreen(page, "20 rem on its way");
    await tapKeys(page, ..."SAVE");
    await button(page, '"').tap();
    await tapKeys(page, ..."MINE", "RETURN");
    await untilStored(page, "disc/bare/cpc", "MINE");
    await untilScreen(page, "10 cls");
  },
);
