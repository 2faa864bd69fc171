export const UNEXPECTED_NEXT = 1;
export const SYNTAX_ERROR = 2;
export const UNEXPECTED_RETURN = 3;
export const DATA_EXHAUSTED = 4;
export const IMPROPER_ARGUMENT = 5;
export const OVERFLOW = 6;
export const MEMORY_FULL = 7;
export const LINE_DOES_NOT_EXIST = 8;
export const SUBSCRIPT_OUT_OF_RANGE = 9;
export const ARRAY_ALREADY_DIMENSIONED = 10;
export const DIVISION_BY_ZERO = 11;
export const INVALID_DIRECT_COMMAND = 12;
export const TYPE_MISMATCH = 13;
export const STRING_SPACE_FULL = 14;
export const STRING_TOO_LONG = 15;
export const STRING_TOO_COMPLEX = 16;
export const CANNOT_CONTINUE = 17;
export const UNKNOWN_USER_FUNCTION = 18;
export const RESUME_MISSING = 19;
export const UNEXPECTED_RESUME = 20;
export const DIRECT_COMMAND_FOUND = 21;
export const OPERAND_MISSING = 22;
export const LINE_TOO_LONG = 23;
export const EOF_MET = 24;
export const FILE_TYPE_ERROR = 25;
export const NEXT_MISSING = 26;
export const FILE_ALREADY_OPEN = 27;
export const UNKNOWN_COMMAND = 28;
export const WEND_MISSING = 29;
export const UNEXPECTED_WEND = 30;
export const FILE_NOT_OPEN = 31;
export const BROKEN_IN = 32;

const MESSAGES = [
  "Unknown error",
  "Unexpected NEXT",
  "Syntax error",
  "Unexpected RETURN",
  "DATA exhausted",
  "Improper argument",
  "Overflow",
  "Memory full",
  "Line does not exist",
  "Subscript out of range",
  "Array already dimensioned",
  "Division by zero",
  "Invalid direct command",
  "Type mismatch",
  "String space full",
  "String too long",
  "String expression too complex",
  "Cannot CONTinue",
  "Unknown user function",
  "RESUME missing",
  "Unexpected RESUME",
  "Direct command found",
  "Operand missing",
  "Line too long",
  "EOF met",
  "File type error",
  "NEXT missing",
  "File already open",
  "Unknown command",
  "WEND missing",
  "Unexpected WEND",
  "File not open",
  "Broken in",
];

export function errorMessage(code: number): string {
  return MESSAGES[code] ?? MESSAGES[0];
}

/** Not an `Error`: programs trap these in loops, and a stack trace would cost more than the loop. */
export class BasicError {
  constructor(readonly code: number) {}
}

export function fail(code: number): never {
  throw new BasicError(code);
}
