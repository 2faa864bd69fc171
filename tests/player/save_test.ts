import assert from "node:assert/strict";
import fc from "fast-check";
import { InputError } from "../../emu/errors.ts";
import { runFrames } from "../../emu/headless.ts";
import { packBackup, unpackBackup } from "../../player/store/backup_file.ts";
import { Round } from "../../player/run/round.ts";
import { reopen as reopenKey } from "../../player/store/reopen.ts";
import { OWN_GAME } from "../../player/run/round_kind.ts";
import { readSave } from "../../player/store/read_save.ts";
import { saveOf } from "../../player/store/save.ts";
import { startRun } from "../../site/folder/scene.ts";
import { emptyPage } from "../support/empty_page.ts";
import { fuzzOptions } from "../support/fuzz.ts";
import { ownGame, playAtRandom, SLUGS } from "../support/random_play.ts";
import { memoryStore } from "../support/tab.ts";

async function savedGame(slug, frames = 900) {
  const run = playAtRandom(startRun(await ownGame(slug), { seed: 3 }), frames);
  return { run, save: saveOf(new Round(run, OWN_GAME), 1) };
}

async function reopen(save, cartridge) {
  const store = memoryStore();
  await store.database.change("", () => ({ save }));
  return (await reopenKey(store, cartridge, "save")).run;
}

function assertSameFuture(reopened, run) {
  for (const each of [reopened, run]) runFrames(each, 200);
  assert.deepEqual(reopened.machine.screenMemory(), run.machine.screenMemory());
}

for (const slug of SLUGS) {
  Deno.test(`a save of ${slug} opens after export, though the game's program has changed`, async () => {
    const { run, save } = await savedGame(slug);
    const { large } = await unpackBackup(await packBackup({ small: {}, large: { save } }));
    const changed = {
      ...run.cartridge,
      edition: "next",
      editions: [],
      game: { ...run.cartridge.game, cues: [] },
      media: { kind: "program", bytes: new Uint8Array(2) },
    };
    const reopened = await reopen(large.save, changed);
    assert.deepEqual(reopened.cue, run.cue);
    assertSameFuture(reopened, run);
  });

  Deno.test(`a save of ${slug} opens from its journal when its machine state will not`, async () => {
    const { run, save } = await savedGame(slug);
    assertSameFuture(
      await reopen({ ...save, state: { ...save.state, version: 0 } }, run.cartridge),
      run,
    );
  });

  Deno.test(`any damage to a save of ${slug} gives a message or a game that runs`, async () => {
    using _page = emptyPage();
    const { run, save } = await savedGame(slug, 200);
    const junk = fc.constantFrom(
      undefined,
      null,
      -1,
      1e9,
      0.5,
      "x",
      true,
      [],
      {},
      new Uint8Array(1),
    );
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.nat(), { minLength: 1, maxLength: 5 }),
        junk,
        async (path, value) => {
          const damaged = structuredClone(save);
          damage(damaged, path, value);
          let reopened;
          try {
            reopened = await reopen(damaged, run.cartridge);
          } catch (error) {
            return assert.ok(error instanceof InputError, error.stack);
          }
          runFrames(reopened, 5);
          assert.equal(reopened.frame, damaged.frame + 5);
        },
      ),
      fuzzOptions(60),
    );
  });
}

function damage(holder, [choice, ...rest], value) {
  const fields = Object.keys(holder);
  const field = fields[choice % fields.length];
  const inner = holder[field];
  const canDescend = rest.length && inner && typeof inner === "object" &&
    !ArrayBuffer.isView(inner);
  if (canDescend) damage(inner, rest, value);
  else holder[field] = value;
}

Deno.test("a save from a newer release, and a damaged export, are named as such", async () => {
  await assert.rejects(readSave({ version: 4 }), /newer version/);
  const bytes = new Uint8Array(
    await (await packBackup({ small: { a: "b".repeat(99) }, large: {} })).arrayBuffer(),
  );
  for (let at = 10; at < bytes.length; at++) {
    await assert.rejects(
      unpackBackup(new Blob([bytes.with(at, bytes[at] ^ 1)])),
      InputError,
      `byte ${at}`,
    );
    await assert.rejects(unpackBackup(new Blob([bytes.slice(0, at)])), InputError, `cut at ${at}`);
  }
});
