/** Works out what a person who was handed a disc would type. */

import { ascii } from "../bytes.ts";
import { InputError } from "../errors.ts";
import type { DiscContents } from "../formats.ts";
import type { Media } from "../machine.ts";
import { Amsdos, type FileInfo } from "../media/amsdos.ts";
import { readHeader, TYPE_BINARY } from "../media/amsdos_header.ts";
import { parseDsk } from "../media/dsk.ts";
import type { Floppy } from "../media/floppy.ts";
import { checkSyntax } from "./basic/syntax.ts";

/** Stands for a file's name when the disc is started from its boot sector. */
export const BOOT_COMMAND = "|CPM";

/** What `RUN"` tries after a name without an extension, in order. */
const DEFAULT_EXTENSIONS = ["", "BAS", "BIN"];
const TYPABLE_NAME = /^[!#-'+\-0-9@-Z^_`{}]+\.[!#-'+\-0-9@-Z^_`{}]*$/;
const CUSTOMARY_NAME = /^(DIS[CK]|MENU|RUN(ME)?|START|BOOT|AUTORUN|-.*)\./;
// deno-lint-ignore no-control-regex
const LISTING = /^\s*\d+ *[A-Z'?|][^\r]*\r\s*[\d\x1a]/;
const SCREEN = 0xc000;
/** Backups, half-written files, assemblers' sources and paint programs' pictures. */
const NO_PROGRAM = /\.(BAK|\$\$\$|ASM|Z80|SRC|MAC|PAL|SCR|WIN)$/;

interface Candidate {
  file: FileInfo;
  stem: string;
  extension: string;
  isBasic: boolean;
  text: string;
  isOffered: boolean;
}

function candidateOf(disc: Amsdos, file: FileInfo): Candidate[] {
  if (file.user !== disc.user || !TYPABLE_NAME.test(file.name)) return [];
  const bytes = unlessDamaged(() => disc.read(file.name));
  if (!bytes) return [];
  const header = readHeader(bytes);
  const text = ascii(header?.body ?? bytes).toUpperCase().replaceAll('"!', '"');
  const isBasic = header ? header.type < TYPE_BINARY : LISTING.test(text);
  const isCode = header && header.type >> 1 === TYPE_BINARY >> 1 && header.entry !== 0 &&
    (header.load < SCREEN || header.length < 0x3f00);
  const [stem, extension] = file.name.split(".");
  if (!isBasic && !isCode) return [];
  // Some assemblers number their lines, and some keep a length where the entry address goes.
  const isValid = header
    ? isBasic || (header.entry - header.load & 0xffff) < header.length
    : checkSyntax(text.trimStart().split("\r")[0]).length === 0;
  const isOffered = isValid && !NO_PROGRAM.test(file.name);
  return [{ file, stem, extension, isBasic, text, isOffered }];
}

function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

/** Whether `loader` names the other program, or is what `RUN"` finds first under their name. */
function loads(loader: Candidate, { stem, extension }: Candidate): boolean {
  if (loader.stem === stem) {
    const order = [...DEFAULT_EXTENSIONS, extension];
    return order.slice(0, order.indexOf(extension)).includes(loader.extension);
  }
  const names = [`${stem}.${extension}`, `${stem}"`, `${stem}\0`];
  return loader.isBasic && names.some((name) => loader.text.includes(`"${name}`));
}

/** Higher is likelier. Each sign outweighs all those after it. */
function likelihood(candidate: Candidate, all: Candidate[]): number {
  const others = all.filter((other) => other !== candidate);
  const signs = [
    !candidate.file.system,
    DEFAULT_EXTENSIONS.includes(candidate.extension),
    CUSTOMARY_NAME.test(candidate.file.name),
    !others.some((other) => loads(other, candidate)),
    candidate.extension !== "BIN",
  ];
  return signs.reduce((score, sign) => 2 * score + +sign, 0);
}

export function hasBootSector(disc: Amsdos): boolean {
  const data = disc.floppy.sector(0, 0, 0x41)?.data;
  return data !== undefined && data.some((byte) => byte !== data[0]);
}

export function catalogueOf(disc: Amsdos): DiscContents {
  const bootable = hasBootSector(disc);
  const files = unlessDamaged(() => disc.files());
  if (!files) {
    return { programs: bootable ? [BOOT_COMMAND] : [], certain: true, lacksDirectory: true };
  }
  const candidates = files.flatMap((file) => candidateOf(disc, file));
  const ranked = candidates.filter(({ isOffered }) => isOffered).map((candidate) => ({
    name: candidate.file.name,
    score: likelihood(candidate, candidates),
  })).sort((a, b) => b.score - a.score);
  const programs = ranked.map(({ name }) => name);
  if (bootable && files.some(({ name }) => name.endsWith(".COM"))) {
    return { programs: [BOOT_COMMAND, ...programs], certain: programs.length === 0 };
  }
  // A file that `RUN"` would not find by its bare name is more likely one that the boot sector loads.
  if (bootable && !DEFAULT_EXTENSIONS.includes(programs[0]?.split(".")[1])) {
    return { programs: [BOOT_COMMAND, ...programs], certain: true };
  }
  if (bootable) programs.push(BOOT_COMMAND);
  return { programs, certain: programs.length === 1 || ranked[0]?.score > (ranked[1]?.score ?? 0) };
}

/** The full name of the file that `RUN"wanted` would find, or of the likeliest program, if any. */
export function chooseProgram(disc: Amsdos, wanted?: string): string | undefined {
  if (wanted === undefined) return catalogueOf(disc).programs.at(0);
  const name = wanted.trim().toUpperCase();
  if (name === BOOT_COMMAND) return name;
  const present = disc.files().filter(({ user }) => user === disc.user).map(({ name }) => name);
  const found = [name, ...DEFAULT_EXTENSIONS.map((extension) => `${name}.${extension}`)]
    .find((name) => present.includes(name));
  if (found) return found;
  const programs = catalogueOf(disc).programs.join(", ") || "no program";
  throw new InputError(`the disc has no file "${wanted}"; it has ${programs}`);
}

/** Chooses from the disc as it came, unless that program has since gone from the one in the drive. */
export function programFor(media: Media & { kind: "disc" }, inDrive: Floppy): string | undefined {
  const disc = new Amsdos(inDrive);
  if (media.start !== undefined) return chooseProgram(disc, media.start);
  const first = chooseProgram(new Amsdos(parseDsk(media.bytes)));
  return first === BOOT_COMMAND || first && disc.read(first) ? first : chooseProgram(disc);
}
