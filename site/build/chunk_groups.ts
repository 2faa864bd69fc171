/**
 * esbuild makes a chunk for each set of entry points that share a module, which would split one
 * emulator into dozens of files. Each costs a request, and they compress worse apart. So this file
 * sorts modules into groups, and makes any entry point that needs part of a group import all of it.
 * The whole group is then shared by one set of entry points, and becomes one chunk.
 */

import type { Metafile } from "esbuild";

/** The modules that a page may start with, by their paths in Inlay's folder. */
export interface Entries {
  /** Every page loads this. */
  boot: string;
  /** Every page loads one of these, so a module that they all need joins the group of `boot`. */
  cores: string[];
  /** Some pages load these. */
  others: string[];
  /**
   * One of `others`. Its modules stay together even if the rest of `others` share some of them,
   * which would otherwise split it into many tiny files.
   */
  keptWhole?: string;
}

/**
 * Lists the extra modules that each entry point must import, including the entry points that load on
 * demand. Modules are in one group if exactly the same `Entries` need them.
 */
export function groupImports(
  { inputs, outputs }: Metafile,
  { boot, cores, others, keptWhole }: Entries,
): Map<string, string[]> {
  const withImports = (sources: string[]): Set<string> =>
    closureOf(sources, (source) =>
      inputs[source].imports
        .filter(({ kind, external }) => kind !== "dynamic-import" && !external)
        .map(({ path }) => path));
  const needs = [boot, ...cores, ...others].map((entry) => [entry, withImports([entry])] as const);
  const groupOf = (source: string): string | undefined => {
    const users = needs.filter(([, modules]) => modules.has(source)).map(([entry]) => entry);
    const usingCores = cores.filter((core) => users.includes(core));
    if (users.includes(boot) || (cores.length > 0 && usingCores.length === cores.length)) {
      return boot;
    }
    if (users.includes(keptWhole!)) return [keptWhole, ...usingCores].join();
    return users.length > 0 ? users.join() : undefined;
  };
  const groups = new Map(Object.keys(inputs).map((source) => [source, groupOf(source)]));
  const grouped = [...groups.keys()].filter((source) => groups.get(source) !== undefined);
  const withWholeGroups = (modules: Set<string>): Set<string> => {
    const touched = new Set([...modules].map((source) => groups.get(source)));
    const more = grouped.filter((each) => touched.has(groups.get(each)) && !modules.has(each));
    return more.length > 0 ? withWholeGroups(withImports([...modules, ...more])) : modules;
  };
  const entryPoints = Object.values(outputs).flatMap(({ entryPoint }) => entryPoint ?? []);
  return new Map(entryPoints.map((entry) => {
    const own = withImports([entry]);
    // Unless every entry point imports `boot`, esbuild's helper functions get a chunk of their own.
    const all = withWholeGroups(withImports([entry, boot]));
    return [entry, [...all].filter((source) => !own.has(source))];
  }));
}

/** Returns `roots`, and everything that `next` leads to from them. */
export function closureOf<Item>(roots: Item[], next: (item: Item) => Item[]): Set<Item> {
  const closure = new Set(roots);
  for (const item of closure) for (const each of next(item)) closure.add(each);
  return closure;
}
