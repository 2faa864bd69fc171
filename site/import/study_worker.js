// A worker thread for study_pool.ts. It is plain JavaScript because, under Node, each thread must
// register the TypeScript hooks before it can load any TypeScript.

import { register } from "node:module";
import { parentPort } from "node:worker_threads";

if (!("Deno" in globalThis)) register("../cli/bin/typescript_hooks.js", import.meta.url);
const loading = Promise.all([import("./study.ts"), import("../../emu/errors.ts")]);

parentPort.on("message", async (subject) => {
  const [{ studyProgram }, { InputError }] = await loading;
  const reply = await studyProgram(subject).then(
    (study) => ({ study }),
    (error) => ({ fault: error.message, isInput: error instanceof InputError }),
  );
  parentPort.postMessage(reply);
});
