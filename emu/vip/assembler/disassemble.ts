/** Turns a program into source that assembles to the same bytes. */

import { hex } from "../../bytes.ts";
import { PROGRAM_START } from "../layout.ts";
import { trace } from "../trace.ts";
import { FIELDS, type Form, formOf, spell } from "./mnemonics.ts";

const INDENT = 8;
const BYTES_PER_ROW = 8;

export function disassemble(program: Uint8Array): string {
  const end = PROGRAM_START + program.length;
  const code = new Map<number, { form: Form; opcode: number }>();
  for (const [address, opcode] of [...trace(program).instructions].sort(([a], [b]) => a - b)) {
    const form = formOf(opcode);
    if (form && address + 2 <= end && !code.has(address - 1)) code.set(address, { form, opcode });
  }
  // An address inside an instruction has no row to stand on, so it stays a number.
  const labels = new Set(
    [...code.values()].filter(({ form }) => form.operands.includes("address"))
      .map(({ opcode }) => opcode & FIELDS.address.mask)
      .filter((target) => target >= PROGRAM_START && target < end && !code.has(target - 1)),
  );

  const spellOperand = (operand: string, opcode: number): string => {
    const field = FIELDS[operand];
    if (!field) return operand;
    const value = opcode >> field.shift & field.mask;
    if (operand[0] === "V") return `V${hex(value, 1)}`;
    if (operand !== "address") return String(value);
    return (labels.has(value) ? "L" : "0x") + hex(value, 3);
  };

  let source = "";
  for (let address = PROGRAM_START; address < end;) {
    source += (labels.has(address) ? `L${hex(address, 3)}:` : "").padEnd(INDENT);
    const instruction = code.get(address);
    if (instruction) {
      const { form, opcode } = instruction;
      source += spell(form.mnemonic, form.operands.map((name) => spellOperand(name, opcode)));
      address += 2;
    } else {
      const bytes: string[] = [];
      do bytes.push(`0x${hex(program[address++ - PROGRAM_START], 2)}`); while (
        address < end && bytes.length < BYTES_PER_ROW && !code.has(address) && !labels.has(address)
      );
      source += spell("DB", bytes);
    }
    source += "\n";
  }
  return source;
}
