import { createHash } from "node:crypto";

/** The content security policy of a page that holds this style element and this script element. */
export function policyFor(css: string, script: string, fetchSources?: readonly string[]): string {
  const hashOf = (text: string): string =>
    `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  return `default-src 'self'; script-src 'self' ${hashOf(script)}; ` +
    `style-src 'self' ${hashOf(css)}; img-src 'self' data: blob:; ` +
    "font-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'" +
    (fetchSources ? `; connect-src 'self' ${fetchSources.join(" ")}` : "");
}
