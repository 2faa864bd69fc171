/** deno test -A tests/genuine/tapes.ts -- ROM... (a CPC's set, the SAM's, or both) */

import assert from "node:assert/strict";
import { readRoms } from "../../site/folder/rom_files.ts";
import { testLoading } from "../tapes/loading.ts";
import { testSaving } from "../tapes/saving.ts";

assert.ok(Deno.args.length > 0, "give the paths of the ROMs after --");
const roms = await readRoms(Deno.args);
for (const id of ["cpc", "sam"] as const) {
  if (!roms[id]) continue;
  await testLoading(id, roms[id]);
  await testSaving(id, roms[id]);
}
