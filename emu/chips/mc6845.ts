import { bytes, fields, flag, type Part, type StateOf, whole } from "../state.ts";

export const HORIZONTAL_TOTAL = 0;
export const HORIZONTAL_DISPLAYED = 1;
const HSYNC_POSITION = 2;
export const SYNC_WIDTH = 3;
const VERTICAL_TOTAL = 4;
const VERTICAL_ADJUST = 5;
export const VERTICAL_DISPLAYED = 6;
export const VSYNC_POSITION = 7;
const MAX_RASTER = 9;
const START_ADDRESS_HIGH = 12;
const START_ADDRESS_LOW = 13;
const CURSOR_HIGH = 14;

// deno-fmt-ignore
const REGISTER_MASKS = [
  0xff, 0xff, 0xff, 0x0f, 0x7f, 0x1f, 0x7f, 0x7f, 0x03, 0x1f, 0x7f, 0x1f, 0x3f, 0xff, 0x3f, 0xff,
];
const VSYNC_LINES = 16;
const STATUS_VERTICAL_BLANK = 0x20;

const STATE = fields({
  registers: bytes(16),
  selected: whole,
  column: whole,
  row: whole,
  raster: whole,
  adjustLine: whole,
  hsyncLeft: whole,
  vsyncLeft: whole,
  lineAddress: whole,
  rowAddress: whole,
  inColumns: flag,
  inRows: flag,
});
export type CrtcState = StateOf<typeof STATE>;

/**
 * The 6845 CRT controller as UMC made it (UM6845R, "type 1" to CPC programmers), without cursor,
 * light pen or interlace. It advances by spans, which are runs of characters over which no output
 * changes. Its counters are compared for equality, so one that has passed its limit runs on and
 * wraps.
 */
export class Mc6845 implements Part<CrtcState> {
  readonly schema = STATE;
  readonly registers = new Uint8Array(16);
  selected = 0;
  column = 0;
  /** The line within the character row: outputs RA0-RA4. */
  raster = 0;
  /** Characters of HSYNC still to come. */
  hsyncLeft = 0;
  /** Lines of VSYNC still to come. */
  vsyncLeft = 0;
  /** Called as VSYNC rises. */
  readonly #onVsync: () => void;
  #row = 0;
  /** Counts the extra lines that end a frame, from 1 to 32 and round again. Otherwise it is 0. */
  #adjustLine = 0;
  #lineAddress = 0;
  #rowAddress = 0;
  #inColumns = false;
  #inRows = false;

  constructor(onVsync: () => void) {
    this.#onVsync = onVsync;
  }

  /** Outputs MA0-MA13. */
  get address(): number {
    return this.#lineAddress + this.column & 0x3fff;
  }

  get startAddress(): number {
    return this.registers[START_ADDRESS_HIGH] << 8 | this.registers[START_ADDRESS_LOW];
  }

  /** Whether this line shows characters, between its borders. */
  get lineEnabled(): boolean {
    return this.#inRows && this.registers[VERTICAL_DISPLAYED] !== 0;
  }

  get displayEnabled(): boolean {
    return this.#inColumns && this.lineEnabled;
  }

  /** True as HSYNC ends, if border, characters, border and HSYNC will follow in that order. */
  get beforePlainLine(): boolean {
    const { registers, column } = this;
    const sync = registers[HSYNC_POSITION];
    return column === sync + registers[SYNC_WIDTH] && column <= registers[HORIZONTAL_TOTAL] &&
      registers[HORIZONTAL_DISPLAYED] <= sync && this.hsyncLeft === 0 && !this.#inColumns;
  }

  get status(): number {
    return this.#inRows ? 0 : STATUS_VERTICAL_BLANK;
  }

  read(): number {
    if (this.selected === 31) return 0xff;
    return this.selected >> 1 === CURSOR_HIGH >> 1 ? this.registers[this.selected] : 0;
  }

