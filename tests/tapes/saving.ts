/** What must be true of saving to tape on either firmware. tests/genuine/tapes.ts runs it on ROMs. */

import assert from "node:assert/strict";
import { assemble } from "../../emu/chips/z80_assembler.ts";
import { NO_OUTPUTS, runFrames, tap } from "../../emu/headless.ts";
import { loadBlankDisc, loadCore, loadFormats } from "../../emu/load.ts";
import { assertStateRule } from "../support/state_rule.ts";
import { textOf } from "./loading.ts";
import { cpcBasic, pattern, samBasic, tapeOf } from "./samples.ts";

const WORDS = {
  cpc: {
    // A 464 with no drive has no |TAPE, and needs none.
    useTape: "1 ON ERROR GOTO 3:|TAPE\n2 GOTO 4\n3 RESUME 4\n4 ON ERROR GOTO 0:MEMORY 32767\n",
    save: (name, length) => `SAVE "${name}",B,36864,${length}`,
    load: (name) => `LOAD "${name}"`,
    saveProgram: 'SAVE "mine"',
    fastest: "SPEED WRITE 1",
    onTape: cpcBasic,
    records: { write: "call 0xbc9e", read: "call 0xbca1" },
  },
  sam: {
    useTape: "1 DEVICE t: CLEAR 32767\n",
    save: (name, length) => `SAVE "${name}" CODE 36864,${length}`,
    load: (name) => `LOAD "${name}" CODE`,
    saveProgram: 'SAVE "mine" LINE 1',
    fastest: "DEVICE t35",
    onTape: samBasic,
    // These calls take the device and its speed from a variable that only SAVE and LOAD set.
    records: {
      write: "ld bc,0x7054\n ld (0x5bb7),bc\n ld c,0\n call 0x172",
      read: "ld bc,0x7054\n ld (0x5bb7),bc\n ld c,0\n scf\n call 0x175",
    },
  },
};
const DATA = 36864;

/** Answers the genuine ROM's request for a key before a save, until the screen shows DONE. */
function finish(machine): string {
  for (let look = 0; look < 200 && !textOf(machine).includes("DONE"); look++) {
    const lastRow = textOf(machine).split("|").at(-1);
    if (/^Press REC|^Start tape/.test(lastRow)) tap(machine, ["SPACE"]);
    runFrames(machine, 25);
  }
  assert.match(textOf(machine), /DONE/);
  return textOf(machine);
}

const memoryOf = (machine, length) =>
  new Uint8Array(length).map((_, at) => machine.peek(DATA + at));

