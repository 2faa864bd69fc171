/** Rewrites the number that a listing assigns to a variable. */

import type { Formats } from "../formats.ts";
import type { Variables } from "../variables.ts";

const NOT_CODE = String.raw`"[^"\n]*"?|(?:\bREM\b|').*`;
const STATEMENT_START = String.raw`(?:^ *\d+|:|\bTHEN\b|\bELSE\b|(?<=\bLET\b[^:\n]*),) *(?:LET +)?`;
const NUMBER = String.raw`&H?[\dA-F]+|-?[\d.]+(?:E[-+]?\d+)?`;
const STATEMENT_END = String.raw`(?= *(?:$|[:,']|ELSE\b))`;

export function presetInListing(
  { list, compile }: Required<Pick<Formats, "list" | "compile">>,
): Variables["preset"] {
  return (program, name, to, from) => {
    const target = name.replace(/^[\w.]+/, (stem) => stem.replaceAll(".", "\\."))
      .replace(/[(,)]/g, " *\\$& *").replace(/^[\w.\\]+?(?= |$)/, "$&[%!]?");
    const assignment = `(${STATEMENT_START}${target} *= *)(${NUMBER})${STATEMENT_END}`;
    let isSet = false;
    const listing = list(program).replace(
      new RegExp(`${NOT_CODE}|${assignment}`, "gim"),
      (whole, start?: string, number?: string) => {
        if (!number || from !== undefined && Number(number.replace(/^&H?/i, "0x")) !== from) {
          return whole;
        }
        isSet = true;
        return `${start}${to}`;
      },
    );
    return isSet ? compile(listing) : undefined;
  };
}
