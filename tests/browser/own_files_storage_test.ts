import assert from "node:assert/strict";
import { join } from "node:path";
import { ascii } from "../../emu/bytes.ts";
import { Amsdos } from "../../emu/media/amsdos.ts";
import { parseDsk } from "../../emu/media/dsk.ts";
import {
  downloaded,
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
  COUNTING_DISC,
  cpcDisc,
  MOCK_ROMS,
  samDisc,
  SOURCES,
  utf8,
  zip,
} from "../files/samples.ts";
import {
  browserTest,
  buildInto,
  button,
  DESKTOP,
  inlay,
  until,
  withHost,
} from "../support/pages.ts";
import { slowWrites } from "../support/strain.ts";
import { tempDir } from "../support/temp_dir.ts";

const { os, basic, amsdos } = MOCK_ROMS;
const countOn = ({ bytes }) => parseInt(ascii(new Amsdos(parseDsk(bytes)).read("COUNT.DAT")));
const untilFirmware = (page, name) =>
  until(page, (host, name) => host.player.run?.machine.save().firmware === name, name);

const openDisc = (page) => button(page, "Disc").click();

async function openSaves(page) {
  await button(page, "More").click();
  await button(page, "Saves").click();
}

browserTest("on a slow disk, a reload resumes whatever was on the screen", async ({ visit }) => {
  const page = await visit("play/", { before: (page) => slowWrites(page, 700) });
  const survivesReload = async (id) => {
    await untilRunning(page, id);
    await reload(page);
    assert.match(await withHost(page, ({ player }) => player.run.cartridge.id), RegExp(`^${id}`));
  };
  await open(page, { "first.bas": SOURCES.cpc });
  await survivesReload("file/cpc");
  await open(page, { "second.bas": SOURCES.sam });
  await survivesReload("file/sam");
  await page.locator(".file-bar select").selectOption("cpc");
  await survivesReload("bare/cpc");
  assert.deepEqual(await libraryNames(page), ["second.bas", "first.bas"]);
});

browserTest(
  "what is written to a disc outlives the page, beside the original",
  async ({ visit }) => {
    const first = await visit("play/", DESKTOP);
    await open(first, { "count.dsk": COUNTING_DISC });
    await untilScreen(first, "VISIT 1");
    // While it still runs: nothing has prompted a save but the write itself.
    await untilStored(first, "disc/", " 1 \r\n");
    await first.close({ runBeforeUnload: false });

    const page = await visit("play/", { context: first.context() });
    await untilScreen(page, "VISIT 2");
    await button(page, "Restart").click();
    await untilScreen(page, "VISIT 3");
    await untilStored(page, "disc/", " 3 \r\n");
    await openDisc(page);
    const changed = await downloaded(page, /Download the changed disc/);
    assert.deepEqual([changed.name, countOn(changed)], ["count (changed).dsk", 3]);
    assert.deepEqual((await downloaded(page, "Download the original")).bytes, COUNTING_DISC);
    assert.equal(await page.getByRole("button", { name: /earlier disc/ }).count(), 0);

    await button(page, "Go back to the original").click();
    await button(page, "Close").click();
    await untilScreen(page, "VISIT 1");
    await openDisc(page);
    assert.equal(countOn(await downloaded(page, /earlier disc/)), 3);
  },
);

browserTest(
  "a SAM's disc is kept too, and export carries it with the library and ROMs",
  async ({ visit }) => {
    const page = await visit("play/", DESKTOP);
    const writer = '10 MODE 4\n20 SAVE "newfile" CODE 32768,9\n30 PRINT "SAVED"\n40 GO TO 40';
    await open(page, { "game.mgt": samDisc(writer), "roms.zip": zip({ os, basic }) });
    await untilScreen(page, "SAVED");
    await untilStored(page, "disc/", "newfile");
    await openSaves(page);
    const backup = await downloaded(page, "Export");

    const other = await visit("play/", DESKTOP);
    await untilScreen(other, "Ready");
    await openSaves(other);
    await pick(other.getByLabel("Import"), { backup: backup.bytes });
    await untilNotice(other, "Imported");
    await other.getByText("Yours: CPC 6128").waitFor();
    assert.deepEqual(await libraryNames(other), ["game.mgt"]);
    await other.locator(".own-files button").first().click();
    await untilRunning(other, "file/sam");
    await openDisc(other);
    assert.ok(ascii((await downloaded(other, /changed disc/)).bytes).includes("newfile"));
  },
);

