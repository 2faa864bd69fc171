import assert from "node:assert/strict";
import {
  browserTest,
  button,
  centreOf,
  CPC,
  fingers,
  live,
  padKey,
  playATurn,
  SAM,
  tapKeys,
  until,
  untilFramesPass,
  untilHint,
  untilState,
  VIP,
  withHost,
} from "../support/pages.ts";

const momentOf = (page) =>
  withHost(
    page,
    ({ player: { run } }) => ({ frame: run.frame, screen: run.machine.screenMemory().join() }),
  );

async function pauseAndSave(page) {
  await button(page, "Pause").tap();
  await withHost(page, ({ session }) => session.saveNow());
  return momentOf(page);
}

async function openSaves(page) {
  if (!await button(page, "Saves").count()) await button(page, "More").tap();
  await button(page, "Saves").tap();
  await page.getByText("Slot 3").waitFor();
}

/** Runs a function on the site's IndexedDB store. */
function inDatabase(page, work) {
  return page.evaluate(`new Promise((done) => {
    indexedDB.open("inlay:/").onsuccess = ({ target }) => {
      const transaction = target.result.transaction("items", "readwrite");
      const request = (${work})(transaction.objectStore("items"));
      transaction.oncomplete = () => done(request.result);
    };
  })`);
}

async function startVoltMaze(page) {
  await until(page, ({ player }) => player.run.machine.screenText().join().includes("PRESS A KEY"));
  await tapKeys(page, "SPACE");
  await until(page, ({ player }) => player.run.read("phase") === 3);
}

/** One of the two ways out of the corner is open, and holds a dot. */
async function scoreInVoltMaze(page) {
  await startVoltMaze(page);
  await tapKeys(page, "E", "P");
  await until(page, ({ player }) => player.run.read("score") > 0 && player.input.queue.isEmpty);
  await untilFramesPass(page, 20);
  await button(page, "Pause").tap();
  return withHost(page, ({ player }) => player.run.read("score"));
}

const storedBest = (page) =>
  inDatabase(page, (items) => items.get("results/volt-maze")).then(({ records }) =>
    records[0].best
  );

browserTest("each game resumes where it was left, paused", async ({ visit }) => {
  for (const [path, key] of [[VIP, "0"], [CPC, "SPACE"], [SAM, "1"]]) {
    const page = await visit(path);
    await tapKeys(page, key);
    await untilFramesPass(page, 25);
    const left = await pauseAndSave(page);
    await page.reload();
    await live(page);
    await untilState(page, "paused");
    assert.deepEqual(await momentOf(page), left);
    await page.close();
  }
});

for (const savedBefore of [true, false]) {
  browserTest(
    `a page killed during ${savedBefore ? "a later" : "its first"} save loses nothing`,
    async ({ visit }) => {
      const page = await visit(VIP);
      if (savedBefore) {
        await playATurn(page).then(() => withHost(page, ({ session }) => session.saveNow()));
      }
      await page.evaluate(() => {
        const { put } = IDBObjectStore.prototype;
        IDBObjectStore.prototype.put = function (...item) {
          put.apply(this, item);
          this.transaction.abort();
        };
      });
      await tapKeys(page, "0", "0");
      await untilFramesPass(page, 40);
      await button(page, "Pause").tap();
      const left = await momentOf(page);
      const reopened = await visit(VIP, { context: page.context() });
      assert.deepEqual(await momentOf(reopened), left);
    },
  );
}

browserTest("a damaged save is reported and kept", async ({ visit }) => {
  const page = await visit(VIP);
  await playATurn(page);
  await withHost(page, ({ session }) => session.saveNow());
  await pauseAndSave(page);
  await withHost(page, ({ session }) => session.saveRecentInputs());
  await page.goto(new URL("/", page.url()).href);
  await page.evaluate(() => localStorage.clear());
  await inDatabase(page, (items) => items.clear());
  await inDatabase(
    page,
    (items) => items.put({ version: 1, frame: "?" }, "resume/most-dangerous-game"),
  );
  await page.goBack();
  await page.getByText("could not be opened: it is damaged").waitFor();
  await untilState(page, "running");
  await openSaves(page);
  await page.getByText("Kept, but it is damaged").waitFor();
  assert.deepEqual(
    (await inDatabase(page, (items) => items.getAll())).filter(({ frame }) => frame === "?").length,
    1,
  );
});

