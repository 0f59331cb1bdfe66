// One power-up of an emulated RP2040: rp2040js, plus the flash writes and PIO timing that it lacks.
import { ConsoleLogger, LogLevel, RP2040, USBCDC } from "rp2040js";

export const FLASH_BASE = 0x10000000;

export class Chip {
  constructor(bootrom, flash, watchdogMemory) {
    const mcu = (this.mcu = new RP2040());
    mcu.logger = new ConsoleLogger(LogLevel.Error, false);
    mcu.loadBootrom(bootrom);
    mcu.flash.set(flash);
    mcu.qspi[1].padValue |= 0x40; // BOOTSEL is not pressed.
    mcu.qspi[1].setInputValue(true);
    mcu.core.PC = FLASH_BASE;

    this.watchdog = Object.values(mcu.peripherals).find((part) => part.onWatchdogTrigger);
    Object.assign(this.watchdog, watchdogMemory);
    this.wantsReset = this.hung = false;
    this.watchdog.onWatchdogTrigger = () => {
      this.wantsReset = true;
      this.watchdog.alarm.enable = false; // or it would fire for ever at this instant
    };

    this.usb = new USBCDC(mcu.usbCtrl);
    this.erase = this.#romRoutine("RE");
    this.program = this.#romRoutine("RP");
    this.cycles = 0;
    this.cycleNanos = 8;
    mcu.addClockListener((hz) => (this.cycleNanos = 1e9 / hz));
    this.#takeOverPio();
  }

  // Runs for at most a millisecond of the chip's time.
  advance() {
    const { core, clock } = this.mcu;
    const end = this.cycles + 125000;
    for (let i = 0; i < 5000 && this.cycles < end; i++) {
      const spent = core.waiting || this.hung ? this.#idleCycles() : this.#instruction(core);
      this.cycles += spent;
      clock.tick(spent * this.cycleNanos);
      const machines = this.machines;
      for (let m = 0; m < machines.length; m++)
        if (machines[m].due <= this.cycles) this.#catchUp(machines[m]);
    }
  }

  #romRoutine(code) {
    const tag = code.charCodeAt(0) | (code.charCodeAt(1) << 8);
    for (let at = this.mcu.readUint16(0x14); ; at += 4)
      if (this.mcu.readUint16(at) === tag) return this.mcu.readUint16(at + 2) & ~1;
  }

  // rp2040js cannot write flash, so the boot ROM's erase and program routines are intercepted.
  #instruction(core) {
    const reg = core.registers;
    const pc = reg[15] & ~1;
    if (pc === this.erase || pc === this.program) {
      const { flash } = this.mcu;
      if (pc === this.erase) flash.fill(255, reg[0], reg[0] + reg[1]);
      else for (let i = 0; i < reg[2]; i++) flash[reg[0] + i] &= this.mcu.readUint8(reg[1] + i);
      reg[15] = reg[14] & ~1;
    }
    return core.executeInstruction();
  }

  // rp2040js ignores PIO clock dividers, so state machines are stepped against the CPU's cycles.
  #takeOverPio() {
    this.machines = [];
    for (const pio of this.mcu.pio) {
      const write = pio.writeUint32.bind(pio);
      pio.run = () => {};
      pio.writeUint32 = (offset, value) => {
        write(offset, value);
        if (offset === 0)
          this.machines = this.mcu.pio.flatMap((p) => p.machines.filter((m) => m.enabled));
        pio.checkChangedPins();
      };
      for (const machine of pio.machines) machine.due = 0;
    }
  }

  #catchUp(machine) {
    if (machine.due < this.cycles - 64) machine.due = this.cycles;
    while (machine.due <= this.cycles) {
      if (machine.waiting) machine.checkWait();
      if (machine.waiting) return void (machine.due = this.cycles + 16);
      const before = machine.cycles;
      machine.step();
      const divider = (machine.clockDivInt || 65536) + machine.clockDivFrac / 256;
      machine.due += Math.max(1, machine.cycles - before) * divider;
      machine.pio.checkChangedPins();
    }
  }

  #idleCycles() {
    let span = Math.min(125000, Math.ceil(this.mcu.clock.nanosToNextAlarm / this.cycleNanos));
    for (const m of this.machines) {
      if (m.waiting) m.checkWait();
      if (!m.waiting) span = Math.min(span, Math.ceil(m.due - this.cycles));
    }
    return Math.max(1, span);
  }
}
