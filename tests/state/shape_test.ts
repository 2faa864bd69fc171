import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { MACHINE_IDS } from "../../emu/machines.ts";
import { checked } from "../../emu/schema.ts";
import { fittingsOf, shapeOf } from "./shape.ts";

for (const id of MACHINE_IDS) {
  Deno.test(`${id}: the state has the shape that was recorded for its version`, async () => {
    const { file, rows } = await shapeOf(id);
    assert.ok(existsSync(file), "a new version: run tests/state/record.ts shapes");
    const recorded = Deno.readTextFileSync(file).trimEnd().split("\n");
    assert.deepEqual(
      [
        ...recorded.filter((row) => !rows.includes(row)).map((row) => `gone: ${row}`),
        ...rows.filter((row) => !recorded.includes(row)).map((row) => `new: ${row}`),
      ],
      [],
    );
  });

  Deno.test(`${id}: what is saved fits the schema, which leaves no field open`, async () => {
    for (const machine of await fittingsOf(id)) checked(machine.stateSchema, machine.save().parts);
    assert.deepEqual((await shapeOf(id)).rows.filter((row) => row.endsWith(": anything")), []);
  });
}
