/** Whether an opcode with this high byte is in one of the groups that test and skip: 3, 4, 5, 9, E. */
export function isSkip(high: number): boolean {
  return (0b0100_0010_0011_1000 >> (high >> 4) & 1) === 1;
}
