import assert from "node:assert/strict";
import {
  deleteEntry,
  readEntries,
  readTaught,
  writeEntry,
  writeTaught,
} from "../../player/library/stored_entries.ts";
import { memoryStore } from "../support/tab.ts";
import { TWO_PROGRAMS } from "./samples.ts";

const entryFor = (id, start?) => (
  { version: 1, savedAt: 1, id, name: "Disc", machine: "cpc", kind: "disc", start }
);
const scoreAt = (address) => ({ declared: { memory: { score: { address } } } });

Deno.test("each program on a disc keeps what it was taught, until the disc is removed", async () => {
  const store = memoryStore();
  const [one, two] = ["ONE.BAS", "TWO.BAS"].map((start) => entryFor("file/cpc-1-2", start));
  await writeEntry(store, one, { media: TWO_PROGRAMS });
  await writeTaught(store, one, scoreAt("0x9000"));
  assert.equal(await readTaught(store, two), undefined);
  await writeTaught(store, two, scoreAt("0x4000"));
  assert.deepEqual(await readTaught(store, one), scoreAt("0x9000"));
  assert.deepEqual(await readTaught(store, two), scoreAt("0x4000"));

  await deleteEntry(store, two);
  assert.deepEqual([await readEntries(store), await readTaught(store, one)], [[], undefined]);
});
