// The cache between either chip and its flash: 16 KiB, in two ways of 8-byte lines. Neither
// emulator has one, and without it flash is as quick as RAM.

const CACHED = 0x10; // the top byte of an address
const LINE_BITS = 3;
const SETS = 1024;
const EMPTY = -1;

export const LINE_DATA_BITS = 8 << LINE_BITS;

export class FlashCache {
  // missCycles(follows) is the wait for a line, given whether it follows the last one fetched.
  constructor(mcu, missCycles) {
    this.missCycles = missCycles;
    this.newer = new Int32Array(SETS);
    this.older = new Int32Array(SETS);
    this.lastFetched = EMPTY;
    this.owedCycles = 0;
    this.flush();
    const { readUint8, readUint16, readUint32 } = mcu;
    mcu.readUint8 = (address) => readUint8.call(mcu, this.#visit(address));
    mcu.readUint16 = (address) => readUint16.call(mcu, this.#visit(address));
    mcu.readUint32 = (address) => readUint32.call(mcu, this.#visit(address));
  }

  flush() {
    this.newer.fill(EMPTY);
    this.older.fill(EMPTY);
  }

  // How long the processor has had to wait since this was last asked.
  takeWait() {
    const cycles = this.owedCycles;
    this.owedCycles = 0;
    return cycles;
  }

  #visit(address) {
    if (address >>> 24 !== CACHED) return address;
    const line = address >>> LINE_BITS;
    const set = line & (SETS - 1);
    if (this.newer[set] === line) return address;
    if (this.older[set] !== line) {
      this.owedCycles += this.missCycles(line === this.lastFetched + 1);
      this.lastFetched = line;
    }
    this.older[set] = this.newer[set];
    this.newer[set] = line;
    return address;
  }
}

export const field = (word, lowest, bits) => (word >>> lowest) & ((1 << bits) - 1);
