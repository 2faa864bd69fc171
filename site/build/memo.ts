/**
 * Caches slow results on disc from one build to the next. Each is stored under a hash of everything
 * that it depends on.
 */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { decode, encode } from "@msgpack/msgpack";
import { ownPath } from "../root.ts";

export const MEMO_FOLDER = ".inlay-cache";
/**
 * The cache for results that no game affects. It is in node_modules, so that reinstalling empties
 * it.
 */
export const OWN_MEMO_FOLDER = ownPath("node_modules/.cache/inlay");
/**
 * A change in `GAME_SOURCES` invalidates the games' cache, and a change in `OWN_SOURCES`
 * invalidates the cache in `OWN_MEMO_FOLDER`.
 */
const GAME_SOURCES = ["emu", "player/run", "player/video", "site/build", "site/folder"];
const OWN_SOURCES = ["components", "emu", "islands", "player", "routes", "site", "static"];
const ENTRY_NAME = /^[\da-f]{64}$/;

type Key = (string | Uint8Array)[];

export interface Memo {
  remember(key: Key, make: () => Uint8Array | Promise<Uint8Array>): Promise<Uint8Array>;
}

export const NO_MEMO: Memo = { remember: async (_, make) => await make() };

/** Like `Memo.remember`, for any plain data and not only bytes. */
export async function rememberValue<Value>(
  memo: Memo,
  key: Key,
  make: () => Value | Promise<Value>,
): Promise<Value> {
  const packed = await memo.remember(
    key,
    async () => encode(await make(), { ignoreUndefined: true }),
  );
  return decode(packed) as Value;
}

export function openGamesMemo(gamesDir: string): DiscMemo {
  return new DiscMemo(join(gamesDir, MEMO_FOLDER), versionOf(GAME_SOURCES));
}

export function openOwnMemo(): Memo {
  const [cache, version] = [OWN_MEMO_FOLDER, versionOf(OWN_SOURCES)];
  for (const name of ifPossible(() => readdirSync(cache)) ?? []) {
    if (name !== version) ifPossible(() => rmSync(join(cache, name), { recursive: true }));
  }
  return new DiscMemo(join(cache, version), version);
}

export class DiscMemo implements Memo {
  readonly #dir: string;
  readonly #version: string;
  readonly #used = new Set<string>();

  constructor(dir: string, version: string) {
    this.#dir = dir;
    this.#version = version;
  }

  async remember(key: Key, make: () => Uint8Array | Promise<Uint8Array>): Promise<Uint8Array> {
    const name = hashOf([this.#version, ...key]);
    const path = join(this.#dir, name);
    this.#used.add(name);
    // Gzip's checksum rejects an entry that is damaged or only partly written.
    const known = ifPossible(() => gunzipSync(readFileSync(path)));
    if (known?.length) return known;
    const bytes = await make();
    ifPossible(() => {
      if (!existsSync(this.#dir)) {
        mkdirSync(this.#dir, { recursive: true });
        writeFileSync(join(this.#dir, ".gitignore"), "*\n");
      }
      writeFileSync(path, gzipSync(bytes, { level: 1 }));
    });
    return bytes;
  }

  /** Deletes the entries that this build did not use. Call it only after a whole build. */
  forgetUnused(): void {
    for (const name of ifPossible(() => readdirSync(this.#dir)) ?? []) {
      if (ENTRY_NAME.test(name) && !this.#used.has(name)) {
        ifPossible(() => rmSync(join(this.#dir, name)));
      }
    }
  }
}

/** Ignores any error. If the cache's disc is full or read-only, the build is only slower. */
function ifPossible<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function versionOf(folders: string[]): string {
  const files = folders.flatMap((folder) =>
    readdirSync(ownPath(folder), { recursive: true, encoding: "utf8" })
      .filter((name) => /\.(tsx?|css)$/.test(name)).sort().map((name) => ownPath(folder, name))
  );
  return hashOf([ownPath("package.json"), ...files].map((path) => readFileSync(path)));
}

function hashOf(key: Key): string {
  const hash = createHash("sha256");
  for (const part of key) hash.update(`${part.length}:`).update(part);
  return hash.digest("hex");
}
