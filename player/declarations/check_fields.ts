/** Checks parsed JSON against a schema, and describes the first error for the file's author. */

import * as v from "valibot";
import { fieldError } from "../../emu/errors.ts";

const TYPE_NAMES: Record<string, string> = {
  string: "text in quotes",
  number: "a number",
  boolean: "true or false",
  Array: "a list in [ ]",
  Object: "fields in { }",
};

export function checkFields<Schema extends v.GenericSchema>(
  path: string,
  schema: Schema,
  json: unknown,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, json);
  if (result.success) return result.output;
  // A misspelt field is also a missing one, and the misspelling is the better clue.
  const issue = result.issues.find(({ expected }) => expected === "never") ?? result.issues[0];
  throw fieldError(path, v.getDotPath(issue) ?? "the whole file", reasonFor(issue));
}

function reasonFor({ kind, type, expected, received, message }: v.BaseIssue<unknown>): string {
  if (kind !== "schema" || type === "union") return message;
  if (expected === "never") return "is not a known field";
  if (received === "undefined") return "is missing";
  const wanted = TYPE_NAMES[expected!] ?? expected!.slice(1, -1).replaceAll(" |", " or");
  return `must be ${wanted}, not ${TYPE_NAMES[received] ?? received.slice(0, 40)}`;
}
