import { explore } from "../../emu/explorer/explore.ts";
import type { FoundKeys } from "../../emu/explorer/keys.ts";
import { WALK_SEED, Walker } from "../../emu/explorer/walker.ts";
import { finish } from "../../emu/headless.ts";
import { assemble } from "../../emu/chips/z80_assembler.ts";
import { loadCore, loadFormats } from "../../emu/load.ts";
import type { Machine, MachineId } from "../../emu/machine.ts";

/** " / " parts the lines of the source. */
export async function started(machine: MachineId, source: string): Promise<Machine> {
  const bytes = (await loadFormats(machine)).compile(source.replaceAll(" / ", "\n"));
  return (await loadCore(machine))({ media: { kind: "program", bytes }, seed: WALK_SEED });
}

export async function keysOf(
  machine: MachineId,
  source: string,
  readme?: string,
): Promise<FoundKeys> {
  return finish(explore(new Walker(await started(machine, source)), readme)).keys;
}

/**
 * A CPC listing that loads machine code and calls it. The code runs once a frame, after the ten
 * lines of the keyboard have been read into memory at `keys`, where a key that is down is a 0.
 */
export function cpcMachineCode(eachFrame: string): string {
  const source = `
keys equ 0x9000
 org 0x8000 / di
frame: ld b,0xf5
sync: in a,(c) / rra / jr nc,sync
unsync: in a,(c) / rra / jr c,unsync
 ld bc,0xf40e / out (c),c / ld bc,0xf6c0 / out (c),c / xor a / out (c),a
 ld bc,0xf792 / out (c),c / ld hl,keys / ld c,0x40
line: ld b,0xf6 / out (c),c / ld b,0xf4 / in a,(c) / ld (hl),a / inc hl / inc c
 ld a,c / cp 0x4a / jr nz,line
 ld bc,0xf782 / out (c),c
${eachFrame}
 jp frame`;
  const bytes = [...assemble(source.replaceAll(" / ", "\n "))];
  const rows = Array.from(
    { length: Math.ceil(bytes.length / 20) },
    (_, row) => `${20 + row} DATA ${bytes.slice(20 * row, 20 * row + 20)}`,
  );
  const loader = `10 MEMORY &7FFF:FOR i=1 TO ${bytes.length}:READ b:POKE &7FFF+i,b:NEXT:CALL &8000`;
  return [loader, ...rows].join("\n");
}