browserTest("ROMs are explained, kept, switched and removed", async ({ visit }) => {
  const page = await visit("play/", DESKTOP);
  const group = page.getByRole("group", { name: "Amstrad CPC ROMs" });
  await open(page, { "anything.bin": os });
  await untilNotice(page, "the CPC 6128 BASIC ROM is missing");
  assert.ok(await group.getByRole("checkbox").isDisabled());
  await pick(group.getByLabel("Add ROMs"), { "game.bas": SOURCES.cpc });
  await group.getByText("holds no VIP, CPC or SAM ROM").waitFor();
  await open(page, { "set.zip": zip({ basic, amsdos }) });
  await button(page, "Use them now").click();
  await untilFirmware(page, "CPC 6128 with AMSDOS");
  await open(page, { "other.bas": SOURCES.cpc });
  await untilScreen(page, "CPC 2");
  await untilFirmware(page, "built-in");
  await page.locator(".file-bar select").selectOption("cpc");
  await untilFirmware(page, "CPC 6128 with AMSDOS");
  await button(page, "Use the built-in firmware").click();
  await untilFirmware(page, "built-in");
  await group.getByRole("checkbox").check();
  await untilFirmware(page, "CPC 6128 with AMSDOS");
  await open(page, { "count.dsk": COUNTING_DISC });
  await untilRunning(page, "file/cpc");
  await group.getByRole("button", { name: "Remove" }).click();
  await button(page, "Remove them").click();
  await untilFirmware(page, "built-in");
  await group.getByText("None here").waitFor();
});

browserTest(
  "a program that needs ROMs says so, and starts on them once they are added",
  async ({ visit }) => {
    const page = await visit("play/");
    await open(page, { "rom.bas": "10 CALL &BD76" });
    const card = page.locator(".card", { hasText: "genuine ROMs" });
    await card.getByText("OS, BASIC and AMSDOS").waitFor();
    await pick(card.getByLabel("Add your ROMs"), { "half.zip": zip({ os, basic }) });
    await card.getByText("also need the AMSDOS ROM").waitFor();
    assert.equal(await button(page, "Use genuine ROMs").count(), 0);
    await pick(card.getByLabel("Add your ROMs"), { amsdos });
    await untilFirmware(page, "CPC 6128 with AMSDOS");
    await untilRunning(page, "file/cpc");
  },
);

browserTest(
  "a disc that a program has ruined gives way to the original, and is kept",
  async ({ visit }) => {
    const page = await visit("play/", DESKTOP);
    const eraser = '10 |REN,"GONE.TXT","ONE.BAS"\n20 PRINT "RENAMED"';
    await open(page, { "a.dsk": cpcDisc({ "ONE.BAS": eraser, "TWO.BAS": SOURCES.cpc }) });
    await page.getByRole("dialog").getByRole("button", { name: "ONE.BAS" }).click();
    await untilStored(page, "disc/", "GONE");
    await reload(page);
    await untilNotice(page, "The changed disc is kept, but this is the original");
    await untilScreen(page, "RENAMED");
    await openDisc(page);
    assert.ok(ascii((await downloaded(page, /changed disc/)).bytes).includes("GONE"));
  },
);

function collection(files) {
  const dir = tempDir();
  for (const [path, content] of Object.entries(files)) {
    Deno.mkdirSync(join(dir, path, ".."), { recursive: true });
    const bytes = content instanceof Uint8Array ? content : utf8(JSON.stringify(content));
    Deno.writeFileSync(join(dir, path), bytes);
  }
  return dir;
}

const GAMES = {
  "count/game.json": { title: "Count", machine: "cpc", program: "count.dsk" },
  "count/count.dsk": COUNTING_DISC,
  "real/game.json": { title: "Real", machine: "cpc", program: "a.bas", firmware: "genuine" },
  "real/a.bas": utf8(SOURCES.cpc),
};

Deno.test("a game cannot ask for ROMs that the site does not name", async () => {
  const dir = collection(GAMES);
  const { code, stderr } = await inlay("run", join(dir, "real"));
  assert.equal(code, 2);
  assert.match(stderr, /firmware: .*site\.json names none for the cpc/);
});

browserTest(
  "a site's disc game keeps its writes, and its own ROMs work offline",
  async ({ visit }) => {
    const page = await visit("games/count/", { ...DESKTOP, serviceWorkers: "allow" });
    await untilScreen(page, "VISIT 1");
    await untilStored(page, "disc/count", " 1 \r\n");
    await page.locator("[data-offline=ready]").waitFor();
    await page.context().setOffline(true);
    await reload(page);
    await untilScreen(page, "VISIT 2");
    await openSaves(page);
    assert.equal(countOn(await downloaded(page, /changed disc/)), 2);
    await untilFirmware(await visit("games/real/", { context: page.context() }), "CPC 6128");
  },
  {
    site() {
      const dir = collection({
        ...GAMES,
        "site.json": { roms: ["roms.zip"] },
        "roms.zip": zip({ os, basic }),
      });
      return buildInto(tempDir(), "--games", dir);
    },
  },
);
