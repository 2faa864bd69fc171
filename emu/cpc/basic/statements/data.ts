/** Assignment, arrays, definitions, DATA, and the machine's memory and ports. */

import { setWord, wordAt } from "../../../bytes.ts";
import { CHARACTERS } from "../../firmware/symbols.ts";
import { type Basic, DIRECT, type Statement } from "../basic.ts";
import * as Cost from "../costs.ts";
import * as Fault from "../errors.ts";
import { fail } from "../errors.ts";
import { nameAt } from "../lister.ts";
import { poke, publishSystemVariables } from "../system_variables.ts";
import * as Token from "../tokens.ts";
import { INTEGER, REAL, STRING } from "../workspace.ts";
import { readItem } from "./input.ts";

const MAX_CALL_PARAMETERS = 32;
/** Where CALL keeps the descriptors of strings that are not variables. */
const CALL_DESCRIPTORS = 0xb07e;
/** How often WAIT looks at its port. */
const POLL_US = 200;

export function assign({ reader }: Basic): void {
  const address = reader.variable();
  const { type } = reader;
  reader.store(address, type, reader.expect(Token.EQUALS).value());
}

function defineType(type: number): Statement {
  return ({ reader, variables }) => {
    const letter = (): number => {
      const index = (reader.next() | 0x20) - 0x61;
      return index >= 0 && index < 26 ? index : fail(Fault.SYNTAX_ERROR);
    };
    do {
      const first = letter();
      const last = reader.accept("-".charCodeAt(0)) ? letter() : first;
      if (last < first) fail(Fault.SYNTAX_ERROR);
      variables.setDefaultType(first, last, type);
    } while (reader.hasMore());
  };
}

/** Moves the DATA pointer on, if need be, until it is just before an item. */
function findData(basic: Basic): void {
  const { reader, program, ram } = basic;
  if (ram[basic.dataAt] === Token.COMMA) return;
  const { at } = reader;
  reader.at = basic.dataAt;
  do {
    reader.skipStatement();
    if (reader.token === Token.COLON) reader.next();
    else {
      if (!program.isLine(reader.at + 1)) fail(Fault.DATA_EXHAUSTED);
      basic.dataLine = reader.at + 1;
      reader.moveTo(basic.dataLine + Token.LINE_HEADER_BYTES);
    }
  } while (reader.token !== Token.DATA);
  basic.dataAt = reader.at;
  reader.at = at;
}

/** Gets ready for machine code. Strings are passed as the addresses of their descriptors. */
function readCallParameters(basic: Basic): number[] {
  const { reader, workspace, ram } = basic;
  const parameters: number[] = [];
  const strings: [descriptor: number, text: string][] = [];
  while (parameters.length < MAX_CALL_PARAMETERS && reader.hasMore()) {
    const { at } = reader;
    const value = reader.value();
    const isVariable = Token.isVariable(ram[at]) && Token.afterToken(ram, at) === reader.at;
    if (typeof value === "number") parameters.push(reader.toInteger(value, 0xffff) & 0xffff);
    else if (isVariable) {
      reader.at = at;
      parameters.push(reader.variable());
      workspace.detachString(parameters.at(-1)!);
    } else {
      parameters.push(CALL_DESCRIPTORS + STRING * strings.length);
      strings.push([parameters.at(-1)!, value]);
    }
  }
  reader.expectEnd();
  for (const [descriptor, text] of strings) workspace.writeString(descriptor, text);
  publishSystemVariables(basic);
  return parameters;
}

export function barCommand(basic: Basic): void {
  const { reader, system, ram } = basic;
  const name = reader.at + 2;
  reader.skip();
  const routine = system.kernel.findCommand(name);
  const parameters = readCallParameters(basic);
  if (routine) return basic.code.call(routine, parameters);
  const command = nameAt(ram, name);
  if (basic.drive?.command(command, parameters)) return;
  if (command === "BASIC") return basic.code.call(0, []);
  // With no drive, these have nothing to act on.
  if (!/^(A|B|CPM|DIR|(DISC|TAPE)(\.IN|\.OUT)?|DRIVE|ERA|REN|USER)$/.test(command)) {
    fail(Fault.UNKNOWN_COMMAND);
  }
}

