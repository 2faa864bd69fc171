/** Fetches the file that a link to `play/` names. */

import { InputError } from "../../emu/errors.ts";
import { checkSize } from "../../emu/files/limits.ts";
import { fileNameOf } from "../../emu/files/paths.ts";
import { LOOPBACK_HOSTS } from "./open_link.ts";

/** Parses the URL that follows `#open=`, whether plain or percent-encoded. Throws `InputError`. */
export function addressIn(text: string): URL {
  const written = /^[a-z]+:/i.test(text) ? text : decoded(text);
  if (!URL.canParse(written)) throw new InputError("it names no whole web address");
  const url = new URL(written);
  const isLocal = url.protocol === "http:" && LOOPBACK_HOSTS.includes(url.hostname);
  if (url.protocol !== "https:" && !isLocal) {
    throw new InputError("its address must start with https://");
  }
  if (url.username || url.password) {
    throw new InputError("its address holds a user name or a password");
  }
  return url;
}

export function nameIn({ pathname, hostname }: URL): string {
  return fileNameOf(decoded(pathname)) || hostname;
}

/** Fetches a file with no cookies or referrer, up to the size limit. Throws `InputError`. */
export async function fetchFile(url: URL, signal?: AbortSignal): Promise<File> {
  const request = { credentials: "omit", referrerPolicy: "no-referrer", signal } as const;
  const response = await fetch(url, request).catch(() => {
    // Browsers do not tell a page whether the network or CORS was at fault.
    throw new InputError(
      `${url.host} cannot be reached, or does not let other sites read its files`,
    );
  });
  const reader = response.body?.getReader();
  try {
    if (!response.ok) throw new InputError(`${url.host} ${refusalFor(response.status)}`);
    checkSize(Number(response.headers.get("Content-Length")));
    const pieces: BlobPart[] = [];
    for (let size = 0, piece; (piece = (await reader?.read())?.value); pieces.push(piece)) {
      checkSize(size += piece.length);
    }
    return new File(pieces, nameIn(url));
  } catch (error) {
    reader?.cancel().catch(() => {});
    if (error instanceof InputError) throw error;
    throw new InputError(`${url.host} stopped before the end of the file`, { cause: error });
  }
}

function refusalFor(status: number): string {
  if (status === 404 || status === 410) return "has no such file";
  return `would not send it (error ${status})`;
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // A percent sign that starts no escape stands for itself.
    return text;
  }
}
