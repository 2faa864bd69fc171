/** The syntax of the disc commands. A `Dos` does their work, so a page with no disc can omit it. */

import { print, selectStream } from "../../firmware/printing.ts";
import { Code, fail, needsRom, toAddress, toWord } from "../../firmware/reports.ts";
import { clearScreen } from "../../firmware/windows.ts";
import type { Dos, FileRequest } from "../dos.ts";
import type { Basic } from "../interpreter.ts";
import type { StatementParser, StatementParsers } from "../line.ts";
import type { Parser } from "../parser.ts";
import type { Evaluate } from "../references.ts";
import { parseListStream } from "./text.ts";

function dosOf({ dos }: Basic): Dos {
  return dos ?? fail(Code.MissingDisk);
}

/** What follows a file's name. CODE needs at least `leastNumbers`. */
function parseRequest(parser: Parser, leastNumbers = 0): Evaluate<FileRequest> {
  if (parser.accept("SCREEN$")) return () => ({ contents: "screen", numbers: [] });
  if (parser.accept("DATA")) {
    const variable = parser.wholeVariable();
    if (variable.kind === "number") fail(Code.NotUnderstood);
    return () => ({ contents: variable, numbers: [] });
  }
  if (parser.accept("CODE")) {
    const numbers = parser.atEnd() ? [] : parser.list(() => parser.number());
    if (numbers.length < leastNumbers || numbers.length > 3) fail(Code.NotUnderstood);
    return (basic) => ({ contents: "code", numbers: numbers.map((get) => toAddress(get(basic))) });
  }
  const line = parser.numberAfter("LINE");
  return (basic) => ({ contents: "program", numbers: line ? [toWord(line(basic))] : [] });
}

function reading(action: "load" | "merge" | "verify"): StatementParser {
  return (parser) => {
    const name = parser.expression();
    const request = parseRequest(parser);
    parser.emit((basic) => dosOf(basic)[action](name.get(basic), request(basic)));
  };
}

/** `"old" TO "new"`. */
function fromTo(action: "rename" | "copy"): StatementParser {
  return (parser) => {
    parser.accept("OVER");
    const from = parser.string();
    parser.expect("TO");
    const to = parser.string();
    parser.emit((basic) => dosOf(basic)[action](from(basic), to(basic)));
  };
}

/** `AT drive,track,sector,address` and perhaps a count, after READ or WRITE. */
export function parseSectorTransfer(parser: Parser, writes: boolean): void {
  parser.expect("AT");
  const operands = parser.numbers(4);
  const count = parser.numberAfter(",") ?? (() => 1);
  parser.emit((basic) => dosOf(basic).transferSectors(writes, [...operands(basic), count(basic)]));
}

function marking(keyword: "PROTECT" | "HIDE"): StatementParser {
  return (parser) => {
    const isSet = !parser.accept("OFF");
    const pattern = parser.string();
    parser.emit((basic) => dosOf(basic).mark(pattern(basic), keyword, isSet));
  };
}

function lacking(keyword: string): StatementParser {
  return (parser) => {
    while (!parser.atEnd()) parser.accept("TO") || parser.accept("OFF") || parser.expression();
    parser.emit(() => needsRom(`${keyword}, and a DOS`));
  };
}

export const FILES: StatementParsers = {
  LOAD: reading("load"),
  MERGE: reading("merge"),
  VERIFY: reading("verify"),
  SAVE(parser) {
    const replaces = parser.accept("OVER");
    const name = parser.string();
    const request = parseRequest(parser, 2);
    parser.emit((basic) => dosOf(basic).save(name(basic), request(basic), replaces));
  },
  ERASE(parser) {
    parser.accept("OVER");
    const name = parser.string();
    parser.emit((basic) => dosOf(basic).erase(name(basic)));
  },
  WRITE: (parser) => parseSectorTransfer(parser, true),
  RENAME: fromTo("rename"),
  COPY: fromTo("copy"),
  DIR(parser) {
    parser.emit((basic) => {
      clearScreen(basic);
      selectStream(basic, 2);
    });
    parseListStream(parser);
    let pattern: Evaluate<string> = () => "*";
    while (!parser.atEnd()) {
      const operand = parser.accept("!") || parser.accept(";") ? undefined : parser.expression();
      if (operand?.isString) pattern = operand.get;
    }
    parser.emit((basic) => print(basic, dosOf(basic).directory(pattern(basic))));
  },
  /** BOOT 1 asks for the DOS alone, which is here already. */
  BOOT(parser) {
    const dosOnly = parser.optionalNumber();
    parser.emit((basic) => dosOnly(basic) || dosOf(basic).boot());
  },
  DEVICE(parser) {
    const letter = parser.name(/./y);
    parser.optionalNumber();
    parser.emit(({ dos }) => dos?.tape.select(letter));
  },
  PROTECT: marking("PROTECT"),
  HIDE: marking("HIDE"),
  FORMAT: lacking("FORMAT"),
  MOVE: lacking("MOVE"),
};
