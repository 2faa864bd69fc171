/** Bundles the scripts and styles that pages load. */

import { basename, parse, resolve } from "node:path";
import * as esbuild from "esbuild";
import { ownPath } from "../root.ts";
import { closureOf, type Entries, groupImports } from "./chunk_groups.ts";

const OPTIONS = {
  absWorkingDir: ownPath(),
  bundle: true,
  minify: true,
  write: false,
  metafile: true,
  format: "esm",
  target: ["chrome111", "firefox121", "safari16.4"],
  charset: "utf8",
  jsx: "automatic",
  jsxImportSource: "preact",
  tsconfigRaw: "{}",
  legalComments: "none",
  define: { "process.env.NODE_ENV": '"production"' },
  logLevel: "silent",
} satisfies esbuild.BuildOptions;

const SPLIT = {
  ...OPTIONS,
  splitting: true,
  outdir: "assets",
  entryNames: "[hash]",
  chunkNames: "[hash]",
} satisfies esbuild.BuildOptions;

/** The esbuild namespace of the modules that wrap entry points. */
const WRAPPER = "entry";

/** One file of a bundle that is split. */
export interface Chunk {
  path: string;
  code: string;
  /** The paths of the chunks that must run before this one. */
  imports: string[];
  /** The modules in the chunk, by their paths in Inlay's folder. */
  sources: string[];
  /** The module whose exports the chunk has, if the chunk is an entry point. */
  entry?: string;
}

/**
 * Bundles scripts so that no module is in two files. The first pass only finds which modules import
 * which. The second makes one file of each group that chunk_groups.ts picks.
 */
export async function bundleChunks(
  entries: Entries,
  used: Set<string>,
): Promise<Chunk[]> {
  const entryPoints = [entries.boot, ...entries.cores, ...entries.others];
  const draft = await esbuild.build({ ...SPLIT, entryPoints, minify: false });
  const plugins = [entryWrappers(draft.metafile, groupImports(draft.metafile, entries))];
  const { metafile, outputFiles } = await esbuild.build({ ...SPLIT, entryPoints, plugins });
  noteSources(draft.metafile, used);
  return outputsInUse(metafile, entryPoints).map((path) => {
    const { imports, inputs } = metafile.outputs[path];
    const { text } = outputFiles.find((file) => file.path === ownPath(path))!;
    return {
      path: `assets/${fileName(metafile, path)}`,
      code: rewriteImports(metafile, text),
      imports: imports.filter(({ kind }) => kind === "import-statement")
        .map(({ path }) => `assets/${fileName(metafile, path)}`),
      sources: Object.keys(inputs),
      entry: entryOf(metafile, path),
    };
  });
}

/** esbuild calls every shared file "chunk", so each file is renamed after its last module. */
function fileName({ outputs }: esbuild.Metafile, path: string): string {
  const { dir, name } = parse(Object.keys(outputs[path].inputs).at(-1) ?? "esbuild/helpers");
  return `${basename(dir)}-${name}-${basename(path)}`.replace(/^.*:/, "");
}

/**
 * Lists the output files that the entry points can really reach. esbuild also bundles the target of
 * an `import()` in code that it has dropped.
 */
function outputsInUse(metafile: esbuild.Metafile, entryPoints: string[]): string[] {
  const first = Object.keys(metafile.outputs)
    .filter((path) => entryPoints.includes(entryOf(metafile, path)!));
  return [...closureOf(first, (path) => metafile.outputs[path].imports.map(({ path }) => path))];
}

function entryOf({ outputs }: esbuild.Metafile, path: string): string | undefined {
  return outputs[path].entryPoint?.replace(`${WRAPPER}:`, "");
}

/**
 * Wraps each entry point in a module that exports the same names and also imports `extraImports`.
 * Adding those imports to the entry point itself would make cycles.
 */
function entryWrappers(
  { inputs, outputs }: esbuild.Metafile,
  extraImports: Map<string, string[]>,
): esbuild.Plugin {
  const quoted = (source: string): string => JSON.stringify(ownPath(source));
  const byFile = new Map(Object.entries(inputs).map(([path, each]) => [ownPath(path), each]));
  // Each call from esbuild to a plugin is slow, so it is made only for paths that may be entry points.
  const entryPaths = [
    ...extraImports.keys(),
    ...Object.values(inputs).flatMap(({ imports }) => imports)
      .flatMap(({ kind, original }) => kind === "dynamic-import" && original || []),
  ];
  const filter = new RegExp(
    `^(\\./)?(${entryPaths.map((path) => path.replace(/\W/g, ".")).join("|")})$`,
  );
  return {
    name: "entry wrappers",
    setup(build) {
      build.onResolve({ filter }, ({ kind, path, importer }) => {
        if (kind === "entry-point") return { path: path.replace(/^\.\//, ""), namespace: WRAPPER };
        if (kind !== "dynamic-import") return;
        const target = byFile.get(importer)!.imports.find(({ original }) => original === path);
        return target && { path: target.path, namespace: WRAPPER };
      });
      build.onLoad({ filter: /./, namespace: WRAPPER }, ({ path }) => {
        const names = Object.values(outputs).find(({ entryPoint }) => entryPoint === path)!.exports;
        const imports = extraImports.get(path)!.map((each) => `import ${quoted(each)};`);
        const contents = `export { ${names} } from ${quoted(path)};${imports.join("")}`;
        return { contents, resolveDir: ownPath() };
      });
    },
  };
}

/**
 * Rewrites imports to the files' final names, and sends each `import()` through
 * player/pwa/on_demand.ts. That retries failed downloads, and loads a component's styles with it.
 */
function rewriteImports(metafile: esbuild.Metafile, code: string): string {
  const guarded = code.replace(/import\("\.\/(\w{8}\.js)"\)/g, (call, file) => {
    const isComponent = entryOf(metafile, `assets/${file}`)!.startsWith("components/");
    return `loadOnDemand(()=>${call}${isComponent ? ",true" : ""})`;
  });
  return guarded.replace(
    /"\.\/(\w{8}\.js)"/g,
    (_, file) => `"./${fileName(metafile, `assets/${file}`)}"`,
  );
}

/** Bundles a script that stands alone. */
export function bundleScript(source: string, used?: Set<string>): Promise<string> {
  return bundleText(`import "./${source}";`, "ts", "iife", used);
}

/** Bundles style sheets from `static/styles/`. */
export function bundleStyles(names: string[]): Promise<string> {
  return bundleText(names.map((name) => `@import "./static/styles/${name}.css";`).join(""), "css");
}

async function bundleText(
  contents: string,
  loader: esbuild.Loader,
  format: esbuild.Format = "esm",
  used?: Set<string>,
): Promise<string> {
  const stdin = { contents, loader, resolveDir: ownPath() };
  const { metafile, outputFiles } = await esbuild.build({ ...OPTIONS, format, stdin });
  noteSources(metafile, used);
  return outputFiles[0].text.trim();
}

/** Adds to `used` each source file that contributed any bytes to a bundle. */
function noteSources({ outputs }: esbuild.Metafile, used?: Set<string>): void {
  for (const { inputs } of Object.values(outputs)) {
    for (const [path, { bytesInOutput }] of Object.entries(inputs)) {
      if (bytesInOutput > 0) used?.add(resolve(ownPath(), path));
    }
  }
}

/** Ends esbuild's child process, which would otherwise keep this process alive. */
export function stopBundler(): Promise<void> {
  return esbuild.stop();
}
