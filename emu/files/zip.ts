/** The zip library is large, so this module loads only when a zip is opened. */

import {
  configure,
  type FileEntry,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { concatBytes } from "../bytes.ts";
import { InputError } from "../errors.ts";
import { PLAIN_TEXT_CODE_PAGES } from "./text.ts";

export interface ZipEntry {
  name: string;
  /** The size that the archive claims. Reading stops with an error at the first byte beyond it. */
  size: number;
  read(): Promise<Uint8Array>;
}

const DOS_CODE_PAGES = ["cp437", "cp866", "cp932"];
const STORED = 0;
const DEFLATED = 8;

// Small chunks mean that an archive which lies about its sizes is caught before it has expanded
// far.
configure({ useWebWorkers: false, chunkSize: 4096 });

/** Stops at the first file past `mostFiles`, so that the caller can refuse the zip quickly. */
export async function* listZip(bytes: Uint8Array, mostFiles: number): AsyncGenerator<ZipEntry> {
  const options = { checkCrc32: true, strictness: "tolerant" } as const;
  try {
    const reader = new ZipReader(new Uint8ArrayReader(bytes), options);
    const entries: FileEntry[] = [];
    for await (const entry of reader.getEntriesGenerator()) {
      if (!entry.directory && entries.push(entry) > mostFiles) break;
    }
    for (const [at, spelt] of (await namesOf(entries)).entries()) {
      const [entry, name] = [entries[at], spelt.replaceAll("\\", "/")];
      yield { name, size: entry.uncompressedSize, read: () => read(name, entry) };
    }
  } catch {
    throw new InputError("the zip file is damaged or cut short");
  }
}

/**
 * Decodes the entries' names. An older zip does not give their code page, so it is guessed from all
 * the names together.
 */
async function namesOf(entries: FileEntry[]): Promise<string[]> {
  const unmarked = entries.filter((entry) => !entry.filenameUTF8 && /[^ -~]/.test(entry.filename));
  if (unmarked.length === 0) return entries.map(({ filename }) => filename);
  const { decodeText } = await import("./decode_text.ts");
  const rows = concatBytes(unmarked.flatMap(({ rawFilename }) => [rawFilename, Uint8Array.of(10)]));
  // Windows writes names in the code page of DOS.
  const { text } = decodeText(
    rows,
    unmarked[0].msDosCompatible ? DOS_CODE_PAGES : PLAIN_TEXT_CODE_PAGES,
  );
  const names = new Map(text.split("\n").map((name, at) => [unmarked[at], name]));
  return entries.map((entry) => names.get(entry) ?? entry.filename);
}

async function read(name: string, entry: FileEntry): Promise<Uint8Array> {
  if (entry.encrypted) throw new InputError(`${name} needs a password: unzip it first`);
  if (![STORED, DEFLATED].includes(entry.compressionMethod)) {
    throw new InputError(`${name} is packed by a method other than Deflate: unzip it first`);
  }
  try {
    return await entry.getData(new Uint8ArrayWriter());
  } catch {
    throw new InputError(`${name} is damaged in the zip file`);
  }
}
