/** Follows a TZX image's loops, jumps and calls. */

import { toSigned16, wordAt } from "../../bytes.ts";
import { InputError } from "../../errors.ts";
import { type Block, Id } from "./tzx_blocks.ts";

const MAX_STEPS = 500_000;

/** The blocks as they are played. Neither loops nor calls nest. */
export function inPlayingOrder(blocks: Block[]): Block[] {
  const played: Block[] = [];
  let loop = { start: 0, passesLeft: 0 };
  /**
   * The blocks that the next returns go to: the rest of a list of calls, then the block after it.
   */
  let returns: Iterator<number, undefined> = [].values();
  for (let index = 0, steps = 0; index !== blocks.length; steps++) {
    if (steps === MAX_STEPS) throw new InputError("the tape loops without end");
    if (!blocks[index]) throw new InputError("the tape jumps to a block that it does not have");
    const { id, fields } = blocks[index];
    let next = index + 1;
    if (id === Id.Jump) next = index + toSigned16(wordAt(fields, 0));
    else if (id === Id.LoopStart) loop = { start: next, passesLeft: wordAt(fields, 0) };
    else if (id === Id.LoopEnd) next = --loop.passesLeft > 0 ? loop.start : next;
    else if (id === Id.Calls || id === Id.Return) {
      if (id === Id.Calls) returns = targetsOf(blocks[index], index);
      next = returns.next().value ?? next;
    } else played.push(blocks[index]);
    index = next;
  }
  return played;
}

function* targetsOf({ body }: Block, index: number): Generator<number, undefined> {
  for (let at = 0; at < body.length; at += 2) yield index + toSigned16(wordAt(body, at));
  yield index + 1;
}
