export { start } from "./built_in.ts";
