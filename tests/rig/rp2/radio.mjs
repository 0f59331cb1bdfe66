// A CYW43439 on its gSPI bus, with a router in range. Its Ethernet frames go to a TAP device.
// It takes the driver's firmware and drops it, and answers each request at once.
import fs from "node:fs";
import { isHigh } from "./parts.mjs";

const [POWER, DATA, SELECT, CLOCK] = [23, 24, 25, 29];
const [BUS, BACKPLANE, WLAN] = [0, 1, 2];
const [CONTROL, EVENT, ETHERNET] = [0, 1, 2];
const [SET_SSID, DISASSOCIATE, SET_WPA_AUTH, GET_VARIABLE, SET_VARIABLE, SET_KEY] =
  [26, 52, 165, 262, 263, 268];
const EVENTS = { ssid: 0, auth: 3, left: 11, link: 16, keys: 46 };
const [NO_NETWORKS, KEYED, WPA3] = [3, 6, 0x40000];
const MAC = Buffer.from("28cdc1000061", "hex");
const [HEADER, CREDITS, JOINING_NS] = [12, 12, 200e6];

export class Air {
  // `router` is null, or has the network's `name` and `password`, and perhaps `wpa3`.
  constructor(tap, router, record) {
    Object.assign(this, { tap, router, record });
    this.vanishing = {}; // for an IPv4 address, how many more frames will reach it
    this.buffer = Buffer.alloc(1600);
  }

  attach(mcu) {
    this.radio = new Radio(mcu, this);
  }

  setRouter(router) {
    this.router = router;
    if (this.radio.interface === 0) this.radio.loseLink();
  }

  transmit(frame) {
    const to = frame.subarray(30, 34).join(".");
    if (!(to in this.vanishing) || this.vanishing[to]-- > 0) fs.writeSync(this.tap, frame);
  }

  deliver() {
    let length;
    try {
      length = fs.readSync(this.tap, this.buffer);
    } catch (error) {
      if (error.code === "EAGAIN") return;
      throw error;
    }
    const from = this.buffer.subarray(26, 30).join(".");
    if (!(this.vanishing[from] <= 0)) this.radio.hear(this.buffer.subarray(0, length));
  }
}

class Radio {
  constructor(mcu, air) {
    Object.assign(this, { air, clock: mcu.clock, pin: mcu.gpio[DATA], select: mcu.gpio[SELECT] });
    this.#reset();
    mcu.gpio[POWER].addListener(() => this.#reset());
    this.select.addListener(() => (isHigh(this.select) ? this.#endTransfer() : (this.bits = 0)));
    mcu.gpio[CLOCK].addListener(() => isHigh(mcu.gpio[CLOCK]) && this.#clockRises());
  }

  hear(frame) {
    if (this.interface !== null) this.#queue(ETHERNET, [0x20, 0, this.interface, 0], frame);
  }

  loseLink() {
    this.interface = null;
    this.#event("link");
  }

  #reset() {
    Object.assign(this, { packets: [], registers: new Map(), bits: 0, sequence: 0, credit: 1 });
    Object.assign(this, { isSwapped: true, interface: null, wire: Buffer.alloc(2100) });
  }

  // Bytes go in the order that they have in memory, but in swapped pairs until the bus is set up.
  #word(at) {
    const bytes = Buffer.from(this.wire.subarray(at, at + 4));
    return (this.isSwapped ? bytes.swap16() : bytes).readUInt32LE();
  }

  #clockRises() {
    if (isHigh(this.select)) return;
    const bit = this.bits++;
    if (bit >= 32 && this.reply)
      return this.pin.setInputValue(!!(this.reply[(bit >> 3) - 4] & (128 >> (bit & 7))));
    this.wire[bit >> 3] = (this.wire[bit >> 3] << 1) | isHigh(this.pin);
    if (bit !== 31) return;
    const word = this.#word(0);
    this.command = { unit: (word >> 28) & 3, address: (word >> 11) & 0x1ffff, length: word & 0x7ff };
    this.reply = word >>> 31 ? null : this.#read(this.command);
  }

  #endTransfer() {
    if (this.bits > 32 && !this.reply) this.#write(this.command);
    [this.bits, this.reply] = [0, null];
    this.pin.setInputValue(this.packets.length > 0);
  }

