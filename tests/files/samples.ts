/** Small files of every kind, made here so that none has to be committed. */

import { zipSync } from "fflate";
import { encode } from "iconv-lite/web";
import { asciiBytes } from "../../emu/bytes.ts";
import { formats as cpc } from "../../emu/cpc/formats.ts";
import { Amsdos, blankDisc } from "../../emu/media/amsdos.ts";
import { withHeader } from "../../emu/media/amsdos_header.ts";
import { formats as sam } from "../../emu/sam/formats.ts";
import { formats as vip } from "../../emu/vip/formats.ts";

export const utf8 = (text: string) => new TextEncoder().encode(text);

export const loose = (files: Record<string, string | Uint8Array>) =>
  Object.entries(files).map(([name, content]) => ({
    name,
    bytes: typeof content === "string" ? utf8(content) : content,
  }));

export const SOURCES = {
  cpc: '10 MODE 1:INK 1,24\n20 FOR i=1 TO 2:LOCATE 1,i:PRINT "CPC";i:NEXT\n30 GOTO 30\n',
  sam: '10 MODE 4: PALETTE 1,34\n20 FOR i=1 TO 2: PRINT AT i,0;"SAM";i: NEXT i\n30 GO TO 30\n',
  vip: "start: LD V0, 10\n  LD F, V0\n  DRW V1, V1, 5\nloop: JP loop\n",
};
export const EITHER = '10 PRINT "HELLO"\n20 GOTO 20\n';

export const PROGRAMS = {
  cpc: cpc.compile(SOURCES.cpc),
  sam: sam.compile(SOURCES.sam),
  vip: vip.compile(SOURCES.vip),
};

export const cpcFile = (name: string, source: string) =>
  withHeader(name, { type: 0, load: 0x170, entry: 0 }, cpc.compile(source));

/** `listings` are by file name. */
export function cpcDisc(listings: Record<string, string>) {
  const disc = new Amsdos(blankDisc());
  for (const [name, source] of Object.entries(listings)) disc.write(name, cpcFile(name, source));
  return disc.floppy.image();
}

export const samDisc = (source = SOURCES.sam) => sam.toDisc!(sam.compile(source), "game");

export const TWO_PROGRAMS = cpcDisc({
  "ONE.BAS": '10 PRINT "FIRST"\n20 GOTO 20',
  "TWO.BAS": '10 PRINT "SECOND"\n20 GOTO 20',
});

/** S saves a file on whichever side is in the drive, and any other key lists that side. */
export const TWO_SIDES = {
  "Quest (Side A).dsk": cpcDisc({
    "DISC.BAS":
      '10 k$=INKEY$:IF k$="" THEN 10\n20 CLS:IF k$="s" THEN SAVE "mine" ELSE CAT\n30 GOTO 10',
  }),
  "Quest (Side B).dsk": cpcDisc({ "LEVEL2.BAS": "10 END" }),
};

/** Each start adds one to a number in a file on the disc, and shows it. */
export const COUNTING_DISC = (() => {
  const disc = new Amsdos(blankDisc());
  const source = `10 OPENIN "COUNT.DAT":INPUT #9,n:CLOSEIN
20 n=n+1:OPENOUT "COUNT.DAT":PRINT #9,n:CLOSEOUT
30 MODE 1:PRINT "VISIT";n
40 GOTO 40`;
  disc.write("DISC.BAS", cpcFile("DISC.BAS", source));
  disc.write("COUNT.DAT", asciiBytes("0\r\n\x1a"));
  return disc.floppy.image();
})();

export function zip(files: Record<string, string | Uint8Array>, options = {}) {
  const entries = Object.entries(files).map((
    [name, content],
  ) => [name, typeof content === "string" ? utf8(content) : content]);
  return zipSync(Object.fromEntries(entries), options);
}

function chip(size: number, parts: Record<number, string>) {
  const rom = new Uint8Array(size);
  for (const [offset, text] of Object.entries(parts)) rom.set(asciiBytes(text), +offset);
  return rom;
}

/** Empty images with just the marks by which the genuine ones are known. The OS only halts. */
export const MOCK_ROMS = {
  os: chip(0x4000, { 0: "\xf3\x76", 64: "128K Microcomputer  (v3)" }),
  basic: chip(0x4000, { 0: "\x80\x01\x02\x00\x40\xc0", 64: "BASI" }),
  amsdos: chip(0x4000, { 0: "\x01\x00\x05\x00\x40\xc0", 64: "CPM RO" }),
  sam: (version: number) =>
    chip(0x8000, { 0: "\xf3\xc3\xb0\x00\xe1\xe9\xfd\xe9", 15: String.fromCharCode(version) }),
};

const FRENCH =
  "Évitez les fantômes. Déplacez-vous à gauche et à droite pour ramasser la clé dorée.\r\n";
const GERMAN =
  "╔════════╗\r\n║ GEISTER ║\r\n╚════════╝\r\nDrücke eine Taste für Anfänger.\r\n\x1a\x1a\x1a";

/** Readmes as Windows and DOS saved them, each with some of its words. */
export const OLD_READMES = {
  "windows-1252": { bytes: encode(FRENCH, "windows-1252"), words: "Évitez les fantômes" },
  "utf-16": { bytes: encode(FRENCH, "utf-16"), words: "la clé dorée" },
  "cp437": { bytes: encode(GERMAN, "cp437"), words: "║ GEISTER ║" },
};
