/** The options that `build`, `serve` and `dev` share. */

import { existsSync } from "node:fs";
import { InputError } from "../../emu/errors.ts";
import type { BuildOptions } from "../build/build.tsx";
import { type DiscMemo, openGamesMemo, openOwnMemo } from "../build/memo.ts";
import { ownPath } from "../root.ts";
import { printError, showProgress } from "./terminal.ts";

export const SITE_OPTIONS = {
  games: { type: "string" },
  base: { type: "string" },
  origin: { type: "string" },
} as const;

export const SITE_HELP =
  `  --games DIR   A folder of game folders, or one game's (default: games, or else Inlay's own three)
  --base /sub/  The path at which the site is served (default: that of --origin, or /)
  --origin URL  Where the site is served; link previews need this`;

export function readSiteOptions(
  values: { games?: string; base?: string; origin?: string },
): BuildOptions & { memo: DiscMemo } {
  const url = values.origin === undefined ? undefined : readOrigin(values.origin);
  const implied = readBase("origin", url?.pathname ?? "/");
  const base = values.base === undefined ? implied : readBase("base", values.base);
  if (implied !== "/" && implied !== base) {
    throw new InputError(
      `--origin ends in ${implied} but --base is ${base}; give only one of the paths`,
    );
  }
  const gamesDir = values.games ?? (existsSync("games") ? "games" : ownPath("games"));
  return {
    gamesDir,
    memo: openGamesMemo(gamesDir),
    ownMemo: openOwnMemo(),
    base,
    origin: url?.origin ?? "",
    progress: showProgress(),
    warn: (message) => printError(`warning: ${message}`),
  };
}

function readOrigin(text: string): URL {
  const url = /^https?:\/\/[^?#@]+$/i.test(text) && URL.canParse(text) && new URL(text);
  if (url) return url;
  throw new InputError(`--origin takes a URL such as https://example.org, not "${text}"`);
}

function readBase(option: string, text: string): string {
  if (text.includes("://")) throw new InputError(`--base takes a path; give "${text}" to --origin`);
  const parts = text.split("/").filter(Boolean);
  if (parts.every((part) => /^(?!\.+$)[\w.~-]+$/.test(part))) return ["", ...parts, ""].join("/");
  throw new InputError(
    `--${option}: "${text}" is not a path such as /sub/, of letters, digits and . _ ~ -`,
  );
}
