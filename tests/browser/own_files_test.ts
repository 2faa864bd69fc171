import assert from "node:assert/strict";
import {
  libraryNames,
  open,
  pick,
  reload,
  untilNotice,
  untilRunning,
  untilScreen,
  untilStored,
} from "../files/page_verbs.ts";
import {
  EITHER,
  MOCK_ROMS,
  PROGRAMS,
  samDisc,
  SOURCES,
  TWO_PROGRAMS,
  zip,
} from "../files/samples.ts";
import { audit } from "../support/audit.ts";
import {
  browserTest,
  button,
  CPC,
  DESKTOP,
  padKey,
  tapKeys,
  until,
  withHost,
} from "../support/pages.ts";

const chooser = (page) => page.locator(".file-bar select");
const accentOf = (page) => page.locator("body").getAttribute("data-machine");

browserTest(
  "with no file, a bare machine takes typing, and a file is one tap away",
  async ({ visit }) => {
    const page = await visit("play/", { viewport: { width: 320, height: 568 }, hasTouch: true });
    await untilScreen(page, "Ready");
    assert.equal(await page.evaluate(() => performance.getEntriesByName("playable").length), 1);
    const { y, height } = await page.locator(".file-bar .picker").boundingBox();
    assert.ok(y > 0 && y + height < 568);
    await tapKeys(page, ..."PRINT", "SPACE", ..."PI", "RETURN");
    await untilScreen(page, "3.14159");

    await chooser(page).selectOption("sam");
    await untilRunning(page, "bare/sam");
    await reload(page);
    await untilRunning(page, "bare/sam");
    assert.equal(await accentOf(page), "sam");
  },
);