  write(register: number, byte: number): void {
    if (register >= REGISTER_MASKS.length) return;
    const value = byte & REGISTER_MASKS[register];
    const changed = value !== this.registers[register];
    this.registers[register] = value;
    if (!changed || value !== this.#row) return;
    if (register === VERTICAL_DISPLAYED) this.#inRows = false;
    if (register === VSYNC_POSITION) this.#beginVsync();
  }

  /** Characters from now to the next at which an output may change. */
  span(): number {
    const { registers, column } = this;
    const total = registers[HORIZONTAL_TOTAL];
    let end = column <= total ? total + 1 : 256;
    const displayed = registers[HORIZONTAL_DISPLAYED];
    if (displayed > column && displayed < end) end = displayed;
    const sync = registers[HSYNC_POSITION];
    if (sync > column && sync < end) end = sync;
    return this.hsyncLeft > 0 ? Math.min(end - column, this.hsyncLeft) : end - column;
  }

  /**
   * Characters until HSYNC ends, and at least 1. On an irregular line the answer may be too low,
   * but never too high.
   */
  untilHsyncEnds(): number {
    if (this.hsyncLeft > 0) return this.hsyncLeft;
    const { registers, column } = this;
    const ahead = registers[HSYNC_POSITION] - column;
    const wrap = ahead > 0 ? 0 : Math.max(registers[HORIZONTAL_TOTAL], column) + 1;
    return ahead + wrap + registers[SYNC_WIDTH];
  }

  /** Characters during which VSYNC is sure to stay as it is. */
  untilVsyncMayChange(): number {
    const length = this.registers[HORIZONTAL_TOTAL] + 1;
    const mayRise = this.raster === this.registers[MAX_RASTER] || this.#adjustLine > 0;
    const steadyLines = this.vsyncLeft > 0 ? this.vsyncLeft - 1 : +!mayRise;
    return length - this.column + steadyLines * length;
  }

  /** Lines that can begin with no change to VSYNC and no new frame, if the registers stay. */
  get steadyLines(): number {
    const { registers, raster } = this;
    const [row, lastRow, rasters] = [
      this.#row,
      registers[VERTICAL_TOTAL],
      registers[MAX_RASTER] + 1,
    ];
    if (this.#adjustLine > 0 || raster >= rasters || row > lastRow) return 0;
    const syncRow = registers[VSYNC_POSITION];
    const endRow = syncRow > row && syncRow <= lastRow ? syncRow : lastRow + 1;
    const lines = (endRow - row) * rasters - raster - 1;
    return this.vsyncLeft > 0 ? Math.min(lines, this.vsyncLeft - 1) : lines;
  }

  /** Moves on by a whole line in one step, when `beforePlainLine`. */
  passPlainLine(): void {
    const { column } = this;
    this.#nextLine();
    this.column = this.registers[HORIZONTAL_DISPLAYED];
    this.#endDisplay();
    this.column = column;
  }

  /** Moves on by at most `span()` characters. True if HSYNC then begins. */
  advance(characters: number): boolean {
    const { registers } = this;
    if (this.hsyncLeft > 0) this.hsyncLeft -= characters;
    const column = this.column + characters;
    if (column === registers[HORIZONTAL_TOTAL] + 1) this.#nextLine();
    else this.column = column & 0xff;
    if (this.column === registers[HORIZONTAL_DISPLAYED]) this.#endDisplay();
    if (this.column !== registers[HSYNC_POSITION] || this.hsyncLeft > 0) return false;
    this.hsyncLeft = registers[SYNC_WIDTH];
    return this.hsyncLeft > 0;
  }

  #endDisplay(): void {
    this.#inColumns = false;
    if (this.raster === this.registers[MAX_RASTER]) this.#rowAddress = this.address;
  }

  #nextLine(): void {
    const { registers } = this;
    this.column = 0;
    this.#inColumns = true;
    if (this.vsyncLeft > 0) this.vsyncLeft--;

    const endsRow = this.raster === registers[MAX_RASTER];
    const adjusting = this.#adjustLine > 0 || endsRow && this.#row === registers[VERTICAL_TOTAL];
    const linesAdjusted = this.#adjustLine & 0x1f;
    if (adjusting) this.#adjustLine = linesAdjusted + 1;
    if (adjusting && linesAdjusted === registers[VERTICAL_ADJUST]) {
      this.#adjustLine = 0;
      this.#inRows = true;
      this.#beginRow(0);
    } else if (endsRow) this.#beginRow(this.#row + 1 & 0x7f);
    else this.raster = this.raster + 1 & 0x1f;

    // This type reads the start address again on every line of the first row.
    if (this.#row === 0) this.#rowAddress = this.startAddress;
    this.#lineAddress = this.#rowAddress;
  }

  #beginRow(row: number): void {
    // If a frame has only one row, the row number matches all the time, and VSYNC starts only once.
    if (row === this.registers[VSYNC_POSITION] && row !== this.#row) this.#beginVsync();
    if (row === this.registers[VERTICAL_DISPLAYED]) this.#inRows = false;
    this.#row = row;
    this.raster = 0;
  }

  #beginVsync(): void {
    if (this.vsyncLeft > 0) return;
    this.vsyncLeft = VSYNC_LINES;
    this.#onVsync();
  }

  save(): CrtcState {
    return {
      registers: this.registers.slice(),
      selected: this.selected,
      column: this.column,
      row: this.#row,
      raster: this.raster,
      adjustLine: this.#adjustLine,
      hsyncLeft: this.hsyncLeft,
      vsyncLeft: this.vsyncLeft,
      lineAddress: this.#lineAddress,
      rowAddress: this.#rowAddress,
      inColumns: this.#inColumns,
      inRows: this.#inRows,
    };
  }

  restore(state: CrtcState): void {
    this.registers.set(REGISTER_MASKS.map((mask, index) => state.registers[index] & mask));
    this.selected = state.selected & 0x1f;
    this.column = state.column & 0xff;
    this.#row = state.row & 0x7f;
    this.raster = state.raster & 0x1f;
    this.#adjustLine = state.adjustLine & 0xff;
    this.hsyncLeft = state.hsyncLeft & 0x0f;
    this.vsyncLeft = state.vsyncLeft & 0x1f;
    this.#lineAddress = state.lineAddress & 0x3fff;
    this.#rowAddress = state.rowAddress & 0x3fff;
    this.#inColumns = state.inColumns;
    this.#inRows = state.inRows;
  }
}
