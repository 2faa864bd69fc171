import { spawnSync } from "node:child_process";
import { existsSync, globSync } from "node:fs";
import { resolve } from "node:path";
import process from "node:process";
import { InputError } from "../../emu/errors.ts";
import { type Command, dispatch } from "../../site/cli/dispatch.ts";
import { readOptions } from "../../site/cli/options.ts";
import { ownPath } from "../../site/root.ts";
import { CHECKS, KNOWN_DIFFERENCES } from "./checks.ts";

const SUMMARY_ROWS = 3;
const FAILURE_ROWS = 30;

const help = `Run the checks that need third-party files
Usage: deno task third-party DIR [options]

  --only PREFIX  Only the checks whose names start so, such as chip8/
  --complete     Fail if a check is skipped for want of its files

DIR holds local copies, which the checks look for at:
${
  [...new Set(Object.values(CHECKS).flat())].filter((arg) => /^@\w/.test(arg)).map((arg) =>
    `  ${arg.slice(1)}`
  ).join("\n")
}`;

function expand(dir: string, arg: string): string[] {
  if (!arg.startsWith("@")) return [arg];
  const paths = arg.includes("*") ? globSync(arg.slice(1), { cwd: dir }).sort() : [arg.slice(1)];
  return paths.map((path) => resolve(dir, path)).filter((path) => existsSync(path));
}

function main(args: string[]): Promise<number> {
  const { positionals: [dir], values } = readOptions(args, ["DIR"], {
    only: { type: "string", default: "" },
    complete: { type: "boolean" },
  });
  const wanted = Object.entries(CHECKS).filter(([name]) => name.startsWith(values.only));
  if (wanted.length === 0) {
    throw new InputError(`--only: the checks are ${Object.keys(CHECKS).join(", ")}`);
  }
  const tally = { passed: 0, failed: 0, skipped: 0 };
  for (const [name, command] of wanted) {
    const missing = command.find((arg) => expand(dir, arg).length === 0);
    if (missing) {
      tally.skipped++;
      console.log(`skipped ${name}: no ${missing.slice(1)}`);
      continue;
    }
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      command.flatMap((arg) => expand(dir, arg)),
      {
        cwd: ownPath(),
        encoding: "utf8",
        env: { ...process.env, NO_COLOR: "1" },
        maxBuffer: 2 ** 28,
      },
    );
    const [, agreeing = 0, all = 0] = stdout.match(/^(\d+) of (\d+) agree$/m) ?? [];
    const passed = status === 0 && Number(all) - Number(agreeing) <= (KNOWN_DIFFERENCES[name] ?? 0);
    const verdict = passed ? "passed" : "failed";
    const rows = (passed ? stdout : stdout + stderr).split("\n").filter(Boolean);
    tally[verdict]++;
    console.log(
      [`${verdict} ${name}`, ...rows.slice(passed ? -SUMMARY_ROWS : -FAILURE_ROWS)].join(
        "\n    ",
      ),
    );
  }
  console.log(`${tally.passed} passed, ${tally.failed} failed, ${tally.skipped} skipped`);
  const isValid = tally.passed > 0 && tally.failed === 0 && !(values.complete && tally.skipped > 0);
  return Promise.resolve(isValid ? 0 : 1);
}

const load = (): Promise<Command> => Promise.resolve({ help, main });
process.exitCode = await dispatch(["third-party", ...process.argv.slice(2)], ["third-party"], load);
