import { parseArgs, type ParseArgsConfig } from "node:util";
import { InputError } from "../../emu/errors.ts";

type Options = NonNullable<ParseArgsConfig["options"]>;
type Parsed<Given extends Options> = ReturnType<
  typeof parseArgs<{ options: Given; allowPositionals: true }>
>;

/**
 * Parses a command's arguments. `operands` names the required positional ones, and `NAME...` may
 * repeat.
 */
export function readOptions<const Given extends Options>(
  args: string[],
  operands: string[],
  options: Given,
): Parsed<Given> {
  let parsed: Parsed<Given>;
  try {
    parsed = parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new InputError(`${(error as Error).message.split(/\.\s/)[0]}; see --help`);
  }
  const missing = operands[parsed.positionals.length];
  const extra = operands.at(-1)?.endsWith("...") ? undefined : parsed.positionals[operands.length];
  if (missing) throw new InputError(`${missing.replace("...", "")} is missing; see --help`);
  if (extra !== undefined) throw new InputError(`unexpected argument "${extra}"; see --help`);
  return parsed;
}

export function wholeNumber(option: string, text: string, max: number, min = 0): number {
  if (!/^\d+$/.test(text) || Number(text) > max || Number(text) < min) {
    throw new InputError(`--${option} takes a whole number from ${min} to ${max}, not "${text}"`);
  }
  return Number(text);
}

export function oneOf<Choice extends string>(
  option: string,
  text: string | undefined,
  choices: readonly Choice[],
): Choice | undefined {
  if (text === undefined || choices.includes(text as Choice)) return text as Choice | undefined;
  throw new InputError(`--${option} takes ${choices.join(", ")}, not "${text}"`);
}
