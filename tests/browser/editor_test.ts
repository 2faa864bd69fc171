import assert from "node:assert/strict";
import { runFrames, screenRows } from "../../emu/headless.ts";
import { openFile } from "../../emu/files/open.ts";
import { loadCore } from "../../emu/load.ts";
import { audit } from "../support/audit.ts";
import {
  browserTest,
  button,
  CPC,
  DESKTOP,
  live,
  SAM,
  until,
  VIP,
  withHost,
} from "../support/pages.ts";

const HELLO = '10 PRINT "HELLO <b>"\n20 GOTO 20';

function area(page) {
  return page.getByRole("textbox", { name: "Source" });
}

async function openEditor(page) {
  await button(page, "Read and edit the source").click();
  await area(page).waitFor();
  return page;
}

async function reloadEditor(page) {
  await page.reload();
  await live(page);
  await openEditor(page);
}

function untilStatus(page, text) {
  return page.locator("#editor_status", { hasText: text }).waitFor();
}

function untilScreen(page, text) {
  return until(
    page,
    (host, text) => host.player.run.machine.screenText().join().includes(text),
    text,
  );
}

function caretRow(page) {
  return area(page).evaluate(({ value, selectionStart }) =>
    value.slice(0, selectionStart).split("\n").length
  );
}

async function downloaded(page, label) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  return { name: file.suggestedFilename(), bytes: await Deno.readFile(await file.path()) };
}

browserTest(
  "the editor loads only when opened, and a link stands in without script",
  async ({ visit }) => {
    const requests = [];
    const before = (page) => page.on("request", (request) => requests.push(request.url()));
    const page = await visit(CPC, { before });
    const editorFiles = () =>
      requests.filter((url) => /\/(editor-[\w-]+\.js|source-\w+\.txt)$/.test(url));
    await button(page, "Read and edit the source").waitFor();
    assert.deepEqual(editorFiles(), []);
    await openEditor(page);
    assert.equal(editorFiles().length, 2);
    assert.equal(
      await area(page).inputValue(),
      await Deno.readTextFile("games/volt-maze/maze.bas"),
    );
    const typing = await area(page).evaluate((field) => [
      parseFloat(getComputedStyle(field).fontSize) >= 16,
      ...["autocorrect", "autocapitalize", "spellcheck"].map((name) => field.getAttribute(name)),
    ]);
    assert.deepEqual(typing, [true, "off", "off", "false"]);

    const plain = await visit(CPC, { javaScriptEnabled: false });
    await plain.getByRole("link", { name: "Read the source" }).click();
    assert.match(await plain.locator("body").textContent(), /^1 MEMORY/);
  },
);

browserTest(
  "an edited listing runs, travels in a link, and gives way to the original",
  async ({ visit, server }) => {
    const page = await openEditor(
      await visit(CPC, { permissions: ["clipboard-read", "clipboard-write"] }),
    );
    await area(page).fill(HELLO.replace('"', "“").replace('"', "”"));
    await button(page, "Run").click();
    await untilScreen(page, "HELLO <b>");
    await button(page, "Back to the source").click();
    await page.locator(".editor").getByRole("button", { name: "Share" }).click();
    await untilStatus(page, "Link copied");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(link, page.url());

    const friend = await visit(link.replace(server.url, ""));
    await untilScreen(friend, "HELLO <b>");
    await (await openEditor(friend)).getByText("Someone’s edit").waitFor();
    assert.equal(await area(friend).inputValue(), HELLO);
    assert.equal(await friend.locator(".code b").count(), 0);
    await button(friend, "Return to the original").click();
    await until(friend, ({ session }) => session.round.value.kind.type === "own");
    assert.match(await area(friend).inputValue(), /^1 MEMORY/);
    assert.equal(new URL(friend.url()).hash, "");
  },
);

browserTest("faults are shown at their line, before and during a run", async ({ visit }) => {
  const page = await openEditor(await visit(SAM));
  await area(page).fill("10 PRINT 1\n\n20 PRINT (2\n30 PRINT 3");
  await untilStatus(page, "Line 20:");
  await button(page, "Run").click();
  assert.equal(await page.locator(".faulty").textContent(), "20 PRINT (2");
  assert.equal(await caretRow(page), 3);
  assert.equal(
    await withHost(page, ({ session }) => session.round.value.kind.type !== "own"),
    false,
  );

  await area(page).fill("10 GO TO 10");
  await button(page, "Run").click();
  await page.getByText("Running.").waitFor();
  await area(page).fill("10 PRINT (");
  await button(page, "Run").click();
  assert.equal(await page.getByText("Running.").count(), 0);

  await area(page).fill("10 PRINT 1\n20 RETURN\n30 PRINT 3");
  await button(page, "Run").click();
  await button(page, "Show the line").click();
  await untilStatus(page, /RETURN without GOSUB/i);
  assert.equal(await caretRow(page), 2);

  const vip = await openEditor(await visit(VIP));
  await area(vip).fill("  CLS\n  JP nowhere");
  await untilStatus(vip, /Row 2: .*nowhere/);
  await area(vip).fill("  CLS");
  await area(vip).fill("  CLS\n".repeat(50_000));
  await untilStatus(vip, "up to 256 KB");
  assert.equal(await area(vip).inputValue(), "  CLS");
});

