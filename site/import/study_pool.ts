/** Runs `studyProgram` in worker threads, to use every CPU core. */

import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { InputError } from "../../emu/errors.ts";
import { type Study, studyProgram, type Subject } from "./study.ts";

export type Reply = { study: Study } | { fault: string; isInput: boolean };

/**
 * There must be at least this many programs for each thread, since starting a thread takes about as
 * long as studying that many programs.
 */
const PROGRAMS_PER_THREAD = 4;

type Studier = (subject: Subject) => Promise<Study>;

/** Calls `work` for each item, on as many at once as there are threads to study with. */
export async function withStudiers<Item>(
  items: Item[],
  work: (item: Item, study: Studier) => Promise<void>,
): Promise<void> {
  const count = Math.min(availableParallelism(), Math.floor(items.length / PROGRAMS_PER_THREAD));
  const workers = Array.from(
    { length: count > 1 ? count : 0 },
    () => new Worker(new URL("study_worker.js", import.meta.url)),
  );
  const queue = items.values();
  const studiers = workers.length > 0 ? workers.map(studierOn) : [studyProgram];
  try {
    await Promise.all(studiers.map(async (study) => {
      for (const item of queue) await work(item, study);
    }));
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}

function studierOn(worker: Worker): Studier {
  return async (subject) => {
    worker.postMessage(subject);
    const [reply] = await once(worker, "message") as [Reply];
    if ("study" in reply) return reply.study;
    throw new (reply.isInput ? InputError : Error)(reply.fault);
  };
}
