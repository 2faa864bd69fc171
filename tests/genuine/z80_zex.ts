/** Runs a CP/M instruction exerciser: deno run -A tests/genuine/z80_zex.ts zexall.com */

import { Z80 } from "../../emu/chips/z80.ts";

const PROGRAM_START = 0x100;
const BDOS_VECTOR = 5;
const BDOS = 0xff00;
const WARM_BOOT = 0xff03;
const JP = 0xc3;
const PRINT_STRING = 9;

const memory = new Uint8Array(0x10000);
memory.set(Deno.readFileSync(Deno.args[0]), PROGRAM_START);
memory.set([JP, WARM_BOOT & 0xff, WARM_BOOT >> 8]);
memory.set([JP, BDOS & 0xff, BDOS >> 8], BDOS_VECTOR);

const cpu = new Z80({ memory, input: () => 0xff, output() {}, acknowledgeInterrupt: () => 0xff });
cpu.trapFrom = BDOS;
cpu.pc = PROGRAM_START;

let report = "";
while (cpu.pc !== WARM_BOOT) {
  cpu.time = 0;
  if (!cpu.run(1_000_000) || cpu.pc !== BDOS) continue;
  const text = cpu.c === PRINT_STRING
    ? memory.slice(cpu.de, memory.indexOf("$".charCodeAt(0), cpu.de))
    : Uint8Array.of(cpu.e);
  Deno.stdout.writeSync(text);
  report += String.fromCharCode(...text);
  cpu.pc = cpu.pop();
}
Deno.exit(report.includes("Tests complete") && !report.includes("ERROR") ? 0 : 1);
