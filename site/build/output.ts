/** The files of a built site, held in memory until they are all made. */

import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { extname } from "node:path";

/**
 * The name of the offline bundle that holds every page and script that does not belong to one game.
 * An offline bundle is a set of files that the service worker saves together.
 */
export const SHELL = "/shell";

/**
 * Used in place of a bundle's name for files that are saved offline only once they have been
 * fetched.
 */
export const ON_DEMAND = "/on-demand";

/**
 * A placeholder base for a site that runs from any path. `Output.relocate` replaces it with
 * relative paths.
 */
export const PORTABLE = "/portable-root-5f0c9e71/";

export interface OutputFile {
  bytes: Uint8Array;
  /** The offline bundles that hold the file: `SHELL`, `ON_DEMAND` or games' slugs. */
  bundles: Set<string>;
}

export class Output {
  readonly files = new Map<string, OutputFile>();

  /** `base` is the site's path, with a leading and a trailing slash. */
  constructor(readonly base: string) {}

  get isPortable(): boolean {
    return this.base === PORTABLE;
  }

  /** The one place where a path in the site becomes a URL. */
  url(path: string): string {
    // A portable site's URLs spell out index.html, since some web hosts do not serve that file for
    // a folder's URL.
    const file = path.replace(/(?<=^|\/)(index\.html)?$/, this.isPortable ? "index.html" : "");
    return this.base + file.split("/").map(encodeURIComponent).join("/");
  }

  /** Makes a portable site's URLs relative, in text that goes in the file at `path`. */
  relocate(text: string, path: string): string {
    return text.replaceAll(PORTABLE, "../".repeat(path.split("/").length - 1) || "./");
  }

  /** Adds a file and returns its URL. A file with no `bundle` is not saved for offline use. */
  add(path: string, content: Uint8Array | string, bundle?: string): string {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    const bundles = this.files.get(path)?.bundles ?? new Set();
    if (bundle) bundles.add(bundle);
    this.files.set(path, { bytes, bundles });
    return this.url(path);
  }

  /**
   * Returns the files sorted by path, since the order in which they are made varies between builds.
   */
  sorted(): [path: string, file: OutputFile][] {
    return [...this.files].sort(([a], [b]) => a < b ? -1 : 1);
  }

  merge({ files }: Output): void {
    for (const [path, { bytes, bundles }] of files) {
      this.add(path, bytes);
      for (const bundle of bundles) this.add(path, bytes, bundle);
    }
  }

  /** Names the file by its content, so that no cache can pair it with another build's pages. */
  addAsset(name: string, content: Uint8Array | string, bundle?: string): string {
    const extension = extname(name);
    const stem = name.slice(0, name.length - extension.length);
    return this.add(`assets/${stem}-${digest(content)}${extension}`, content, bundle);
  }
}

export function digest(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 10);
}

export function dataUrl(type: string, bytes: Uint8Array): string {
  return `data:${type};base64,${Buffer.from(bytes).toString("base64")}`;
}
