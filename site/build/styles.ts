/** Bundles the style sheets in `static/styles/`. */

import * as esbuild from "esbuild";
import { ownPath } from "../root.ts";

/** The oldest browsers that the site supports. Scripts and styles are rewritten to suit them. */
export const BROWSERS = ["chrome111", "firefox121", "safari16.4"];

export async function bundleStyles(names: string[]): Promise<string> {
  const contents = names.map((name) => `@import "./static/styles/${name}.css";`).join("");
  const { outputFiles } = await esbuild.build({
    stdin: { contents, loader: "css", resolveDir: ownPath() },
    bundle: true,
    minify: true,
    write: false,
    target: BROWSERS,
    charset: "utf8",
    logLevel: "silent",
  });
  return outputFiles[0].text.trim();
}

/** Ends esbuild's own process, which would otherwise keep ours alive. */
export function stopBundler(): Promise<void> {
  return esbuild.stop();
}
