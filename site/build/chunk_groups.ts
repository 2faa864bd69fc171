/**
 * esbuild makes a chunk for each set of entry points that share a module, which cuts a machine into
 * dozens of files. Each costs a request, and they compress worse apart. If whatever uses part of a
 * group of modules imports all of it, the group has one set of users and becomes one chunk.
 */

import type { Metafile } from "esbuild";

/** The modules that a page may start with, by their paths in Inlay's folder. */
export interface Entries {
  /** Every page loads this one. */
  first: string;
  /** Every page loads one of these, so what they all need goes with the first. */
  alternatives: string[];
  /** What this one needs is not divided further by which of the others need it too. */
  preferred?: string;
  others: string[];
}

/**
 * For each entry point, including those that load on demand, lists the further modules that it must
 * import. A group is the modules that the same `entries` need.
 */
export function groupImports(
  { inputs, outputs }: Metafile,
  { first, alternatives, preferred, others }: Entries,
): Map<string, string[]> {
  const neededBy = (sources: string[]): Set<string> =>
    closureOf(sources, (source) =>
      inputs[source].imports
        .filter(({ kind, external }) => kind !== "dynamic-import" && !external)
        .map(({ path }) => path));
  const needs = [first, ...alternatives, ...others].map((entry) =>
    [entry, neededBy([entry])] as const
  );
  const groupOf = (source: string): string => {
    const users = needs.filter(([, modules]) => modules.has(source)).map(([entry]) => entry);
    const isOnEveryPage = users.includes(first) ||
      alternatives.length > 0 && alternatives.every((entry) => users.includes(entry));
    if (isOnEveryPage) return first;
    if (!users.includes(preferred!)) return users.join();
    return [preferred, ...alternatives.filter((entry) => users.includes(entry))].join();
  };
  const groups = new Map(Object.keys(inputs).map((source) => [source, groupOf(source)]));
  const grouped = [...groups.keys()].filter((source) => groups.get(source) !== "");
  const withGroups = (modules: Set<string>): Set<string> => {
    const touched = new Set([...modules].map((source) => groups.get(source)));
    const more = grouped.filter((each) => touched.has(groups.get(each)) && !modules.has(each));
    return more.length > 0 ? withGroups(neededBy([...modules, ...more])) : modules;
  };
  const entryPoints = Object.values(outputs).flatMap(({ entryPoint }) => entryPoint ?? []);
  return new Map(entryPoints.map((entry) => {
    const own = neededBy([entry]);
    // Every entry point takes the first's group, so that esbuild's own helpers join that file.
    return [entry, [...withGroups(neededBy([entry, first]))].filter((source) => !own.has(source))];
  }));
}

/** Gives `first`, and everything that those lead to. */
export function closureOf<Item>(first: Item[], next: (item: Item) => Item[]): Set<Item> {
  const closure = new Set(first);
  for (const item of closure) for (const each of next(item)) closure.add(each);
  return closure;
}
