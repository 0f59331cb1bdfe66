// Palettes, the library and limits, as hexlife has them.

export const facts = await (await fetch("facts.json")).json();
