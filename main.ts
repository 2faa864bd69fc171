import process from "node:process";
import { dispatch } from "./cli/dispatch.ts";

process.exitCode = await dispatch(process.argv.slice(2), {
  new: () => import("./cli/new.ts"),
  dev: () => import("./cli/dev.ts"),
  build: () => import("./cli/build.ts"),
  serve: () => import("./cli/serve.ts"),
  schema: () => import("./cli/schema.ts"),
  run: () => import("./cli/run.ts"),
  conformance: () => import("./cli/conformance.ts"),
});
