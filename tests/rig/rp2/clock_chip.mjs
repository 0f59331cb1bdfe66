// A DS3231 on two pins. It is new, so it has no time until it is set; then it counts seconds.

const [LOW, ADDRESS, STATUS, HAS_STOPPED] = [0, 0x68, 0x0f, 0x80]; // LOW is of GPIOPinState

export class ClockChip {
  constructor(now) {
    this.now = now;
    this.registers = new Uint8Array(0x13);
    this.registers[STATUS] = HAS_STOPPED;
    this.aheadMs = Date.UTC(2000, 0, 1);
  }

  attach(mcu, pins) {
    const [sda, scl] = [mcu.gpio[pins.clock_sda], mcu.gpio[pins.clock_scl]];
    const isUp = (pin) => pin.value !== LOW;
    let [bit, byte, count, isReading, isPulling] = [0, 0, null, false, false];
    let [wasSclUp, wasSdaUp] = [true, true];
    const showLines = () => {
      sda.setInputValue(isUp(sda) && !isPulling);
      scl.setInputValue(isUp(scl));
    };
    const clockFalls = () => {
      if (bit === 8 && !(isReading && count > 0)) {
        if (count === 0) isReading = !!(byte & 1);
        isPulling = count > 0 || byte >> 1 === ADDRESS;
        if (!isPulling) count = null;
        else if (count === 1) this.pointer = byte;
        else if (count > 1) this.#write(this.pointer++, byte);
        return;
      }
      if (bit === 9) [bit, count, byte] = [0, count + 1, isReading ? this.#read(this.pointer++) : 0];
      isPulling = isReading && count > 0 && bit < 8 && !(byte & (128 >> bit));
    };
    const follow = () => {
      if (isUp(scl) && wasSclUp && isUp(sda) !== wasSdaUp)
        [bit, byte, count, isReading, isPulling] = [0, 0, isUp(sda) ? null : 0, false, false];
      else if (count !== null && isUp(scl) && !wasSclUp) {
        if (bit < 8 && !isReading) byte = (byte << 1) | isUp(sda);
        if (bit++ === 8 && isReading && count > 0 && isUp(sda)) count = null; // no more is wanted
      } else if (count !== null && !isUp(scl) && wasSclUp) clockFalls();
      [wasSclUp, wasSdaUp] = [isUp(scl), isUp(sda)];
      showLines();
    };
    for (const pin of [sda, scl]) pin.addListener(follow);
    showLines();
  }

  #read(register) {
    if (register === 0) {
      const [year, month, day, hour, minute, second] = new Date(this.aheadMs + this.now())
        .toISOString()
        .match(/\d\d(?!\d)/g);
      this.registers.set([second, minute, hour, 1, day, month, year].map((n) => parseInt(n, 16)));
    }
    return this.registers[register];
  }

  #write(register, value) {
    this.registers[register] = value;
    if (register !== 6) return;
    const [s, m, h, , day, month, year] = [...this.registers].map((bcd) => +bcd.toString(16));
    this.aheadMs = Date.UTC(2000 + year, month - 1, day, h, m, s) - this.now();
  }
}