export async function testSaving(id: "cpc" | "sam", roms?: Uint8Array[]): Promise<void> {
  const [start, { compile }, disc] = await Promise.all([
    loadCore(id),
    loadFormats(id),
    loadBlankDisc(id),
  ]);
  const { useTape, save, load, saveProgram, fastest, onTape, records } = WORDS[id];
  const test = (name, body) => Deno.test(`${id}: ${name}`, body);
  const run = (commands: string, options = {}, data = new Uint8Array()) => {
    const bytes = compile(`${useTape}10 ${commands}\n20 PRINT "DONE"\n`);
    const machine = start({ media: { kind: "program", bytes }, roms, disc, ...options });
    data.forEach((byte, at) => machine.poke(DATA + at, byte));
    return machine;
  };
  const tapeAfter = (...how) => {
    const machine = run(...how);
    finish(machine);
    return machine.tape.saved.image();
  };

  test("a saved file loads on the next machine, on either firmware, and the disc is untouched", () => {
    const saver = run(save("x", 2100), {}, pattern(2100));
    finish(saver);
    assert.deepEqual([saver.tape.saved.revision, saver.drive?.revision ?? 0], [1, 0]);
    for (const firmware of new Set([roms, undefined])) {
      const loader = run(load("X"), { savedTape: saver.tape.saved.image(), roms: firmware });
      finish(loader);
      assert.deepEqual(memoryOf(loader, 2100), pattern(2100));
    }
  });

  test("a file takes the place of its namesake alone, and loads as often as it is asked for", () => {
    const savedTape = tapeAfter(`${save("a", 1)}:${save("b", 2)}`, { roms: undefined }, [1, 2]);
    const show = "PRINT 10*PEEK(36864)+PEEK(36865)";
    const loadA = `POKE 36864,0:${load("a")}:${show}`;
    const machine = run(
      `POKE 36864,7:${save("A", 1)}:${loadA}:${load("b")}:${show}:${loadA}`,
      { savedTape },
    );
    assert.deepEqual(finish(machine).match(/\b\d\d\b(?![:,])/g), ["70", "12", "72"]);
    assert.doesNotMatch(
      textOf(machine).split("70")[0],
      /Found|Code: b/,
      "the tape was not rewound",
    );
    assert.ok(machine.tape.saved.image().length < savedTape.length + 4);
  });

  test("the image of a saved program opens as a tape of its own", () => {
    const bytes = tapeAfter(`IF PEEK(36864)=1 THEN ${saveProgram}`, {}, [1]);
    assert.doesNotMatch(finish(start({ media: { kind: "tape", bytes }, roms })), /Saving|error/);
  });

  test("a program that came on tape saves to tape and loads it back", () => {
    const source = `${useTape.replace("|TAPE", "x=0").replace("DEVICE t: ", "")}` +
      `10 POKE 36864,77:${save("hi", 1)}:POKE 36864,0:${load("hi")}:PRINT "DONE"\n`;
    const machine = start({
      media: { kind: "tape", bytes: tapeOf(onTape("GAME", source)) },
      roms,
      disc,
    });
    finish(machine);
    assert.deepEqual([machine.peek(DATA), machine.tape.saved.revision], [77, 1]);
  });

  test("machine code saves records with no header, and reads them back", () => {
    const code = (call) =>
      assemble(` org 0x8000
        ld hl,${DATA}\n ld de,200\n ld a,0x55\n ${call}
        ld hl,${DATA + 200}\n ld de,200\n ld a,0x55\n ${call}
        ret`);
    const calling = (call) =>
      `FOR i=32768 TO ${32767 + code(call).length}:READ b:POKE i,b:NEXT i:CALL 32768\n` +
      `15 DATA ${code(call).join()}`;
    const savedTape = tapeAfter(calling(records.write), {}, pattern(400));
    const loader = run(calling(records.read), { savedTape });
    finish(loader);
    assert.deepEqual(memoryOf(loader, 400), pattern(400));
  });

  if (!roms) return;
  test("a file loads again and again with no rest between", () => {
    const savedTape = tapeAfter(save("x", 1), { roms: undefined });
    finish(run(`FOR n=1 TO 5:${load("x")}:NEXT n`, { savedTape }));
  });

  if (id === "cpc") {
    test("answering Press PLAY makes up no keys, wherever in its wait the ROM is", () => {
      const savedTape = tapeAfter(save("x", 1), { roms: undefined });
      const commands = `${load("x")}:PRINT "KEYS";LEN(INKEY$+INKEY$)`;
      // With a blank tape the request is not answered.
      const [waiting, machine] = [run(commands), run(commands, { savedTape })];
      runFrames(waiting, 50);
      for (let delayUs = 0; delayUs < 120; delayUs += 3) {
        const state = waiting.save();
        state.parts.cpu.time += 4 * delayUs;
        machine.restore(state);
        assert.match(finish(machine), /KEYS 0/);
      }
    });
  }

  test("a save at the ROM's highest speed is kept", () => {
    const savedTape = tapeAfter(
      `${fastest}:${save("x", 700)}`,
      {},
      pattern(700).fill(255, 99, 300),
    );
    const loader = run(load("x"), { savedTape });
    finish(loader);
    assert.deepEqual(memoryOf(loader, 700), pattern(700).fill(255, 99, 300));
  });

  test("a state saved in mid-save goes on elsewhere, and one that is broken off spoils nothing", () => {
    const savedTape = tapeAfter(save("x", 5), { roms: undefined }, pattern(5));
    const [machine, elsewhere] = [0, 1].map(() => run(save("x", 900), { savedTape }, pattern(900)));
    runFrames(machine, 50);
    machine.setKey("SPACE", true);
    const bitsSoFar = () => machine.save().parts.recorder.cycles.length;
    for (let frame = 0; frame < 3000 && (frame % 20 || bitsSoFar() < 4000); frame++) {
      machine.runFrame(NO_OUTPUTS);
      if (frame === 4) machine.setKey("SPACE", false);
    }
    assert.ok(machine.tape.isRecording && machine.tape.isLoading);
    assert.deepEqual(machine.tape.saved.image(), savedTape);
    assertStateRule(machine, elsewhere);
    finish(elsewhere);
    const loader = run(load("x"), { savedTape: elsewhere.tape.saved.image(), roms: undefined });
    finish(loader);
    assert.deepEqual(memoryOf(loader, 900), pattern(900));
  });
}
