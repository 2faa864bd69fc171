/** The one file that holds everything a user has stored: gzipped MessagePack. */

import { decode, encode } from "@msgpack/msgpack";
import * as v from "valibot";
import { InputError } from "../../emu/errors.ts";
import { laterProgressSchema, marksSchema, valuesSchema } from "./read_save.ts";

const BACKUP_VERSION = 2;
export const LARGEST_BACKUP_BYTES = 256 * 1024 * 1024;

const backupSchema = v.object({
  format: v.literal("inlay-backup"),
  version: v.number(),
  /** `small` holds localStorage and `large` holds IndexedDB, each by key. */
  small: v.record(v.string(), v.unknown()),
  large: v.record(v.string(), v.unknown()),
});

const roundSchema = v.object({
  id: v.pipe(v.string(), v.regex(/^(aside\/\d+\/)?(previous\/)?(round\/[^/]+|resume|guest)$/)),
  link: v.string(),
  savedAt: v.number(),
  score: v.optional(v.number()),
  recent: v.optional(laterProgressSchema),
});

const recordSchema = v.object({
  id: v.string(),
  at: v.number(),
  score: v.optional(v.number()),
  best: v.optional(v.number()),
  outcome: v.optional(v.string()),
  marks: marksSchema,
  course: v.optional(v.string()),
  replay: v.optional(v.string()),
});

/**
 * Pages read these values from storage without validating them, so an import must validate them.
 */
const SCHEMAS_BY_KEY: [RegExp, v.GenericSchema][] = [
  [/^recent\//, roundSchema],
  [/^rounds\//, v.object({ saved: v.array(roundSchema), removed: v.array(v.string()) })],
  [
    /^results\//,
    v.object({ records: v.array(recordSchema), days: valuesSchema, earlierBests: valuesSchema }),
  ],
];

export type Backup = Pick<v.InferOutput<typeof backupSchema>, "small" | "large">;

export function packBackup(backup: Backup): Promise<Blob> {
  const whole = { format: "inlay-backup", version: BACKUP_VERSION, ...backup };
  const bytes = encode(whole, { ignoreUndefined: true });
  return new Response(new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip"))).blob();
}

export async function unpackBackup(file: Blob): Promise<Backup> {
  const tooLarge = new InputError(`it is larger than ${LARGEST_BACKUP_BYTES / 1024 / 1024} MB`);
  const unreadable = new InputError("it is not an Inlay export, or it is damaged or too large");
  // A gzip file ends with its unpacked size. That figure may be false, so the unpacked bytes are
  // counted too.
  const [claimedBytes] = file.size < 4 ? [0] : new Uint32Array(await file.slice(-4).arrayBuffer());
  let unpackedBytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      unpackedBytes += chunk.length;
      if (unpackedBytes > claimedBytes || claimedBytes > LARGEST_BACKUP_BYTES) throw tooLarge;
      next.enqueue(chunk);
    },
  });
  if (file.size > LARGEST_BACKUP_BYTES) throw tooLarge;
  let backup: v.InferOutput<typeof backupSchema>;
  try {
    const stream = file.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(counter);
    backup = v.parse(backupSchema, decode(await new Response(stream).arrayBuffer()));
  } catch {
    throw unreadable;
  }
  if (backup.version > BACKUP_VERSION) {
    throw new InputError("it was made by a newer version of this site");
  }
  for (const [key, value] of Object.entries({ ...backup.small, ...backup.large })) {
    const [, schema] = SCHEMAS_BY_KEY.find(([pattern]) => pattern.test(key)) ?? [];
    if (schema && !v.is(schema, value)) throw unreadable;
  }
  return { small: backup.small, large: withArraysCopied(backup.large) as Backup["large"] };
}

/**
 * Copies every byte array in a value. Decoded arrays are views of the whole file, and IndexedDB
 * would store the whole file with each one.
 */
function withArraysCopied(value: unknown): unknown {
  if (value instanceof Uint8Array) return value.slice();
  if (Array.isArray(value)) return value.map(withArraysCopied);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, each]) => [name, withArraysCopied(each)]),
  );
}
