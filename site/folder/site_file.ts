/** Finds and reads the site.json that applies to a collection, or to one of its games. */

import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import * as v from "valibot";
import { readJson } from "./json_file.ts";
import { type SiteFile, siteSchema } from "../../player/declarations/schema.ts";

/** A game's folder that has no site.json of its own uses its collection's. */
export function sitePathFor(dir: string): string {
  const own = join(dir, "site.json");
  const inherits = !existsSync(own) && existsSync(join(dir, "game.json"));
  return inherits ? join(dirname(resolve(dir)), "site.json") : own;
}

/** Returns the defaults if there is no site.json. */
export function readSiteFile(dir: string): SiteFile {
  const path = sitePathFor(dir);
  return existsSync(path) ? readJson(path, siteSchema) : v.parse(siteSchema, {});
}
