// The RP2350's Arm cores, on rp2350js, with what that gets wrong put right.
import { register } from "node:module";
import { Chip } from "./chip.mjs";
import { field, LINE_DATA_BITS } from "./flash_cache.mjs";

register("./fpu_hook.mjs", import.meta.url); // before the emulator is loaded
const { ConsoleLogger, RP2350, USBCDC } = await import("rp2350js");
export { USBCDC };

const HERTZ = 150e6;
const ERRORS_ONLY = 3;
const ROM_TABLE = 0x14;
const ARM_SECURE = 4; // a flag in the ROM's table
const PSM = 0x40018; // the power-on state machine, by its address's top five digits
const FORCE_OFF = 4;
const CORE_1 = 1 << 24;
const QMI = 0x400d0; // the flash interface
const [TIMING, READ_FORMAT] = [0x0c, 0x10];
const COOLDOWN_CYCLES = 64;

export class Processor extends Chip {
  constructor(flash) {
    const mcu = new RP2350({ coreArch: "arm" });
    mcu.logger = new ConsoleLogger(ERRORS_ONLY, false);
    mcu.flash.set(flash);
    mcu.reset();
    mcu.clkSys = mcu.clkPeri = HERTZ; // it would stay at 125 MHz, whatever the PLL says
    mcu.watchdog.timer.frequency = 1e6; // it would tick twice, as only the RP2040's does
    super(mcu, mcu.watchdog, HERTZ);
    [this.core, this.otherCore] = mcu.core;
    this.#keepFlashSettings();
    this.#letDmaRunAway();
    this.#letCore1BeReset();
  }

  // The table's entries are a tag, a mask of flags, and a halfword for each flag that is set.
  romRoutine(tag) {
    const halfword = (at) => this.mcu.readUint16(at);
    const count = (flags) => flags.toString(2).replaceAll("0", "").length;
    for (let at = halfword(ROM_TABLE); halfword(at); at += 4 + 2 * count(halfword(at + 2))) {
      const flags = halfword(at + 2);
      if (halfword(at) === tag && flags & ARM_SECURE)
        return halfword(at + 4 + 2 * count(flags & (ARM_SECURE - 1))) & ~1;
    }
    throw new Error(`the boot ROM has no routine ${tag}`);
  }

  // Section 12.14 of the RP2350's data sheet. For a short while after one line, the next needs no
  // command or address.
  missCycles(follows) {
    const { [TIMING]: timing, [READ_FORMAT]: format } = this.flashSettings;
    const clocks = (bits, widthAt) => bits >> field(format, widthAt, 2);
    const isOpen = this.cycles - this.flashBusyUntil < COOLDOWN_CYCLES * field(timing, 30, 2);
    const opening =
      clocks(8 * field(format, 12, 1), 0) +
      clocks(24, 2) +
      clocks(4 * field(format, 14, 2), 4) +
      clocks(4 * field(format, 16, 3), 6);
    return ((follows && isOpen ? 0 : opening) + clocks(LINE_DATA_BITS, 8)) * field(timing, 0, 8);
  }

  isIdle() {
    return this.core.waiting && this.otherCore.waiting;
  }

  instruction() {
    if (!this.otherCore.waiting) {
      this.mcu.currentCore = 1;
      this.otherCore.executeInstruction();
    }
    this.mcu.currentCore = 0;
    const { regs } = this.core;
    const pc = regs.pc & ~1;
    if (pc === this.erase || pc === this.program) regs.pc = this.writeFlash(pc, regs.r);
    return this.core.executeInstruction();
  }

  hasWork(machine) {
    return !machine.waiting || !machine.txFIFO.empty;
  }

  // step() is one cycle of the CPU, so the divider is wound on to where the machine acts.
  stepMachine(machine) {
    machine.curClockPhase = machine.clockDiv - 256;
    machine.step();
    machine.due += machine.clockDiv / 256;
    machine.pio.checkChangedPins();
  }

  // rp2350js forgets what is written to these registers. They start with their values at reset.
  #keepFlashSettings() {
    const settings = (this.flashSettings = { [TIMING]: 0x40000004, [READ_FORMAT]: 0x1000 });
    const qmi = this.mcu.peripherals[QMI];
    const [read, write] = [qmi.readUint32.bind(qmi), qmi.writeUint32.bind(qmi)];
    qmi.readUint32 = (offset) => settings[offset] ?? read(offset);
    qmi.writeUint32 = (offset, value) =>
      offset in settings ? (settings[offset] = value >>> 0) : write(offset, value);
  }

  // With the CPU hung, I2S's DMA runs off the end of RAM, where rp2350js throws.
  #letDmaRunAway() {
    const { mcu } = this;
    const readUint16 = { value: (address) => (this.hung ? 0 : mcu.readUint16(address)) };
    for (const channel of mcu.dma.channels) channel.rp2040 = Object.create(mcu, { readUint16 });
  }

  // A soft reboot resets core 1 through a bit that rp2350js masks off.
  #letCore1BeReset() {
    const psm = this.mcu.peripherals[PSM];
    const write = psm.writeUint32.bind(psm);
    psm.writeUint32 = (offset, value) => {
      if (offset !== FORCE_OFF) return write(offset, value);
      if (psm.frceOff & ~value & CORE_1) {
        this.otherCore.reset();
        this.otherCore.waiting = false;
      }
      psm.frceOff = value;
    };
  }
}