  #key(unit, address) {
    const window = [0x1000a, 0x1000b, 0x1000c].map((at) => this.registers.get(`1 ${at}`));
    return unit === BACKPLANE && address < 0x10000 ? `${window} ${address}` : `${unit} ${address}`;
  }

  #read({ unit, address }) {
    if (unit === WLAN) {
      const packet = this.packets.shift();
      this.credit = packet[9] = (this.sequence + CREDITS) & 255;
      return packet;
    }
    const next = this.packets[0];
    const stored = this.registers.get(this.#key(unit, address));
    const live =
      unit === BUS
        ? { 4: next ? 0x20 : 0, 8: 0x20 | (next ? 0x100 | (next.length << 9) : 0), 20: 0xfeedbead }
        : { 0x1000e: 0xc0, 0x1001f: stored ? 3 : 0, 0xb800: stored ?? 1, 0xc800: stored ?? 1 };
    const delay = unit === BACKPLANE ? this.registers.get(`${BUS} ${0x1d}`) : 0;
    const reply = Buffer.alloc(delay + 4);
    reply.writeUInt32LE(live[address] ?? stored ?? 0, delay);
    return this.isSwapped ? reply.swap16() : reply;
  }

  #write({ unit, address, length }) {
    if (unit === WLAN) return this.#take(Buffer.from(this.wire.subarray(4, 4 + length)));
    if (length <= 4) this.registers.set(this.#key(unit, address), this.#word(4) % 256 ** length);
    if (unit === BUS && address === 0) this.isSwapped = false;
  }

  #take(packet) {
    this.sequence = packet[4] + 1;
    const body = packet.subarray(packet[7], packet.readUInt16LE(0));
    if (packet[5] === CONTROL) this.#obey(body);
    else if (this.interface === body[2]) this.air.transmit(body.subarray(4));
    if (!this.packets.length && ((this.credit - this.sequence) & 255) < 4) this.#queue(CONTROL);
  }

  #obey(request) {
    const [command, given] = [request.readUInt32LE(0), request.subarray(16)];
    const name = given.toString("latin1").split("\0")[0];
    const value = given.subarray(name.length + 1);
    const answer = Buffer.alloc(given.length);
    if (command === GET_VARIABLE && name === "cur_etheraddr") MAC.copy(answer);
    this.#queue(CONTROL, request.subarray(0, 16), answer);
    const counted = (bytes, at) => bytes.toString("utf8", at, at + bytes[0]);
    if (command === SET_KEY) this.password = counted(given, 4);
    if (command === SET_WPA_AUTH) this.isWpa3 = given.readUInt32LE() === WPA3;
    if (command === SET_SSID) this.#join(counted(given, 4));
    if (command === DISASSOCIATE) {
      this.interface = this.interface || null;
      this.#event("left");
    }
    if (command !== SET_VARIABLE) return;
    if (name === "sae_password") this.password = counted(value, 2);
    if (name === "bsscfg:ssid") this.ownName = counted(value.subarray(4), 4);
    if (name === "bsscfg:wsec") this.isOwnLocked = value.readUInt32LE(4) > 0;
    if (name === "bss" && (value[4] || this.interface === 1)) {
      this.interface = value[4] ? 1 : null;
      const own = [this.ownName, this.isOwnLocked && this.password];
      this.air.record.own_networks.push(value[4] ? own : null);
      this.#event("link", 0, value[4], 1);
    }
  }

  #join(name) {
    const joined = () => {
      const { router } = this.air;
      if (router?.name !== name) return this.#event("ssid", NO_NETWORKS);
      if (this.isWpa3 !== !!router.wpa3) return this.#event("ssid", 1);
      this.#event("auth");
      if (router.password !== this.password) return this.#event("keys", 7);
      this.#event("link", 0, 1);
      this.#event("keys", KEYED);
      this.interface = 0;
    };
    this.clock.createAlarm(joined).schedule(JOINING_NS);
  }

  #event(name, status = 0, flags = 0, onInterface = 0) {
    const frame = Buffer.alloc(24 + 48);
    frame.set([0x88, 0x6c], 12);
    frame.set([0x00, 0x10, 0x18], 19);
    frame.writeUInt16BE(flags, 24 + 2);
    frame.writeUInt32BE(EVENTS[name], 24 + 4);
    frame.writeUInt32BE(status, 24 + 8);
    frame[24 + 46] = onInterface;
    this.#queue(EVENT, [0x20, 0, 0, 0], frame);
  }

  // Frames have two bytes of padding, which keeps what is in them aligned for the driver.
  #queue(channel, ...parts) {
    const header = Buffer.alloc(HEADER + (channel === CONTROL ? 0 : 2));
    const packet = Buffer.concat([header, ...parts.map((part) => Buffer.from(part))]);
    packet.writeUInt16LE(packet.length, 0);
    packet.writeUInt16LE(~packet.length & 0xffff, 2);
    [packet[5], packet[7]] = [channel, header.length];
    this.packets.push(packet);
    if (isHigh(this.select)) this.pin.setInputValue(true);
  }
}
