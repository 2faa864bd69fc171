import { cpus, loadavg } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { type Command, dispatch } from "../../site/cli/dispatch.ts";
import { oneOf, readOptions } from "../../site/cli/options.ts";
import { readRoms } from "../../site/folder/rom_files.ts";
import { removeTempDirs, tempDir } from "../support/temp_dir.ts";
import { benchChip8 } from "./chip8.ts";
import { benchCommands, inlay } from "./commands.ts";
import { benchCores } from "./cores.ts";
import { benchCpu } from "./cpu.ts";
import { benchFlashes } from "./flashes.ts";
import { benchImport } from "./import.ts";
import { benchBrotli, benchLoading, benchPeer } from "./loading.ts";
import { benchLongUse, benchMemory } from "./long_use.ts";
import { benchOwnFiles } from "./own_files.ts";
import { benchPads } from "./pads.ts";
import { benchPlaying } from "./playing.ts";
import { benchSearch } from "./search.ts";
import { benchPrecache } from "./precache.ts";

const PARTS = [
  "peer",
  "loading",
  "brotli",
  "precache",
  "playing",
  "cpu",
  "cores",
  "chip8",
  "flashes",
  "search",
  "commands",
  "import",
  "files",
  "pads",
  "long",
  "memory",
] as const;

const help = `Measure the speed budget
Usage: deno task bench [options]

  --only PART        One of ${PARTS.join(", ")}; repeatable
  --rom FILE         Genuine firmware, for the rows that need it; repeatable
  --octo DIR         A checkout of Octo, to put under the same taps and beside the later CHIP-8
  --archive DIR      A checkout of chip8Archive, for its heaviest programs
  --programs DIR     Real programs, of which 75 are imported and built
  --disc FILE        A CPC game on disc, whose keys are found; repeatable
  --peer DIR         The built site of the CPC's peer, to time beside ours
  --peer-page PATH   Its page (default index.html)`;

async function main(args: string[]): Promise<number> {
  const { values } = readOptions(args, [], {
    "only": { type: "string", multiple: true },
    "rom": { type: "string", multiple: true },
    "octo": { type: "string" },
    "programs": { type: "string" },
    "disc": { type: "string", multiple: true },
    "archive": { type: "string" },
    "peer": { type: "string" },
    "peer-page": { type: "string", default: "index.html" },
  });
  const only = values.only?.map((part) => oneOf("only", part, PARTS));
  const roms = await readRoms(values.rom);
  const scratch = tempDir();
  const site = join(scratch, "site");
  let peerMs: number | undefined;
  const parts = {
    async peer() {
      if (values.peer) peerMs = await benchPeer("Peer", values.peer, values["peer-page"]);
    },
    loading: () => benchLoading(site, peerMs),
    brotli: () => benchBrotli(site),
    precache: () => benchPrecache(site),
    playing: () => benchPlaying(site),
    cpu: () => benchCpu(site, scratch, values.octo),
    cores: () => benchCores(roms),
    chip8: () => benchChip8(values.octo, values.archive),
    flashes: benchFlashes,
    search: benchSearch,
    commands: () => benchCommands(site, scratch),
    import: () => values.programs && benchImport(values.programs, scratch),
    files: () => benchOwnFiles(site),
    pads: () => values.disc && benchPads(site, scratch, values.disc),
    long: () => benchLongUse(site),
    memory: () => benchMemory(site),
  };
  console.log(`${cpus().length} cores, ${process.arch}, load ${loadavg()[0].toFixed(1)}`);
  if (!values.rom) console.log("No --rom was given, so the genuine-ROM rows are left out.");
  try {
    inlay("build", "--out", site, "--brotli");
    for (const part of PARTS) if (only?.includes(part) ?? true) await parts[part]();
  } finally {
    removeTempDirs();
  }
  return 0;
}

const load = (): Promise<Command> => Promise.resolve({ help, main });
process.exitCode = await dispatch(["bench", ...process.argv.slice(2)], ["bench"], load);
