import process from "node:process";
import { dispatch } from "./cli/dispatch.ts";

process.exitCode = await dispatch(process.argv.slice(2), {
  build: () => import("./cli/build.ts"),
  run: () => import("./cli/run.ts"),
  conformance: () => import("./cli/conformance.ts"),
});
