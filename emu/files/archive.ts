/**
 * Unpacks zip and gzip archives, with size limits that hold even if an archive lies about its
 * sizes.
 */

import { ascii } from "../bytes.ts";
import { InputError } from "../errors.ts";
import {
  checkSize,
  MAX_ARCHIVE_DEPTH,
  MAX_ARCHIVE_FILES,
  MAX_FILE_BYTES,
  MAX_UNPACKED_BYTES,
} from "./limits.ts";
import { withoutGz } from "./paths.ts";

export interface Member {
  /** Its path, in which an archive counts as a folder. A file that is given alone may have none. */
  name: string;
  bytes: Uint8Array;
}

const GZIP = "\x1f\x8b\x08";
/** A zip starts with its first file, the end of an empty archive, or a mark that it was split. */
const ZIP = ["PK\x03\x04", "PK\x05\x06", "PK\x07\x08", "PK00"];
/** macOS and Windows leave these files in folders. */
const SYSTEM_FILE = /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/i;
const UNPACKS_TO = "unpacks to more than";

export function isSystemFile(path: string): boolean {
  return SYSTEM_FILE.test(path);
}

/**
 * Returns the files in an archive, and in any archives inside it. A file that is not an archive is
 * returned alone.
 */
export async function unpack(file: Member): Promise<Member[]> {
  checkSize(file.bytes.length);
  const members = await new Unpacker().membersOf(file, 0);
  return members.map(({ name, bytes }) => ({ name: withoutGz(name), bytes }));
}

class Unpacker {
  #bytes = 0;
  #files = 0;

  async membersOf(file: Member, depth: number): Promise<Member[]> {
    const signature = ascii(file.bytes.subarray(0, 4));
    const isGzip = signature.startsWith(GZIP);
    if (!isGzip && !ZIP.includes(signature)) return [file];
    if (depth === MAX_ARCHIVE_DEPTH) {
      throw new InputError(`its archives are nested more than ${MAX_ARCHIVE_DEPTH} deep`);
    }
    const members: Member[] = [];
    for (const member of isGzip ? [await this.#gunzip(file)] : await this.#unzip(file)) {
      members.push(...await this.membersOf(member, depth + 1));
    }
    return members;
  }

  #countBytes(bytes: number): void {
    checkSize(this.#bytes += bytes, MAX_UNPACKED_BYTES, UNPACKS_TO);
  }

  async #gunzip({ name, bytes }: Member): Promise<Member> {
    const { gunzip } = await import("./gzip.ts");
    let length = 0;
    const count = (more: number): void => {
      checkSize(length += more, MAX_FILE_BYTES, UNPACKS_TO);
      this.#countBytes(more);
    };
    return { name, bytes: gunzip(bytes, count) };
  }

  async #unzip({ name, bytes }: Member): Promise<Member[]> {
    const { listZip } = await import("./zip.ts");
    const wanted = [];
    for await (const entry of listZip(bytes, MAX_ARCHIVE_FILES)) {
      if (++this.#files > MAX_ARCHIVE_FILES) {
        throw new InputError(`holds more than the limit of ${MAX_ARCHIVE_FILES} files`);
      }
      if (entry.size === 0 || isSystemFile(entry.name)) continue;
      checkSize(entry.size, MAX_FILE_BYTES, `${entry.name} ${UNPACKS_TO}`);
      this.#countBytes(entry.size);
      wanted.push(entry);
    }
    const members: Member[] = [];
    for (const entry of wanted) {
      members.push({
        name: name ? `${name}/${entry.name}` : entry.name,
        bytes: await entry.read(),
      });
    }
    return members;
  }
}
