/** Bundles the scripts that pages load. */

import { relative, sep } from "node:path";
import type { ChunkingContext, InputOptions, OutputChunk, OutputOptions, Plugin } from "rolldown";
import type { MachineId } from "../../emu/machine.ts";
import { MACHINE_IDS } from "../../emu/machines.ts";
import { ownPath } from "../root.ts";
import { BROWSERS } from "./styles.ts";

export const BOOT = "islands/entries/boot.ts";
export const PAGE = "islands/entries/page.ts";
export const GAME_APP = "islands/entries/game.ts";
export const PLAY_APP = "islands/entries/play.ts";

/** What a first frame may wait for besides its machine. These must not wait for the app. */
export const STARTERS = {
  machines: "emu/machines.ts",
  discs: "player/library/discs.ts",
  inspector: "player/run/inspector.ts",
  replay: "player/replayed_round.ts",
  resume: "player/store/resume.ts",
};

/** One file of a bundle that is split. */
export interface Chunk {
  path: string;
  code: string;
  /** The paths of the chunks that must run before this one. */
  imports: string[];
  /** The modules in it, by their paths in Inlay's folder. */
  sources: string[];
  /** The module whose exports it has, if it is an entry point. */
  entry?: string;
}

/** The core that a page starts on. A plain listing needs no discs, tapes or genuine ROMs. */
export function coreFor(machine: MachineId, isPlain = true): string {
  return `emu/${machine}/${isPlain ? "built_in" : "index"}.ts`;
}

/** Bundles every script of a page with a player, so that no module is in two files. */
export function bundleApp(used: Set<string>): Promise<Chunk[]> {
  const cores = MACHINE_IDS.map((machine) => [machine, coreFor(machine)]);
  const others = [
    ["game", GAME_APP],
    ["play", PLAY_APP],
    ...Object.entries(STARTERS),
    ...MACHINE_IDS.map((machine) => [`${machine}_media`, coreFor(machine, false)]),
  ];
  const input = Object.fromEntries([["boot", BOOT], ...cores, ...others]);
  const groups = [{ name: groupNamer(input) }];
  return bundleChunks(input, { includeDependenciesRecursively: false, groups }, used);
}

/** Bundles the script of a page with no player. It stands apart, so as not to load the player. */
export function bundlePage(used: Set<string>): Promise<Chunk[]> {
  return bundleChunks({ page: PAGE }, true, used);
}

async function bundleChunks(
  input: Record<string, string>,
  codeSplitting: OutputOptions["codeSplitting"],
  used: Set<string>,
): Promise<Chunk[]> {
  const names = "assets/[name]-[hash].js";
  const chunks = await bundle(
    { input, preserveEntrySignatures: "allow-extension", plugins: [guardedImports] },
    { entryFileNames: names, chunkFileNames: names, hashCharacters: "base36", codeSplitting },
    used,
  );
  return chunks.map(({ fileName, code, imports, moduleIds, facadeModuleId }) => ({
    path: fileName,
    code,
    imports,
    sources: moduleIds.map(sourceOf),
    entry: facadeModuleId ? sourceOf(facadeModuleId) : undefined,
  }));
}

/**
 * Left alone, a bundler cuts a machine into a file for each set of on-demand modules that shares a
 * part of it. Each file costs a request, and they compress worse apart. So modules are grouped by
 * the entry points that need them at once, which makes a page's scripts a few whole files.
 */
function groupNamer(
  entries: Record<string, string>,
): (id: string, context: ChunkingContext) => string | undefined {
  let closures: Map<string, Set<string>> | undefined;
  return (id, context) => {
    closures ??= new Map(
      Object.entries(entries).map(([name, source]) => [
        name,
        closureOf([ownPath(source)], (each) => context.getModuleInfo(each)!.importedIds),
      ]),
    );
    const users = [...closures].filter(([, modules]) => modules.has(id)).map(([name]) => name);
    // An entry point that imports another adds nothing to the name of that one's modules.
    const buildsOn = (name: string, on: string): boolean =>
      name !== on && closures!.get(name)!.has(ownPath(entries[on]));
    if (users.includes("boot") || MACHINE_IDS.every((core) => users.includes(core))) return "boot";
    const name = users.filter((name) => !users.some((other) => buildsOn(name, other))).join("_");
    // A game's app is nearly all shared with play/'s, so it is left as one file.
    return name === "game_play" ? "game" : name || undefined;
  };
}

/** Gives `first`, and everything that those lead to. */
export function closureOf<Item>(first: Item[], next: (item: Item) => Item[]): Set<Item> {
  const closure = new Set(first);
  for (const item of closure) for (const each of next(item)) closure.add(each);
  return closure;
}

/**
 * Sends every `import()` through a function of player/pwa/on_demand.ts. Doing so here means that no
 * module that loads on demand is left without a second try, and no component without its styles.
 */
const guardedImports: Plugin = {
  name: "guarded imports",
  renderChunk: (code, _chunk, _options, { chunks }) =>
    code.replace(/import\("\.\/([^"]+)"\)/g, (call, name) => {
      const { facadeModuleId, moduleIds } = chunks[`assets/${name}`];
      const isComponent = sourceOf(facadeModuleId ?? moduleIds.at(-1)!).startsWith("components/");
      return `loadOnDemand(() => ${call}${isComponent ? ", true" : ""})`;
    }),
};

/** Bundles a script that stands alone. */
export async function bundleScript(source: string, used?: Set<string>): Promise<string> {
  const options = { format: "iife", codeSplitting: false } as const;
  const [{ code }] = await bundle({ input: source, preserveEntrySignatures: false }, options, used);
  return code.trim();
}

/** Adds to `used` each file of which anything is left in the result. */
async function bundle(
  input: InputOptions,
  output: OutputOptions,
  used?: Set<string>,
): Promise<OutputChunk[]> {
  // Most builds reuse the scripts of an earlier one, and need not wait for the bundler to load.
  const { build } = await import("rolldown");
  const result = await build({
    cwd: ownPath(),
    tsconfig: false,
    transform: {
      target: BROWSERS,
      jsx: { runtime: "automatic", importSource: "preact" },
      define: { "process.env.NODE_ENV": '"production"' },
    },
    optimization: { inlineConst: { mode: "all", pass: 2 } },
    // An import that cannot be found is only a warning to the bundler, but it breaks the page.
    onLog: (_, log, report) => log.code === "UNRESOLVED_IMPORT" ? report("error", log) : undefined,
    write: false,
    ...input,
    output: { minify: true, comments: false, ...output },
  });
  const chunks = result.output.filter((file) => file.type === "chunk");
  for (const [path, { renderedLength }] of chunks.flatMap((each) => Object.entries(each.modules))) {
    if (renderedLength > 0) used?.add(path);
  }
  return chunks;
}

function sourceOf(moduleId: string): string {
  return relative(ownPath(), moduleId).replaceAll(sep, "/");
}
