/** Puts a game's program in the site, and each earlier edition in a file that loads on demand. */

import { basename } from "node:path";
import { concatBytes } from "../../emu/bytes.ts";
import { crc32 } from "../../emu/crc32.ts";
import type { EditionHeader } from "../../player/editions.ts";
import { toBase64Url } from "../../player/links/base64.ts";
import type { PageGame } from "../../player/page_data.ts";
import { type Edition, editionsOf } from "../folder/editions.ts";
import type { GameFolder } from "../folder/games.ts";
import { slugOf } from "../folder/slugs.ts";
import { ON_DEMAND, type Output } from "./output.ts";
import { pack } from "./pack.ts";

/**
 * This mark tells a browser that a text file is UTF-8, since not every web host sends a charset.
 */
const BYTE_ORDER_MARK = "\ufeff";

/**
 * The largest packed program that is inlined in its page. This much can download while the requests
 * for the scripts are still on their way.
 */
const LARGEST_IN_PAGE = 12_000;

export function publishEditions(folder: GameFolder, output: Output): PageGame {
  const { slug } = folder;
  const { all, present } = editionsOf(folder);
  const packed = pack(present.media.bytes);
  const headerOf = (edition: Edition, bundle: string): EditionHeader => {
    const { game, media: { bytes: _, ...media }, source } = edition;
    const sourceUrl = source && output.addAsset("source.txt", BYTE_ORDER_MARK + source, bundle);
    return { game, media, sourceUrl };
  };
  const addEarlier = (edition: Edition): string => {
    const { sourceUrl, ...rest } = headerOf(edition, ON_DEMAND);
    const header = JSON.stringify({ ...rest, sourceUrl: sourceUrl && basename(sourceUrl) });
    const file = concatBytes([new TextEncoder().encode(`${header}\n`), edition.media.bytes]);
    return output.addAsset("edition.bin", pack(file), ON_DEMAND);
  };
  return {
    id: slug,
    formerIds: folder.file.formerly?.map(slugOf),
    ...headerOf(present, slug),
    packed: packed.length <= LARGEST_IN_PAGE
      ? { base64: toBase64Url(packed) }
      : { url: output.addAsset("program.bin", packed, slug) },
    edition: present.id,
    editions: all.map((edition) => ({
      id: edition.id,
      checksum: crc32(edition.media.bytes),
      url: edition === present ? undefined : addEarlier(edition),
    })),
  };
}
