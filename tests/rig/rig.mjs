// Powers up an emulated Pico wired with the default pins, and records what leaves them.
// Usage: node rig.mjs FOLDER. support/chip.py writes the folder and reads the results.
import fs from "node:fs";
import path from "node:path";
import { Chip } from "./chip.mjs";
import { attachCard, attachI2s, attachLeds } from "./parts.mjs";

const file = (name) => path.join(process.argv[2], name);
const plan = JSON.parse(fs.readFileSync(file("plan.json")));
const bootrom = new Uint32Array(new Uint8Array(fs.readFileSync(file("bootrom.bin"))).buffer);
const card = plan.card && fs.readFileSync(plan.card);
const slot = { card };
const record = { frames: [], resets: [], pulses: [[1e9, 0], [1e9, 0]], serial: "" };
const samples = [];
const outgoing = [];
let [chip, connected, earlierMs, reading] = [null, false, 0, true];
let heldPacket = null;
const now = () => earlierMs + chip.mcu.clock.nanos / 1e6;
const send = (data) => Buffer.from(data).forEach((byte) => outgoing.push(byte));
const press = (down) => chip.mcu.gpio[plan.pins.button].setInputValue(!down);

function powerUp(flash, watchdogMemory) {
  chip = new Chip(bootrom, flash, watchdogMemory);
  const { mcu, usb } = chip;
  const { pins } = plan;
  connected = false;
  usb.onDeviceConnected = () => (connected = true);
  usb.onSerialData = (data) =>
    plan.stdio ? fs.writeSync(1, data) : (record.serial += Buffer.from(data).toString("latin1"));
  // A computer that has stopped reading leaves the chip's packet unacknowledged.
  const acknowledge = mcu.usbCtrl.indicateBufferReady.bind(mcu.usbCtrl);
  mcu.usbCtrl.indicateBufferReady = (endpoint, out) => {
    if (reading || out || endpoint !== usb.inEndpoint) acknowledge(endpoint, out);
    else heldPacket = () => acknowledge(endpoint, out);
  };
  const keep = (words) => plan.stdio || record.frames.push([now(), words]);
  attachLeds(mcu, pins.leds, record.pulses, keep);
  if (!plan.stdio) attachI2s(mcu, [pins.i2s_clock, pins.i2s_select, pins.i2s_data], samples);
  attachCard(mcu, pins.sd_select, slot);
  press(false);
}

function advance() {
  while (connected && outgoing.length && !chip.usb.txFIFO.full)
    chip.usb.sendSerialByte(outgoing.shift());
  chip.advance();
  if (chip.wantsReset) {
    earlierMs = now();
    record.resets.push(earlierMs);
    const { scratchData, reason } = chip.watchdog;
    const { flash, sram } = chip.mcu;
    powerUp(flash, { scratchData, reason });
    chip.mcu.sram.set(sram); // CircuitPython leaves itself a note there
  }
}

const actions = {
  send,
  press,
  fault() {
    chip.mcu.core.waiting = false;
    chip.mcu.core.exceptionEntry(3);
  },
  hang: () => (chip.hung = true),
  card: (present) => (slot.card = present ? card : null),
  read(on) {
    reading = on;
    if (on) heldPacket?.();
    heldPacket = null;
  },
};

powerUp(fs.readFileSync(file("flash.bin")), {});
if (plan.stdio) {
  process.stdin.on("data", send).on("end", () => process.exit());
  const pump = () => {
    const [wall, emulated] = [performance.now(), now()];
    while (now() - emulated < 3 && performance.now() - wall < 3) advance();
    const ahead = now() - emulated - (performance.now() - wall);
    ahead > 0 ? setTimeout(pump, ahead) : setImmediate(pump);
  };
  pump();
} else {
  const finished = () => plan.until && record.serial.slice(-200).includes(plan.until);
  for (const [seconds, action, value] of [...plan.events, [plan.seconds]]) {
    while (now() < seconds * 1000 && !finished()) advance();
    actions[action]?.(value);
  }
  fs.writeFileSync(file("record.json"), JSON.stringify(record));
  fs.writeFileSync(file("i2s.raw"), Uint16Array.from(samples));
}