const FAILURES = {
  denied: () => {
    for (const name of ["localStorage", "indexedDB"]) {
      Object.defineProperty(globalThis, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  },
  full: () => {
    Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
};

for (const [name, breakStorage] of Object.entries(FAILURES)) {
  browserTest(`with storage ${name}, play goes on and the page says so`, async ({ visit }) => {
    const page = await visit(VIP, { before: (page) => page.addInitScript(breakStorage) });
    await playATurn(page);
    await page.getByText("Not saving").waitFor();
    await button(page, "Mute").tap();
    await button(page, "Unmute").waitFor();
    await button(page, "Restart").tap();
    await untilHint(page, "Hunted");
  });
}

browserTest("a paused tab takes up what another played, and can undo that", async ({ visit }) => {
  const first = await visit(VIP);
  await playATurn(first);
  await pauseAndSave(first);
  const pressesIn = (page) => withHost(page, ({ player }) => player.run.journal.events);
  const firstPresses = await pressesIn(first);
  const second = await visit(VIP, { context: first.context() });
  await button(second, "Paused").tap();
  await untilFramesPass(second, 60);
  await tapKeys(second, "0", "0");
  await untilHint(second, "Hunted");
  const secondMoment = await pauseAndSave(second);
  await second.close();

  await tapKeys(first, "8");
  await first.getByText("went on in another tab").waitFor();
  assert.deepEqual(await momentOf(first), secondMoment);
  await button(first, "Undo").tap();
  await untilHint(first, "Hunter");
  assert.deepEqual(await pressesIn(first), firstPresses);
});

browserTest("a slot, a rewind and an undone restart each go back", async ({ visit }) => {
  const page = await visit(VIP);
  await untilHint(page, "Hunted");
  await openSaves(page);
  await button(page, "Save in Slot 2").tap();
  await page.locator(".slots img").waitFor();
  await button(page, "Close").tap();

  await playATurn(page);
  const touch = await fingers(page);
  await touch("touchStart", [await centreOf(button(page, "Rewind"))]);
  await untilHint(page, "Hunted");
  await touch("touchEnd");
  await untilState(page, "running");

  await playATurn(page);
  await button(page, "Restart").tap();
  await untilHint(page, "Hunted");
  await button(page, "Undo").tap();
  await untilHint(page, "Hunter");

  await openSaves(page);
  await button(page, "Load Slot 2").tap();
  await untilHint(page, "Hunted");
});

browserTest(
  "a challenge ends in a card, a kept score, a record and a line to share",
  async ({ visit, server }) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await visit(`${CPC}#s.seed=9&beat=1`, { permissions });
    const score = await scoreInVoltMaze(page);
    await page.getByText("You beat 1").waitFor();
    await button(page, "Paused").tap();
    const card = page.locator("[data-result]");
    for (let bump = 0; !await card.count(); bump++) {
      await page.keyboard.press("eo"[bump % 2]);
      await untilFramesPass(page, 6).catch(() => {});
    }
    await untilState(page, "paused");
    const last = await momentOf(page);
    assert.ok(await padKey(page, "E").isHidden());
    assert.deepEqual(await momentOf(page), last);
    const best = await storedBest(page);
    assert.ok(best >= score);
    await card.getByText("New best!").waitFor();
    assert.equal(await card.getByRole("heading").textContent(), "You win");
    assert.deepEqual(await card.locator(".score span").allTextContents(), [
      `${best} You`,
      "1 Your friend",
    ]);
    await card.getByRole("button", { name: "Challenge a friend" }).tap();
    await page.getByText("Link copied").waitFor();
    const line = await page.evaluate(() => navigator.clipboard.readText());
    assert.ok(
      line.startsWith(
        `I scored ${best} points in Volt Maze. Can you beat that?\n${server.url}${CPC}#v=2&s.seed=9&beat=${best}&e=`,
      ),
      line,
    );

    await button(page, "Leave").tap();
    await until(
      page,
      ({ player, session }, best) =>
        session.round.value.kind.type === "own" && player.run.read("best") === best,
      best,
    );
    for (const name of ["More", "Records", "Replay"]) {
      await button(page, name).tap();
    }
    await page.getByRole("slider").waitFor();
  },
);

browserTest("an export carries a game and a high score to another device", async ({ visit }) => {
  const here = await visit(CPC);
  const score = await scoreInVoltMaze(here);
  const left = await momentOf(here);
  await openSaves(here);
  const [file] = await Promise.all([here.waitForEvent("download"), button(here, "Export").tap()]);

  const there = await visit(CPC);
  await openSaves(there);
  const picker = there.locator("dialog input[type=file]");
  await picker.setInputFiles({
    name: "notes.txt",
    mimeType: "text/plain",
    buffer: (await import("node:buffer")).Buffer.from("hello"),
  });
  await there.getByText("it is not an Inlay export").waitFor();
  await picker.setInputFiles(await file.path());
  await there.getByText("Imported").waitFor();
  assert.deepEqual(await momentOf(there), left);
  assert.equal(await storedBest(there), score);
});