export const DATA_STATEMENTS: Record<string, Statement> = {
  LET: assign,
  MID$({ reader, workspace, ram }) {
    const descriptor = reader.expect(Token.OPEN).variable();
    if (reader.type !== STRING) fail(Fault.TYPE_MISMATCH);
    workspace.detachString(descriptor);
    const start = reader.comma().integer(1, 0xff) - 1;
    const length = reader.hasMore() ? reader.byte() : 0xff;
    const text = reader.expect(Token.CLOSE).expect(Token.EQUALS).string();
    const room = Math.max(0, Math.min(length, ram[descriptor] - start));
    workspace.writeText(wordAt(ram, descriptor + 1) + start, text.slice(0, room));
  },
  DIM({ reader }) {
    do reader.dimension(); while (reader.hasMore());
  },
  ERASE({ reader, variables, program }) {
    program.forgetVariables();
    do variables.eraseArray(reader.name()); while (reader.hasMore());
  },
  DEF({ reader, variables, ram, line }) {
    reader.expect(Token.FN);
    if (line === DIRECT) fail(Fault.INVALID_DIRECT_COMMAND);
    const entry = variables.find(reader.name(), true, true);
    setWord(ram, entry, reader.at);
    reader.skipStatement();
  },
  DEFINT: defineType(INTEGER),
  DEFREAL: defineType(REAL),
  DEFSTR: defineType(STRING),
  DEG(basic) {
    basic.inDegrees = true;
  },
  RAD(basic) {
    basic.inDegrees = false;
  },

  DATA: ({ reader }) => reader.skipStatement(),
  READ(basic) {
    const { reader, ram } = basic;
    do {
      findData(basic);
      const address = reader.variable();
      const { type } = reader;
      const item = readItem(basic, basic.dataAt + 1, type) ?? fail(Fault.TYPE_MISMATCH);
      reader.store(address, type, item.value, item.start);
      if (ram[item.end] > Token.COLON && ram[item.end] !== Token.COMMA) {
        basic.line = basic.dataLine;
        fail(Fault.SYNTAX_ERROR);
      }
      basic.dataAt = item.end;
      basic.clock.charge(Cost.READ_ITEM);
    } while (reader.hasMore());
  },
  RESTORE(basic) {
    const { reader, program } = basic;
    basic.dataAt = (reader.atEnd ? Token.PROGRAM_START : program.find(reader.lineNumber())) - 1;
  },

  MEMORY({ reader, workspace, system: { symbols }, fileBuffer }) {
    const himem = reader.address();
    const coversSymbols = symbols.first < CHARACTERS && himem >= symbols.table &&
      symbols.table > workspace.himem;
    if (himem > workspace.top || coversSymbols) fail(Fault.MEMORY_FULL);
    workspace.setHimem(himem);
    // File buffers that are left above HIMEM stay there, which programs do on purpose.
    fileBuffer.himem = fileBuffer.address - 1;
    if (himem >= fileBuffer.address) fileBuffer.address = 0;
  },
  POKE: (basic) => poke(basic, basic.reader.address(), basic.reader.comma().byte()),
  OUT({ reader, system }) {
    system.board.out(reader.address(), reader.comma().byte());
    // The genuine firmware pages its ROMs so often that a change of mode or ROMs never lasts.
    system.screen.setModeAndRoms(0, 0);
  },
  WAIT(basic) {
    const { reader, system, clock } = basic;
    const port = reader.address();
    const mask = reader.comma().byte();
    const inversion = reader.hasMore() ? reader.byte() : 0;
    if ((system.board.in(port) ^ inversion) & mask) return;
    clock.setAside();
    clock.charge(POLL_US);
    basic.resumeAt(basic);
  },
  CALL: (basic) => basic.code.call(basic.reader.address(), readCallParameters(basic)),
};
