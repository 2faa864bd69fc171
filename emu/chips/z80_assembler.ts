/**
 * A small assembler for the Z80's documented instructions, less those on IX and IY.
 *
 * A line is `label instruction ; comment`, with the label in the first column. Operands are sums
 * and differences of decimal numbers, `0x` numbers, labels and `$`. The directives are `org`, `equ`,
 * `db` (numbers, or one string), `dw` and `ds`.
 */

import { SourceError } from "../errors.ts";

const REGISTERS = ["b", "c", "d", "e", "h", "l", "(hl)", "a"];
const CONDITIONS = ["nz", "z", "nc", "c", "po", "pe", "p", "m"];
const PAIRS = ["bc", "de", "hl", "sp"];
const ARITHMETIC = ["add a,", "adc a,", "sub ", "sbc a,", "and ", "xor ", "or ", "cp "];
const SHIFTS = ["rlc", "rrc", "rl", "rr", "sla", "sra", "sll", "srl"];
const CB = 0xcb00;
const ED = 0xed00;

/** In a form, B stands for a byte, W for a word and R for a relative jump. */
// deno-fmt-ignore
const FORMS = new Map<string, number>(Object.entries({
  "nop": 0x00, "ld (bc),a": 0x02, "rlca": 0x07, "ex af,af'": 0x08, "ld a,(bc)": 0x0a, "rrca": 0x0f,
  "djnz R": 0x10, "ld (de),a": 0x12, "rla": 0x17, "jr R": 0x18, "ld a,(de)": 0x1a, "rra": 0x1f,
  "daa": 0x27, "cpl": 0x2f, "ld (W),a": 0x32, "scf": 0x37, "ld a,(W)": 0x3a, "ccf": 0x3f,
  "halt": 0x76, "jp W": 0xc3, "ret": 0xc9, "call W": 0xcd, "out (B),a": 0xd3, "exx": 0xd9,
  "in a,(B)": 0xdb, "ex (sp),hl": 0xe3, "jp (hl)": 0xe9, "ex de,hl": 0xeb, "di": 0xf3,
  "ld sp,hl": 0xf9, "ei": 0xfb, "neg": ED + 0x44, "retn": ED + 0x45, "im 0": ED + 0x46,
  "ld i,a": ED + 0x47, "reti": ED + 0x4d, "ld r,a": ED + 0x4f, "im 1": ED + 0x56,
  "ld a,i": ED + 0x57, "im 2": ED + 0x5e, "ld a,r": ED + 0x5f, "rrd": ED + 0x67, "rld": ED + 0x6f,
}));

REGISTERS.forEach((register, y) => {
  REGISTERS.forEach((other, z) => {
    if (y !== 6 || z !== 6) FORMS.set(`ld ${register},${other}`, 0x40 | y << 3 | z);
    FORMS.set(ARITHMETIC[y] + other, 0x80 | y << 3 | z).set(
      `${SHIFTS[y]} ${other}`,
      CB | y << 3 | z,
    );
    ["bit", "res", "set"].forEach((name, x) => {
      FORMS.set(`${name} ${y},${other}`, CB | x + 1 << 6 | y << 3 | z);
    });
  });
  const row = (opcode: number, form: string): unknown => FORMS.set(form, opcode | y << 3);
  row(0x04, `inc ${register}`);
  row(0x05, `dec ${register}`);
  row(0x06, `ld ${register},B`);
  if (y < 4) row(0x20, `jr ${CONDITIONS[y]},R`);
  row(0xc0, `ret ${CONDITIONS[y]}`);
  row(0xc2, `jp ${CONDITIONS[y]},W`);
  row(0xc4, `call ${CONDITIONS[y]},W`);
  row(0xc6, `${ARITHMETIC[y]}B`);
  row(0xc7, `rst ${8 * y}`);
  if (y !== 6) row(ED | 0x40, `in ${register},(c)`);
  if (y !== 6) row(ED | 0x41, `out (c),${register}`);
});

