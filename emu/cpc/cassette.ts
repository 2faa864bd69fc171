import { headerIn } from "../media/tape/cpc_records.ts";
import { Deck, type Tapes } from "../media/tape/deck.ts";
import type { Board } from "./board.ts";

const CLOCK_HZ = 1_000_000;
/** The tape's signal is this bit of PPI port B. */
const DATA_IN = 0x80;
/** The motor and the signal to the tape are these bits of PPI port C. */
export const MOTOR = 0x10;
const DATA_OUT = 0x20;
export const PPI_PORT_C = 0xf600;
export const PPI_CONTROL = 0xf700;
/** These values, written to the control port, clear and set the motor's bit alone. */
export const MOTOR_OFF = 0x08;
export const MOTOR_ON = 0x09;
/** This is longer than the firmware waits for the motor to reach its speed. */
const PATIENCE_FRAMES = 150;
/**
 * Games poll the same port for flyback, but stop when it comes. A loader goes on through it, with
 * interrupts off so that it can time the pulses.
 */
const LOADER_READS_IN_FLYBACK = 8;

/** Connects a deck to the PPI, which runs its motor. */
export function fitCassette(board: Board, tapes: Tapes, afterFrame?: () => void): Deck {
  const deck = new Deck(tapes, { clockHz: CLOCK_HZ, loadTimeoutFrames: PATIENCE_FRAMES, headerIn });
  Object.assign(board.parts, { deck, recorder: deck.recorder });
  const { cpu } = board;
  let reads = 0;
  /** Sound and the keys are both reached by writing to the PPI. */
  let hasWritten = false;
  board.cassette = {
    deck,
    input(inFlyback) {
      if (deck.isBlank) return 0;
      if (inFlyback && !cpu.iff1) reads++;
      // Loaders that time whole cycles, as Gremlin's do, need images to be played this way up.
      return deck.isHighAt(board.nowUs) ? 0 : DATA_IN;
    },
    output(portC, changed) {
      hasWritten = true;
      if (portC & MOTOR && changed & DATA_OUT) deck.noteOutputEdge(board.nowUs);
      deck.setRunning((portC & MOTOR) !== 0, board.nowUs);
    },
    beginFrame() {
      reads = 0;
      hasWritten = false;
    },
    endFrame(us) {
      deck.endFrame(us, reads >= LOADER_READS_IN_FLYBACK, cpu.interruptRequested && !hasWritten);
      if (!deck.isBlank) afterFrame?.();
    },
  };
  return deck;
}
