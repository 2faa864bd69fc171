/** Splits file paths into their parts. A folder's path always ends in a slash. */

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

export function fileNameOf(path: string): string {
  return path.slice(folderOf(path).length);
}

export function withoutExtension(name: string): string {
  return name.replace(/\.\w{0,4}$/, "");
}

export function withoutGz(name: string): string {
  return name.replace(/\.gz$/i, "");
}

/** A file's name without its folder and extension. */
export function stemOfFile(path: string): string {
  return withoutExtension(withoutGz(fileNameOf(path)));
}

/** Paths that macOS or Windows would take for the same file have the same key. */
export function pathKey(path: string): string {
  return withoutGz(path).normalize().toLowerCase().replace(/[^/.][^/]*\/\.\.\//, "");
}

/** The folders that hold a file, the nearest first. */
export function foldersOf(path: string): string[] {
  const folder = folderOf(path.replace(/\/$/, ""));
  return folder ? [folder, ...foldersOf(folder)] : [""];
}

const PART =
  /(?:dis[ck]o?|side|face|cara|seite|tape)[ _.-]?(?:\d{1,2}[ab]?|[ab])(?:[ _]?of[ _]?\d{1,2})?|(?<=[[(])\d[ab](?=[\])])/;
const PARTS = new RegExp(
  String
    .raw`[ _.,-]{0,3}[[(]?((?:(?:${PART.source})[ _,-]{0,3})?(?:${PART.source}))(?![a-z\d])[\])]?`,
  "gi",
);

/** Takes "Disk 1 of 2", "Side B", "[1A]" and the like out of a name. `part` is empty if it has none. */
export function splitPart(name: string): { rest: string; part: string } {
  const parts: string[] = [];
  const rest = name.replace(PARTS, (whole, part: string, at: number) => {
    // "Inside 2" and "INSIDE 2" are titles, but "GameSide2" has a part.
    if (/^(\p{L}\p{Ll}|\p{Lu}{2})/u.test(name.slice(at - 1, at) + whole[0])) return whole;
    parts.push(part);
    return "";
  });
  return { rest, part: parts.join(" ") };
}
