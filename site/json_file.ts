import * as v from "valibot";
import { InputError } from "../emu/errors.ts";
import { readText } from "./read_file.ts";

/** A fault that names the file and the field. */
export function fieldError(path: string, field: string, reason: string): InputError {
  return new InputError(`${path}: ${field}: ${reason}`);
}

export function readJson<Schema extends v.GenericSchema>(
  path: string,
  schema: Schema,
): v.InferOutput<Schema> {
  const text = readText(path);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${path}: not JSON: ${(error as Error).message.replace(/\s+/g, " ")}`);
  }
  const result = v.safeParse(schema, json, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw fieldError(path, v.getDotPath(issue) ?? "the whole file", reasonFor(issue));
}

function reasonFor(issue: v.BaseIssue<unknown>): string {
  if (issue.type !== "strict_object" || issue.expected === "Object") return issue.message;
  return issue.expected === "never" ? "is not a known field" : "is missing";
}