PAIRS.forEach((pair, p) => {
  const row = (opcode: number, form: string): unknown => FORMS.set(form, opcode | p << 4);
  row(0x01, `ld ${pair},W`);
  row(0x03, `inc ${pair}`);
  row(0x09, `add hl,${pair}`);
  row(0x0b, `dec ${pair}`);
  row(0xc1, `pop ${pair === "sp" ? "af" : pair}`);
  row(0xc5, `push ${pair === "sp" ? "af" : pair}`);
  row(ED | 0x42, `sbc hl,${pair}`);
  row(ED | 0x4a, `adc hl,${pair}`);
  row(pair === "hl" ? 0x02 : ED | 0x43, `ld (W),${pair}`);
  row(pair === "hl" ? 0x0a : ED | 0x4b, `ld ${pair},(W)`);
});

"ldi cpi ini outi ldd cpd ind outd ldir cpir inir otir lddr cpdr indr otdr".split(" ")
  .forEach((name, at) => FORMS.set(name, ED | 0xa0 | at >> 2 << 3 | at & 3));

type Evaluate = (expression: string) => number;

export function assemble(source: string): Uint8Array {
  const labels = new Map<string, number>();
  assemblePass(source, labels, false);
  return Uint8Array.from(assemblePass(source, labels, true));
}

function assemblePass(source: string, labels: Map<string, number>, final: boolean): number[] {
  const bytes: number[] = [];
  let origin = 0;
  source.split("\n").forEach((line, index) => {
    const here = origin + bytes.length;
    const fail = (reason: string): number => {
      if (final) throw new SourceError(index + 1, reason);
      return 0;
    };
    const evaluate: Evaluate = (expression) =>
      (expression.match(/[+-]?[^+-]+/g) ?? []).reduce((sum, term) => {
        const name = term.replace(/^[+-]/, "");
        const value = name === "$" ? here : labels.get(name) ?? Number(name);
        if (Number.isNaN(value)) return fail(`"${name}" is not defined`);
        return term[0] === "-" ? sum - value : sum + value;
      }, 0);

    const [, label, mnemonic, operands] = line.match(/^(\w*):?\s*(\w*)\s*([^;]*?)\s*(;|$)/)!;
    if (label) labels.set(label, mnemonic === "equ" ? evaluate(operands) : here);
    if (mnemonic === "org") origin = evaluate(operands) - bytes.length;
    else if ((mnemonic || operands) && mnemonic !== "equ") {
      bytes.push(
        ...encodeData(mnemonic, operands, evaluate, fail) ??
          encodeInstruction(mnemonic, operands, evaluate, fail),
      );
    }
  });
  return bytes;
}

type Fail = (reason: string) => number;

function fit(value: number, kind: string, fail: Fail): number[] {
  const [min, max] = kind === "W" ? [-0x8000, 0xffff] : [-0x80, kind === "R" ? 0x7f : 0xff];
  if (value < min || value > max) fail(`${value} is out of range`);
  return kind === "W" ? [value & 0xff, value >> 8 & 0xff] : [value & 0xff];
}

function encodeData(
  directive: string,
  operands: string,
  evaluate: Evaluate,
  fail: Fail,
): number[] | undefined {
  if (directive === "ds") {
    const count = evaluate(operands);
    return Array(count < 0 ? fail("the code has overrun this space") : count).fill(0);
  }
  if (directive !== "db" && directive !== "dw") return undefined;
  if (operands[0] === '"') return [...operands.slice(1, -1)].map((letter) => letter.charCodeAt(0));
  return operands.split(",")
    .flatMap((item) => fit(evaluate(item), directive === "dw" ? "W" : "B", fail));
}

function encodeInstruction(
  mnemonic: string,
  operands: string,
  evaluate: Evaluate,
  fail: Fail,
): number[] {
  const opcodeOf = (parts: string[]): number[] | undefined => {
    const opcode = FORMS.get(`${mnemonic} ${parts.join(",")}`.trim());
    if (opcode === undefined) return undefined;
    return opcode > 0xff ? [opcode >> 8, opcode & 0xff] : [opcode];
  };
  const parts = operands.split(",");
  const plain = opcodeOf(parts);
  if (plain) return plain;
  for (const [at, part] of parts.entries()) {
    const expression = part.replace(/^\((.*)\)$/, "$1");
    for (const kind of "BWR") {
      const opcode = opcodeOf(parts.with(at, part.replace(expression, kind)));
      if (!opcode) continue;
      return [
        ...opcode,
        ...fit(evaluate(expression) - (kind === "R" ? evaluate("$+2") : 0), kind, fail),
      ];
    }
  }
  return [fail(`"${mnemonic} ${operands}" is not an instruction`)];
}