browserTest(
  "files arrive by drop, paste, text box and launch, and their names stay text",
  async ({ visit }) => {
    const before = (page) =>
      page.addInitScript(() =>
        Object.defineProperty(globalThis, "launchQueue", {
          value: { setConsumer: (consume) => globalThis.launch = consume },
        })
      );
    const page = await visit("play/", { ...DESKTOP, before });
    await untilScreen(page, "Ready");
    const markup = "<img src=x onerror=alert(1)>";
    await page.evaluate(([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, [markup, SOURCES.cpc]);
    await untilScreen(page, "CPC 2");
    await page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, `5 REM ** Cave **\n${SOURCES.sam}`);
    await untilScreen(page, "SAM2");
    await page.evaluate(
      (bytes) => launch({ files: [{ getFile: () => new File([new Uint8Array(bytes)], "a.ch8") }] }),
      [...PROGRAMS.vip],
    );
    await untilRunning(page, "file/vip");

    await page.getByText("Paste a listing").click();
    await page.getByLabel("Listing", { exact: true }).fill("10 CLG\noops\n20 END");
    await button(page, "Run it").click();
    await page.locator(".paste-box", { hasText: "row 2" }).waitFor();
    await page.getByLabel("Listing", { exact: true }).fill(EITHER);
    await button(page, "Run it").click();
    await button(page, "SAM Coupé").click();
    await untilScreen(page, "HELLO");
    assert.deepEqual(await libraryNames(page), ["Pasted listing", "a.ch8", "Cave", markup]);
    assert.equal(await page.locator(".own-files img, .spine img").count(), 0);
  },
);

browserTest(
  "the choices of file, program and pad are asked once and remembered",
  async ({ visit }) => {
    const page = await visit("play/");
    await open(page, { "set.zip": zip({ "a.mgt": samDisc(), "b.dsk": TWO_PROGRAMS }) });
    await page.getByRole("dialog").getByRole("button", { name: "b.dsk" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "TWO.BAS" }).click();
    await untilScreen(page, "SECOND");
    await chooser(page).selectOption({ label: "Joystick" });
    await untilStored(page, "library/", "joystick");

    await reload(page);
    await untilScreen(page, "SECOND");
    await padKey(page, "FIRE").waitFor();
    await button(page, "Disc").click();
    await button(page, "ONE.BAS").click();
    await untilScreen(page, "FIRST");
    await open(page, { other: SOURCES.sam });
    await untilScreen(page, "SAM2");
    await padKey(page, "Z").waitFor();
    await open(page, { "again.dsk": TWO_PROGRAMS });
    await untilScreen(page, "FIRST");
    assert.deepEqual(await libraryNames(page), ["again.dsk", "other", "a.mgt"]);

    await button(page, "Remove again.dsk").click();
    await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
    await button(page, "Remove again.dsk").waitFor({ state: "detached" });
    await reload(page);
    await untilRunning(page, "bare/cpc");
    assert.deepEqual(await libraryNames(page), ["other", "a.mgt"]);
  },
);

browserTest("a broken file or a cancelled question changes nothing", async ({ visit }) => {
  const page = await visit("play/");
  await open(page, { good: SOURCES.cpc });
  await untilScreen(page, "CPC 2");
  await withHost(page, (host) => void (globalThis.before = host.player.run));
  const tooLong = Array.from({ length: 300 }, (_, n) => `${n + 1} CLG:REM ${"x".repeat(200)}`);
  const broken = {
    "cut short": TWO_PROGRAMS.subarray(0, 300),
    "limit of 8 MB": new Uint8Array(9 << 20),
    "memory": tooLong.join("\n"),
  };
  for (const [cause, bytes] of Object.entries(broken)) {
    await open(page, { "bad.dsk": bytes });
    await untilNotice(page, cause);
  }
  await open(page, { hello: EITHER });
  await page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
  await until(
    page,
    (host) => host.player.run === globalThis.before && host.player.pauses.size === 0,
  );
  await reload(page);
  await untilScreen(page, "CPC 2");
  assert.deepEqual(await libraryNames(page), ["good"]);
});

browserTest(
  "a file plays where storage is denied, and the page says that it is not kept",
  async ({ visit }) => {
    const before = (page) =>
      page.addInitScript(() => {
        indexedDB.open = () => {
          throw new DOMException("denied", "SecurityError");
        };
      });
    const page = await visit("play/", { before });
    await open(page, { game: SOURCES.sam });
    await untilScreen(page, "SAM2");
    await untilNotice(page, "will not keep it");
  },
);

browserTest("offline, the library plays and takes zips and shared files", async ({ visit }) => {
  const page = await visit("play/", { serviceWorkers: "allow" });
  await open(page, { game: SOURCES.sam });
  await untilRunning(page, "file/sam");
  await page.locator("[data-offline=ready]").waitFor();
  await page.context().setOffline(true);
  await reload(page);
  await untilScreen(page, "SAM2");
  await open(page, { "a.zip": zip({ a: PROGRAMS.vip }) });
  await untilRunning(page, "file/vip");

  await page.evaluate(async (text) => {
    const { share_target, file_handlers } = await (await fetch("../manifest.webmanifest")).json();
    if (file_handlers[0].action !== location.pathname) throw new Error("files go elsewhere");
    const body = new FormData();
    body.append(share_target.params.files[0].name, new File([text], "shared.bas"));
    await fetch(share_target.action, { method: "POST", body, redirect: "manual" });
  }, SOURCES.cpc);
  await reload(page);
  await untilScreen(page, "CPC 2");
  assert.equal((await libraryNames(page))[0], "shared.bas");
});

browserTest(
  "a game's page plays the user's copy with the pad alone, and has a way back",
  async ({ visit }) => {
    const page = await visit(CPC);
    const picker = page.getByLabel("Open your copy");
    await pick(picker, { wrong: samDisc() });
    await untilNotice(page, "which the CPC cannot run");
    await pick(picker, {
      "maze.bas": '10 MODE 1\n20 k$=INKEY$:IF k$="" THEN 20\n30 PRINT "got ";k$',
    });
    await untilRunning(page, "file/cpc");
    const game = await withHost(page, (host) => host.player.run.cartridge.game);
    assert.deepEqual([game.cues, game.settings, game.keep], [[], {}, []]);

    await reload(page);
    await untilRunning(page, "file/cpc");
    await page.evaluate(() => scrollTo(0, 0));
    await until(page, (host) => host.player.run.frame > 20);
    await tapKeys(page, "E");
    await untilScreen(page, "got e");
    await page.locator("a.try").first().click();
    await untilRunning(page, "volt-maze");
    await page.locator(".own-files button").first().click();
    await untilRunning(page, "file/cpc");
    await button(page, "Back to our version").click();
    await untilRunning(page, "volt-maze");
    await reload(page);
    await page.locator(".own-files b", { hasText: "maze.bas" }).waitFor();
    assert.equal(await withHost(page, (host) => host.player.run.cartridge.id), "volt-maze");
  },
);

for (const colorScheme of ["light", "dark"]) {
  browserTest(
    `axe finds nothing in a full library in the ${colorScheme} theme`,
    async ({ visit }) => {
      const page = await visit("play/", { colorScheme, viewport: { width: 320, height: 568 } });
      const check = async () => {
        await audit(page);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
      };
      await open(page, { [`${"long".repeat(30)}.ch8`]: PROGRAMS.vip });
      await untilRunning(page, "file/vip");
      await open(page, { "two.dsk": TWO_PROGRAMS, os: MOCK_ROMS.os });
      await page.getByRole("dialog").waitFor();
      await check();
      await button(page, "ONE.BAS").click();
      await untilScreen(page, "FIRST");
      await page.getByText("Paste a listing").click();
      await check();
      await button(page, "Disc").click();
      await button(page, "Download the original").waitFor();
      await check();
    },
  );
}
