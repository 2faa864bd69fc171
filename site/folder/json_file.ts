/** Reads JSON as people type it, with comments and trailing commas, and checks it. */

import {
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import type * as v from "valibot";
import { fieldError, InputError } from "../../emu/errors.ts";
import { checkFields } from "../../player/declarations/check_fields.ts";
import { readText, rowAt } from "./read_file.ts";

export function readJson<Schema extends v.GenericSchema>(
  path: string,
  schema: Schema,
): v.InferOutput<Schema> {
  return checkFields(path, schema, parseJson(path, readText(path)));
}

export function parseJson(path: string, text: string): unknown {
  const faultAt = (offset: number, reason: string): InputError =>
    fieldError(path, `row ${rowAt(text, offset)}`, reason);
  // A repeated field would silently replace the first, and the validator drops reserved names.
  const checkNames = ({ type, children = [] }: Node): void => {
    const seen = new Set<string>();
    for (
      const { value, offset } of type === "object"
        ? children.map((field) => field.children![0])
        : []
    ) {
      if (seen.has(value)) throw faultAt(offset, `"${value}" is given twice`);
      if (value in {} || value === "prototype") {
        throw faultAt(offset, `"${value}" is a reserved name`);
      }
      seen.add(value);
    }
    children.forEach(checkNames);
  };
  try {
    const errors: ParseError[] = [];
    const tree = parseTree(text, errors, { allowTrailingComma: true });
    if (errors.length > 0) {
      throw faultAt(errors[0].offset, `not JSON: ${syntaxFault(text, errors[0])}`);
    }
    checkNames(tree!);
    return getNodeValue(tree!);
  } catch (error) {
    throw error instanceof RangeError ? new InputError(`${path}: is nested too deeply`) : error;
  }
}

function syntaxFault(text: string, { error, offset, length }: ParseError): string {
  const found = text.slice(offset, offset + Math.min(length, 20));
  if (/^[“”„‘’']/.test(found)) return `use straight double quotes (") in place of ${found[0]}`;
  if (/^\s/.test(found)) return "there is an unusual space here; type an ordinary one";
  const words = printParseErrorCode(error).replace(/\B[A-Z]/g, " $&").toLowerCase();
  return found ? `${words} at ${found}` : words;
}
