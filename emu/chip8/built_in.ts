/** The later interpreters, seen as a `Machine`. They have no hardware or firmware to tell apart. */

import { DIGIT_HEIGHT, type DigitRow, glyph, readDigits } from "../chip8_language/digits.ts";
import { KEYPAD_DEMONSTRATION } from "../chip8_language/program.ts";
import { isSkip } from "../chip8_language/skips.ts";
import { InputError } from "../errors.ts";
import type { PathListener, StartMachine } from "../machine.ts";
import { keepState } from "../state.ts";
import { HEIGHT, MAX_PROGRAM_SIZE, SMALL_DIGITS, WIDTH } from "./layout.ts";
import { optionsOf } from "./options.ts";
import { Processor } from "./processor.ts";
import { specWith } from "./spec.ts";

export const start: StartMachine = ({ media, seed }) => {
  if (media && media.kind !== "program") throw new InputError(`CHIP-8 takes no ${media.kind}`);
  const program = media?.bytes ?? KEYPAD_DEMONSTRATION;
  if (program.length > MAX_PROGRAM_SIZE) {
    throw new InputError(
      `the program has ${program.length} bytes; XO-CHIP holds ${MAX_PROGRAM_SIZE}`,
    );
  }
  const options = media?.options ?? optionsOf("xochip");
  const processor = new Processor(program, options, seed);
  const { memory, display, buzzer, keys } = processor;
  const { sound } = buzzer;
  const digitRow: DigitRow = (digit, y) => memory[SMALL_DIGITS + digit * DIGIT_HEIGHT + y];
  let path: PathListener | undefined;
  return {
    spec: specWith(options),
    picture: display,
    sound,
    drive: undefined,
    get stop() {
      return processor.stop;
    },
    runFrame(outputs) {
      if (path) runWatched(processor, path);
      else processor.run(processor.speed);
      processor.endFrame(outputs.sound);
      if (outputs.picture) display.paint();
    },
    setKey: (key, down) => keys.setKey(key, down),
    watchKeyReads: (listener) => void (keys.onRead = listener),
    watchPath: (listener) => void (path = listener),
    peek: (address) => memory[address] ?? 0,
    poke: (address, byte) => void (memory[address] = byte),
    screenText() {
      const scale = display.high ? 1 : 2;
      return readDigits(digitRow, {
        width: WIDTH / scale,
        height: HEIGHT / scale,
        at: (x, y) => Math.min(display.pixel(x * scale, y * scale), 1),
      });
    },
    screenMemory: () =>
      new Uint8Array(WIDTH * HEIGHT).map((_, at) => display.pixel(at % WIDTH, at / WIDTH | 0)),
    variableMemory: () => [processor.variables],
    glyph: (code) => glyph(digitRow, code),
    ...keepState(
      { machine: "chip8", firmware: "built-in", migrations: [] },
      { processor, display, buzzer, sound, keys },
    ),
  };
};

/** Runs a frame one instruction at a time, so that the processor's own loop needs no test. */
function runWatched(processor: Processor, path: PathListener): void {
  for (let left = processor.speed; left > 0; left--) {
    const { pc, memory, variables } = processor;
    if (memory[pc + 1] === 0x33 && memory[pc] >= 0xf0) path.convert?.(variables[memory[pc] & 15]);
    if (!processor.run(1)) return;
    path.visit(pc);
    if (!isSkip(processor.memory[pc])) continue;
    const skips = processor.pc !== pc + 2;
    if (path.branch(pc, skips) !== skips) processor.pc = pc + (skips ? 2 : 4) & 0xffff;
  }
}
