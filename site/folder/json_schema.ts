import { toJsonSchema } from "@valibot/to-json-schema";
import { gameSchema, siteSchema } from "../../player/declarations/schema.ts";

const SCHEMAS = { game: gameSchema, site: siteSchema };

/** The JSON Schema of game.json or site.json, for editors to complete and check them by. */
export function jsonSchemaOf(name: keyof typeof SCHEMAS): string {
  const schema = toJsonSchema(SCHEMAS[name], { typeMode: "input" });
  return `${JSON.stringify({ title: `Inlay ${name}.json`, ...schema }, null, 2)}\n`;
}
