/**
 * Every check that needs a third party's files, with those files' paths in a folder of local copies.
 * A path is an argument that starts with `@`. One with a `*` stands for every file that matches.
 */

const VIP = ["@roms/vip.rom", "@roms/chip8.ram"];
const CPC = ["@roms/cpc6128_os.bin", "@roms/cpc6128_basic.bin", "@roms/cpc6128_amsdos.bin"];
const SAM = "@roms/samcoupe.rom";

const run = (file: string, ...args: string[]) => ["run", "-A", `tests/genuine/${file}.ts`, ...args];
const test = (
  file: string,
  ...args: string[]
) => ["test", "-A", "--no-check", `tests/genuine/${file}.ts`, "--", ...args];
const each = (flag: string, paths: string[]) => paths.flatMap((path) => [flag, path]);

/** The arguments to `deno`, by the check's name. */
export const CHECKS: Record<string, string[]> = {
  "vip/firmware": run(
    "vip_compare",
    "--monitor",
    VIP[0],
    "--interpreter",
    VIP[1],
    "@chip8-roms/*/*.ch8",
    "@emma_02/data/Chip-8/*/*.ch8",
  ),
  "vip/game": run("vip_game", "10", ...VIP),
  "chip8/suite": run("chip8_suite", "@chip8-test-suite", ...VIP),
  "chip8/octo": run("chip8_octo", "@Octo", "@chip8Archive"),
  "chip8/choices": run("chip8_choices", "@chip8.jsonl", "@."),
  "keys/pads": run("keys", "@keys.jsonl", "@."),
  "z80/exerciser": run("z80_zex", "@chips-test/tests/roms/zexall.com"),
  "z80/cases": ["task", "conformance", "@cases", ...each("--rom", [...CPC, SAM])],
  "cpc/examples": run("cpc_basic", ...CPC),
  "cpc/corners": run("basic_corners", "cpc", ...CPC),
  "cpc/discs": test("cpc_discs", ...CPC),
  "cpc/snapshots": run("cpc_snapshots", ...CPC),
  "cpc/game": test("cpc_volt_maze", ...CPC),
  "cpc/programs": run("cpc_programs", ...each("--rom", CPC), "@cpc-programs/*"),
  "sam/basic": run("sam_basic", SAM),
  "sam/corners": run("basic_corners", "sam", SAM),
  "sam/jump-table": run("sam_jump_table", SAM),
  "sam/discs": test("sam_discs", SAM, "@samdos2.mgt", "@masterdos.mgt"),
  "sam/game": test("sam_mines", SAM),
  "tapes/loading": test("tapes", ...CPC, SAM),
  "tapes/464": test("tapes", "@roms/cpc464_os.bin", "@roms/cpc464_basic.bin"),
  "sam/programs": run("sam_corpus", SAM, "@sam-discs/*"),
  "video/flashes": run("flash_share", "@cpc-programs/*", "@chip8-roms/games/*.ch8"),
};

/** A check that prints "N of M agree" must have them all agree, but for those that the docs own up to. */
export const KNOWN_DIFFERENCES: Record<string, number> = { "cpc/snapshots": 3, "sam/corners": 3 };
