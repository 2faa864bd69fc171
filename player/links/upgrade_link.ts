/**
 * Upgrades the fields of an earlier release's link, so that other code reads only today's format.
 */

import { editionOfProgram, FIRST_EDITION } from "../editions.ts";

export async function upgradeLink(fields: URLSearchParams): Promise<void> {
  if (fields.get("v") === "1") await upgradeVersion1(fields);
  // Earlier releases gave a match no id. The seed serves as its id, since it is random and is the
  // same in all the links of one match.
  if (fields.has("turn") && fields.has("replay") && !fields.has("match")) {
    const { decodeReplay } = await import("./replay.ts");
    fields.set("match", String(decodeReplay(fields.get("replay")!).opening.seed));
  }
}

/**
 * Version 1 links named no edition, so they open the first edition. A replay is the exception,
 * since its program's checksum identifies the edition.
 */
async function upgradeVersion1(fields: URLSearchParams): Promise<void> {
  const asksForAGame = [...fields.keys()].some((field) =>
    /^(s\.|(try|seed|day|beat|code|edit|replay)$)/.test(field)
  );
  if (!asksForAGame) return;
  const replay = fields.has("replay") &&
    await (await import("./version_1_replay.ts")).upgradeReplay(fields.get("replay")!);
  if (replay) fields.set("replay", replay.packed);
  if (fields.get("from") === "replay") fields.set("take", "0");
  fields.set("e", replay && !fields.has("code") ? editionOfProgram(replay.program) : FIRST_EDITION);
  fields.set("r", "1");
}
