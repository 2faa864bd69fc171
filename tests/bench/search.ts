/** Times the search for a value, on a machine whose RAM is all in use. */

import { loadCore, loadVariables } from "../../emu/load.ts";
import type { MachineId } from "../../emu/machine.ts";
import { MACHINES } from "../../emu/machines.ts";
import { search, type Sighting } from "../../emu/values/search.ts";
import { type Snapshot, snapshotOf } from "../../emu/values/snapshot.ts";
import { report, timeMs } from "./report.ts";

const MOMENTS = 16;
/** About a screen's worth of bytes changes between one moment and the next. */
const CHANGES = 16_000;

export async function benchSearch(): Promise<void> {
  for (const id of ["cpc", "sam"] satisfies MachineId[]) {
    const [machine, language] = [(await loadCore(id))({}), await loadVariables(id)];
    const snapshots = busyMoments(snapshotOf(machine, language));
    const [earlier, latest] = snapshots.slice(-2);
    const searches: Sighting[][] = [
      [{ snapshot: latest, saw: 0 }],
      [{ snapshot: latest, saw: 3 }],
      [{ snapshot: latest, saw: 100 }],
      [{ snapshot: earlier, saw: 100 }, { snapshot: latest, saw: 2500 }],
      [{ snapshots, change: -1 }],
    ];
    const times: number[] = [];
    for (const sightings of searches) {
      times.push(await timeMs(() => [snapshotOf(machine, language), search(sightings, snapshots)]));
    }
    const measure = `${MACHINES[id].shortName}: the slowest of five searches of memory`;
    report({ measure, value: Math.max(...times), unit: "ms", atMost: 100 });
  }
}

/** Small numbers are the commonest in a game's memory, and the hardest to tell apart. */
function busyMoments(blank: Snapshot): Snapshot[] {
  let seed = 1;
  const byte = (): number => {
    seed = Math.imul(seed, 1103515245) + 12345;
    return seed >>> 24 >> (seed >> 16 & 7);
  };
  const ram = blank.ram.map(byte);
  return Array.from({ length: MOMENTS }, () => {
    ram.set(Array.from({ length: CHANGES }, byte), 0xc000);
    return { ...blank, ram: ram.slice() };
  });
}