browserTest(
  "no draft is lost to a reload, a link, the original or another tab",
  async ({ visit, server }) => {
    const friend = await openEditor(await visit(CPC));
    await area(friend).fill(HELLO);
    await button(friend, "Run").click();
    await untilScreen(friend, "HELLO");
    const link = friend.url().replace(server.url, "");

    const page = await openEditor(await visit(CPC));
    await area(page).fill("10 GOTO 10");
    await button(page, "Run").click();
    await until(page, ({ session }) => session.round.value.kind.type !== "own");
    // The page dies in the same task as the last key.
    await Promise.all([
      page.waitForEvent("load"),
      area(page).evaluate((field) => {
        field.value = "10 REM MINE";
        field.dispatchEvent(new InputEvent("input"));
        location.reload();
      }),
    ]);
    assert.equal(await area(await openEditor(page)).inputValue(), "10 REM MINE");

    const tab = await openEditor(await visit(link, { context: page.context() }));
    await tab.getByText("Someone’s edit").waitFor();
    assert.equal(await area(tab).inputValue(), HELLO);
    await button(tab, "Bring back my draft").click();
    assert.equal(await area(tab).inputValue(), "10 REM MINE");
    await area(tab).fill("10 REM OTHER TAB");
    await tab.close();

    await area(page).fill("10 REM FIRST TAB");
    await button(page, "Return to the original").click();
    await until(page, ({ session }) => session.round.value.kind.type === "own");
    await reloadEditor(page);
    const drafts = [];
    for (let count = 0; count < 3; count++) {
      await button(page, "Bring back an earlier draft").click();
      drafts.push(await area(page).inputValue());
    }
    assert.deepEqual(drafts.sort(), ["10 GOTO 10", "10 REM FIRST TAB", "10 REM OTHER TAB"]);
  },
);

browserTest("an edit downloads in forms that open as the same program", async ({ visit }) => {
  for (
    const [path, machine, source, labels] of [
      [CPC, "cpc", HELLO, ["listing", "disc"]],
      [SAM, "sam", HELLO, ["listing", "disc"]],
      [VIP, "vip", "  CLS\nwait:\n  JP wait", ["listing", "ROM"]],
    ]
  ) {
    const page = await openEditor(await visit(path));
    await area(page).fill(source);
    const text = await downloaded(page, `Download ${labels[0]}`);
    assert.match(text.name, /-edited\.(bas|asm)$/);
    assert.equal(new TextDecoder().decode(text.bytes), `${source}\n`.replaceAll("\n", "\r\n"));
    const { bytes } = await downloaded(page, `Download ${labels[1]}`);
    if (machine === "vip") assert.deepEqual([...bytes], [0x00, 0xe0, 0x12, 0x02]);
    else {
      const core = (await loadCore(machine))({ media: (await openFile(bytes)).media });
      runFrames(core, 100);
      assert.ok(screenRows(core).includes("HELLO <b>"));
    }
    await page.close();
  }
});

browserTest("the highlighted copy follows typing, joined rows and undo", async ({ visit }) => {
  const page = await openEditor(await visit(SAM, DESKTOP));
  const original = await area(page).inputValue();
  await area(page).press("Control+Home");
  for (
    const key of ["5", "Enter", "Enter", "ArrowDown", "Backspace", "Control+End", "9", "Control+z"]
  ) {
    await page.keyboard.press(key);
    assert.equal(
      (await page.locator(".rows > div").allTextContents()).join("\n"),
      await area(page).inputValue(),
      key,
    );
  }
  assert.equal(await area(page).inputValue(), `5\n\n${original.replace("\n", "")}`);
});

browserTest("a 10-liner shows each line against both limits", async ({ visit }) => {
  const page = await openEditor(await visit(CPC));
  assert.equal(await page.locator(".lengths tbody tr").count(), 10);
  // A variable takes four bytes, so this line is short to type and too long to store.
  await area(page).fill(`1 a=${"a+".repeat(59)}a\n2 REM ${"x".repeat(251)}`);
  assert.deepEqual(await page.locator(".lengths td").allTextContents(), [
    "123/255",
    "304/299 (5 over)",
    "257/255 (2 over)",
    "253/299",
  ]);
  assert.match(await page.locator(".length").textContent(), /^Line 2: 257\/255/);
  await untilStatus(page, "Line 1: Line too long");
});

browserTest(
  "the text area wraps as its highlighted copy does, and passes axe",
  async ({ visit }) => {
    const narrow = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
    for (
      const [path, options] of [[CPC, narrow], [VIP, { ...DESKTOP, colorScheme: "dark" }], [SAM, {
        colorScheme: "dark",
      }]]
    ) {
      const page = await openEditor(await visit(path, options));
      const [copy, text, overflow] = await area(page).evaluate((field) => {
        field.style.height = "0";
        const { scrollHeight } = field;
        field.style.height = "";
        return [
          field.previousElementSibling.offsetHeight,
          scrollHeight,
          document.body.scrollWidth - innerWidth,
        ];
      });
      assert.ok(Math.abs(copy - text) <= 1, `${path}: ${copy} and ${text}`);
      assert.ok(overflow <= 0);
      await area(page).fill('10 PRINT "a" \' note\n20 ;☃\nnonsense, ☃');
      await button(page, "Go to it").waitFor();
      await audit(page, { within: "#back-cover" });
      await page.close();
    }
  },
);
