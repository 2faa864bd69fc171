import process from "node:process";
import { dispatch } from "./site/cli/dispatch.ts";
import "./site/cli/packages.ts";

const COMMANDS = ["new", "dev", "build", "serve", "schema", "run", "find", "proof", "conformance"];

// Deno would read every command's modules at the start if it could see their paths.
process.exitCode = await dispatch(
  process.argv.slice(2),
  COMMANDS,
  (name) => import(new URL(`site/cli/${name}.ts`, import.meta.url).href),
);
