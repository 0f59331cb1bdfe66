// What is wired to the chip: an LED strip, an I2S amplifier and an SD card.
import { GPIOPinState } from "rp2040js";

const high = (pin) => pin.value === GPIOPinState.High;

// Calls onFrame with 24-bit words, and keeps the shortest and longest pulse for a 0 and for a 1.
export function attachLeds(mcu, gpio, pulses, onFrame) {
  const { clock } = mcu;
  let [roseAt, word, count, words] = [0, 0, 0, []];
  const latch = clock.createAlarm(() => {
    if (words.length) onFrame(words);
    [word, count, words] = [0, 0, []];
  });
  mcu.gpio[gpio].addListener((now, was) => {
    if (now === GPIOPinState.High) return void (roseAt = clock.nanos);
    if (was !== GPIOPinState.High) return;
    const nanos = clock.nanos - roseAt;
    const bit = nanos > 550 ? 1 : 0;
    pulses[bit] = [Math.min(pulses[bit][0], nanos), Math.max(pulses[bit][1], nanos)];
    word = (word << 1) | bit;
    if (++count === 24) {
      words.push(word);
      [word, count] = [0, 0];
    }
    latch.schedule(280000); // a shorter pause would run two frames together on newer LEDs
  });
}

export function attachI2s(mcu, gpios, samples) {
  const [bitClock, wordSelect, data] = gpios.map((gpio) => mcu.gpio[gpio]);
  let [word, channel] = [0, null];
  bitClock.addListener((now) => {
    if (now !== GPIOPinState.High) return;
    word = ((word << 1) | high(data)) & 0xffff;
    if (high(wordSelect) === channel) return;
    // Samples are kept in left, right pairs, whichever channel the clocks began on.
    if (channel !== null && channel === (samples.length % 2 === 1)) samples.push(word);
    [word, channel] = [0, high(wordSelect)];
  });
}

// A read-only SDHC card on SPI0. `slot.card` is its image, or null when there is none.
export function attachCard(mcu, select, slot) {
  const spi = mcu.spi[0];
  const data = (bytes, wait) => [...Array(wait).fill(255), 254, ...bytes, 255, 255];
  const block = (n, wait) => data(slot.card.subarray(n * 512, (n + 1) * 512), wait);
  let [reply, at, command, idle, nextBlock, byte] = [[], 0, [], 1, null, 255];

  function obey() {
    const [index, argument] = [command[0] & 63, Buffer.from(command).readUInt32BE(1)];
    const size = (slot.card.length >> 19) - 1;
    const bodies = {
      8: () => [0, 0, 1, 170],
      9: () => data([64, 0, 0, 0, 0, 0, 0, 0, size >> 8, size & 255, 0, 0, 0, 0, 0, 0], 1),
      17: () => block(argument, 4),
      18: () => block(argument, 4), // a real card takes a moment to find the first block
      58: () => [192, 255, 128, 0],
    };
    idle = { 0: 1, 41: 0 }[index] ?? idle;
    const refused = idle && (index === 17 || index === 18);
    reply = refused ? [255, 5] : [255, idle, ...(bodies[index]?.() ?? [])];
    [at, command, nextBlock] = [0, [], index === 18 && !refused ? argument + 1 : null];
  }

  function exchange(value) {
    if (at === reply.length && !command.length && nextBlock !== null)
      [reply, at] = [block(nextBlock++, 1), 0];
    const answer = at < reply.length ? reply[at++] : 255;
    if (command.length || (value & 192) === 64) command.push(value);
    if (command.length === 6) obey();
    return answer;
  }

  const clocked = mcu.clock.createAlarm(() => spi.completeTransmit(byte));
  spi.onTransmit = (value) => {
    if (!slot.card) [reply, at, command, idle, nextBlock] = [[], 0, [], 1, null];
    byte = slot.card && !high(mcu.gpio[select]) ? exchange(value) : 255;
    clocked.schedule(8e9 / (spi.clockFrequency || 1e6));
  };
}
