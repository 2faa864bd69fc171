/** deno test -A tests/genuine/cpc_discs.ts -- OS.ROM BASIC.ROM AMSDOS.ROM */

import assert from "node:assert/strict";
import { ascii, asciiBytes } from "../../emu/bytes.ts";
import { formats } from "../../emu/cpc/formats.ts";
import { start } from "../../emu/cpc/index.ts";
import { runFrames, screenRows } from "../../emu/headless.ts";
import { Amsdos, blankDisc } from "../../emu/media/amsdos.ts";
import { readHeader, withHeader } from "../../emu/media/amsdos_header.ts";
import { encodeDsk, parseDsk } from "../../emu/media/dsk.ts";
import { assertStateRule } from "../support/state_rule.ts";

const roms = Deno.args.map((path) => Deno.readFileSync(path));
assert.ok(roms.length > 0, "give the paths of the ROMs after --");

const COPIER = `10 MODE 2:MEMORY &2FFF:LOAD"data.bin":SAVE"copy",b,&3000,20000
20 OPENOUT"note.txt":PRINT#9,"written":CLOSEOUT:CAT
30 GOTO 30
`.replaceAll("\n", "\r\n");

for (const format of ["data", "system", "ibm"] as const) {
  Deno.test(`AMSDOS reads our ${format} disc, and we read what it writes`, () => {
    const data = Uint8Array.from({ length: 20_000 }, (_, index) => index % 251);
    const disc = new Amsdos(blankDisc(format));
    disc.write("DATA.BIN", withHeader("DATA.BIN", { type: 2, load: 0x3000, entry: 0 }, data));
    disc.write("COPIER.", asciiBytes(COPIER));
    const media = { kind: "disc", bytes: encodeDsk(disc.floppy, format === "ibm") } as const;
    const machine = start({ roms, media });
    runFrames(machine, 10);
    assertStateRule(machine, start({ roms, media }), 20);
    runFrames(machine, 1000);

    const after = new Amsdos(parseDsk(machine.drive!.image()));
    assert.deepEqual(readHeader(after.read("COPY.BIN")!)?.body, data);
    assert.match(ascii(after.read("NOTE.TXT")!), /^written\r\n/);
    assert.equal(screenRows(machine).at(-1), `${after.freeKilobytes()}K free`);
  });
}

Deno.test("a program starts at once, however it arrives, with the built-in firmware's RND", () => {
  const program = formats.compile("10 POKE &8000,1:MODE 1:PRINT RND;RND\n20 GOTO 20\n");
  const disc = formats.toDisc!(program, "A");
  const outputs = [undefined, roms].flatMap((roms) => {
    return ([{ kind: "program", bytes: program }, { kind: "disc", bytes: disc }] as const).map(
      (media) => {
        const machine = start({ roms, media, seed: 0x12345678 });
        assert.equal(machine.peek(0x8000), 0);
        runFrames(machine, 2);
        assert.equal(machine.peek(0x8000), 1);
        runFrames(machine, 30);
        return screenRows(machine)[0];
      },
    );
  });
  assert.equal(new Set(outputs).size, 1, outputs.join());
});
