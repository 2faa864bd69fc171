import { DEVICES } from "./devices.ts";
import { DISC } from "./disc.ts";
import { ERRORS } from "./errors.ts";
import { LANGUAGE } from "./language.ts";

export const EXAMPLES = [...LANGUAGE, ...ERRORS, ...DEVICES, ...DISC];
