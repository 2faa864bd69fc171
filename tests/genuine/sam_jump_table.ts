/**
 * Calls the jump table's entries on both firmwares, and compares the screen, palette and registers.
 *
 *     deno run -A tests/genuine/sam_jump_table.ts ROM
 *
 * A probe is a row of `BASIC to prepare ; machine code ; registers that hold results`. In the code,
 * ` / ` starts an instruction and ` // ` starts one with a label.
 */

import { isDeepStrictEqual } from "node:util";
import { wordAt } from "../../emu/bytes.ts";
import { assemble } from "../../emu/chips/z80_assembler.ts";
import { runFrames } from "../../emu/headless.ts";
import { FONT } from "../../emu/sam/firmware/font.ts";
import { FONT_ADDRESS, peekBytes, startProgram, visibleMemory } from "../sam/basic/support.ts";

const CODE_ADDRESS = 17000;
const RESULTS = 16900;
const PALETTE_ADDRESS = 21976;
/** Where the probes of the far copies write. */
const PAGE_4 = 81920;

function outcome(probe: string, roms: Uint8Array[]) {
  const [prepare, source, registers] = probe.split(" ; ");
  const code = assemble(
    (` org ${CODE_ADDRESS} / call go / ld (${RESULTS}),bc / ld (${RESULTS + 2}),de` +
      ` / ld (${RESULTS + 4}),hl / push af / pop hl / ld (${RESULTS + 6}),hl / ret` +
      ` // go nop / ${source} / ret`).replaceAll(" // ", "\n").replaceAll(" / ", "\n "),
  );
  const machine = startProgram(`${prepare} ~ PRINT ;: CALL ${CODE_ADDRESS} ~ GO TO 30`, roms);
  FONT.forEach((byte, i) => machine.poke(FONT_ADDRESS + i, byte));
  code.forEach((byte, i) => machine.poke(CODE_ADDRESS + i, byte));
  runFrames(machine, 120, [{ key: "K", down: 20, up: 25 }]);
  const [bc, de, hl, af] = [0, 2, 4, 6].map((at) => wordAt(peekBytes(machine, RESULTS, 8), at));
  const values = { bc, de, hl, a: af >> 8, cy: af & 1, z: af >> 6 & 1 };
  return [
    visibleMemory(machine),
    peekBytes(machine, PALETTE_ADDRESS, 41),
    peekBytes(machine, PAGE_4, 8),
    registers?.split(" ").map((name) => values[name]),
  ];
}

const rom = Deno.readFileSync(Deno.args[0]);
const probes = Deno.readTextFileSync(new URL("corners/sam_jump_table.txt", import.meta.url))
  .trim().split("\n");
const different = probes.filter((probe) =>
  !isDeepStrictEqual(outcome(probe, [rom]), outcome(probe, []))
);
for (const probe of different) console.log(`differs: ${probe}`);
console.log(`${probes.length - different.length} of ${probes.length} agree`);
if (different.length > 0) Deno.exit(1);
