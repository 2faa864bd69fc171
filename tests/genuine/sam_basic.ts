/**
 * Compares the built-in SAM BASIC with a genuine ROM on generated programs, and checks that the
 * outcomes which the language tests expect are the ROM's.
 *
 *     deno run -A tests/genuine/sam_basic.ts ROM [FIRST_SEED] [COUNT]
 */

import { ascii } from "../../emu/bytes.ts";
import { NO_OUTPUTS, runFrames, screenRows } from "../../emu/headless.ts";
import { tokenise } from "../../emu/sam/basic/tokenise.ts";
import { FONT } from "../../emu/sam/firmware/font.ts";
import { start } from "../../emu/sam/index.ts";
import { FINISHED_ADDRESS, randomProgram } from "../sam/basic/random_program.ts";
import {
  FONT_ADDRESS,
  outcomeOf,
  peekBytes,
  readExpectations,
  visibleMemory,
} from "../sam/basic/support.ts";

const [romPath, firstSeed = "1", count = "200"] = Deno.args;
const roms = [Deno.readFileSync(romPath)];

const PALETTE_ADDRESS = 21976;
const PROGRAM_ADDRESS = 23765;
const FLAGS_ADDRESS = 23611;
const MOST_FRAMES = 4000;

/** Runs to the end. The genuine machine is lent our font, so that every pixel can be compared. */
function outcome(program: Uint8Array, isGenuine: boolean) {
  const machine = start({
    media: { kind: "program", bytes: program },
    roms: isGenuine ? roms : [],
  });
  FONT.forEach((byte, i) => machine.poke(FONT_ADDRESS + i, byte));
  // The ROM's "running" flag also drops for a few frames during VAL and KEYIN.
  let idleFrames = 0;
  const hasStopped = () => {
    idleFrames = machine.peek(FLAGS_ADDRESS) < 0x80 ? idleFrames + 1 : 0;
    return isGenuine ? idleFrames > 10 : machine.stop;
  };
  let frames = 0;
  for (; frames < MOST_FRAMES && !machine.peek(FINISHED_ADDRESS) && !hasStopped(); frames++) {
    machine.runFrame(NO_OUTPUTS);
  }
  runFrames(machine, 15);
  if (isGenuine) frames -= idleFrames;
  return {
    machine,
    frames,
    seen: ascii(visibleMemory(machine)) + ascii(peekBytes(machine, PALETTE_ADDRESS, 41)),
  };
}

/** Blanks what the ROM leaves to chance: where calls lead, and a short number's last byte. */
function settled(line: Uint8Array): string {
  // deno-lint-ignore no-control-regex
  return ascii(line).replace(/\x0e(?:([\xfd\xfe])\1...|(\0...).|.{5})/gs, (bytes, call, short) => {
    return call ?? short ?? bytes;
  });
}

/** Has the ROM tokenise a row through KEYIN, and compares what it stores. */
function tokenisesAlike(row: string): boolean {
  const typed = row.replace(/^\d+/, "1");
  const loader = `2 KEYIN MEM$(50000 TO ${50000 + typed.length - 1})\n`;
  const machine = start({ media: { kind: "program", bytes: tokenise(loader) }, roms });
  [...typed].forEach((character, i) => machine.poke(50000 + i, character.charCodeAt(0)));
  runFrames(machine, 60);
  const ours = tokenise(typed).slice(0, -1);
  // A definition's parameters hold leftovers too.
  if (/DEF FN/.test(row)) return machine.peek(PROGRAM_ADDRESS + 2) === ours[2];
  return settled(peekBytes(machine, PROGRAM_ADDRESS, ours.length)) === settled(ours);
}

let agreed = 0;
let tokenisedAlike = 0;
const paces: number[] = [];
for (let seed = +firstSeed; seed < +firstSeed + +count; seed++) {
  const source = randomProgram(seed);
  const program = tokenise(source);
  const [genuine, ours] = [outcome(program, true), outcome(program, false)];
  if (genuine.seen === ours.seen) {
    agreed++;
    if (genuine.frames >= 25) paces.push(ours.frames / genuine.frames);
  } else {
    const [wanted, got] = [screenRows(genuine.machine), screenRows(ours.machine)];
    const row = wanted.findIndex((text, i) => text !== got[i]);
    console.log(
      `seed ${seed}: ${row < 0 ? "pixels differ" : `"${got[row]}", not "${wanted[row]}"`}`,
    );
  }
  const rows = source.trim().split("\n");
  const row = rows[seed % rows.length];
  if (tokenisesAlike(row)) tokenisedAlike++;
  else console.log(`seed ${seed}: tokenised differently: ${row}`);
}
paces.sort((a, b) => a - b);
const pace = (fraction: number) => paces[Math.floor(fraction * paces.length)]?.toFixed(2);
console.log(`${agreed} of ${count} programs left the same screen and palette`);
console.log(`${tokenisedAlike} of ${count} lines were stored alike`);
console.log(
  `our time over the ROM's: median ${pace(0.5)}, 90% from ${pace(0.05)} to ${pace(0.95)}`,
);

const expectations = [...readExpectations().values()].flat();
const wrong = expectations.filter(({ program, outcome }) => outcomeOf(program, roms) !== outcome);
for (const { program } of wrong) {
  console.log(`the ROM gives:\n${program}\n  ${outcomeOf(program, roms)}`);
}
console.log(
  `${expectations.length - wrong.length} of ${expectations.length} expected outcomes are the ROM's`,
);
if (wrong.length > 0 || agreed < 0.97 * +count) Deno.exit(1);
