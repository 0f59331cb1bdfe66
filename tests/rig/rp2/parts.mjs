// What listens to the chip's pins: an LED strip, an I2S amplifier and their power switch.

const HIGH = 1; // of GPIOPinState, in both emulators
const READ_ADDRESS_TRIGGER = 0x3c;
const LONGEST_ZERO_NS = 550;
const LATCH_NS = 280_000; // a shorter pause would run two frames together on newer LEDs

export const isHigh = (pin) => pin.value === HIGH;

// Calls onFrame with a word for each LED, and notes the timing of the bits in the record.
export function attachLeds(chip, gpio, bitsPerLed, record, onFrame) {
  const { mcu } = chip;
  const { clock } = mcu;
  let latchedAfter = null; // the last frame's last fall
  let [roseAt, fellAt, word, count, words] = [0, null, 0, 0, []];
  const latch = clock.createAlarm(() => {
    if (words.length) onFrame(words);
    record.stray_bits += count;
    latchedAfter = fellAt;
    [fellAt, word, count, words] = [null, 0, 0, []];
  });

  function rise() {
    roseAt = clock.nanos - chip.pioLagNanos;
    if (fellAt !== null) record.longest_low = Math.max(record.longest_low, roseAt - fellAt);
    else if (latchedAfter !== null)
      record.shortest_latch = Math.min(record.shortest_latch, roseAt - latchedAfter);
  }

  function fall() {
    fellAt = clock.nanos - chip.pioLagNanos;
    const nanos = fellAt - roseAt;
    const bit = nanos > LONGEST_ZERO_NS ? 1 : 0;
    const [shortest, longest] = record.pulses[bit];
    record.pulses[bit] = [Math.min(shortest, nanos), Math.max(longest, nanos)];
    word = (word << 1) | bit;
    if (++count === bitsPerLed) {
      words.push(word >>> 0);
      [word, count] = [0, 0];
    }
    latch.schedule(LATCH_NS);
  }

  mcu.gpio[gpio].addListener((now, was) => {
    if (now === HIGH) rise();
    else if (was === HIGH) fall();
  });
}

// Calls onStart with each address from which a DMA channel is started through its last register.
export function attachDmaStarts(mcu, onStart) {
  for (const channel of mcu.dma.channels) {
    const write = channel.writeUint32.bind(channel);
    channel.writeUint32 = (offset, value) => {
      if (offset === READ_ADDRESS_TRIGGER && value) onStart(value);
      write(offset, value);
    };
  }
}

// Calls onSample with each 16-bit word, and whether it is the right channel's.
export function attachI2s(mcu, gpios, onSample) {
  const [bitClock, wordSelect, data] = gpios.map((gpio) => mcu.gpio[gpio]);
  let [word, channel] = [0, null];
  bitClock.addListener((now) => {
    if (now !== HIGH) return;
    word = ((word << 1) | isHigh(data)) & 0xffff;
    if (isHigh(wordSelect) === channel) return;
    if (channel !== null) onSample(word, channel);
    [word, channel] = [0, isHigh(wordSelect)];
  });
}

// Calls onChange with true or false. Only a pin that is driven high switches the power on.
export function attachPowerSwitch(mcu, gpio, onChange) {
  mcu.gpio[gpio].addListener((now, was) => {
    if (now === HIGH || was === HIGH) onChange(now === HIGH);
  });
}
