/**
 * The microseconds that ROM 3.0 spends on each keyword and sign, whatever its operands are.
 * Time that depends on the values is charged where the work is done.
 */
// deno-fmt-ignore
const MICROSECONDS: Record<string, number> = {
};

export const STATEMENT_US = 250;
export const EXPRESSION_US = 130;

export function costOf(token: string): number {
  return MICROSECONDS[token] ?? 30;
}
