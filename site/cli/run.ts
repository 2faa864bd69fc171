import { writeFileSync } from "node:fs";
import { runFrames, screenRows } from "../../emu/headless.ts";
import { aboutFile } from "../folder/read_file.ts";
import { MOST_FRAMES, openRun, RUN_FLAGS, RUN_HELP } from "./open_run.ts";
import { readOptions, wholeNumber } from "./options.ts";
import { reportOn } from "./run_report.ts";
import { printError } from "./terminal.ts";

export const help = `Run a program or a game folder with no page
Usage: inlay run FILE...|DIR [options]

DIR is a game folder, or any folder of files. Files that load each other go on one disc.

${RUN_HELP}
  --frames N             Frames to run, from the program's start (default 300)
  --text                 Print the screen's rows
  --json                 Print the machine's state: why it stopped, its variables and its cue
  --gif OUT              Write an animated picture
  --gif-from N           The frame at which it starts (default 0)
  --png OUT              Write the picture
  --vram OUT             Write screen memory`;

export async function main(args: string[]): Promise<number> {
  const { positionals: paths, values } = readOptions(args, ["FILE..."], {
    ...RUN_FLAGS,
    frames: { type: "string", default: "300" },
    text: { type: "boolean" },
    json: { type: "boolean" },
    gif: { type: "string" },
    "gif-from": { type: "string", default: "0" },
    png: { type: "string" },
    vram: { type: "string" },
  });
  const frames = wholeNumber("frames", values.frames, MOST_FRAMES);
  const { run, holds } = await openRun(paths, values);
  const { machine } = run;
  if (values.gif) {
    const { filmRun } = await import("./film.ts");
    const from = wholeNumber("gif-from", values["gif-from"], Math.max(frames - 1, 0));
    write(values.gif, filmRun(run, frames, holds, from));
  } else runFrames(run, frames, holds);

  if (values.json) console.log(JSON.stringify(await reportOn(run)));
  if (values.text) console.log(screenRows(machine).join("\n"));
  if (values.vram) write(values.vram, machine.screenMemory());
  if (values.png) {
    const { encodePng, pictureOf } = await import("../build/png.ts");
    write(values.png, encodePng(pictureOf(machine)));
  }
  if (machine.stop?.kind === "needs-rom") {
    const { line, message } = machine.stop;
    printError(`${line === undefined ? "" : `line ${line}: `}${message}; see --rom`);
  }
  return 0;
}

function write(path: string, bytes: Uint8Array): void {
  aboutFile(path, () => writeFileSync(path, bytes));
}
