// Talking to the wall. It has few connections, so requests go one at a time.

const $ = (id) => document.getElementById(id);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// The token stays in the address too, since a page on an iPhone's home screen has its own storage.
let token = location.hash.slice(1) || localStorage.token || "";
let queue = Promise.resolve();

function ask(path, body) {
  const answer = queue.then(async () => {
    const stop = new AbortController();
    setTimeout(() => stop.abort(), 5000);
    const headers = { Authorization: "Bearer " + token };
    const method = body === undefined ? "GET" : "POST";
    const reply = await fetch("/api/" + path, { method, headers, body, signal: stop.signal });
    if (reply.ok && path === "picture") return pictureIn(await reply.arrayBuffer());
    const said = await reply.json();
    if (!reply.ok) throw Object.assign(new Error(said.answer), { status: reply.status });
    return reply.status === 202 ? null : said;
  });
  queue = answer.catch(() => {});
  return answer;
}

function keepToken() {
  localStorage.token = token;
  history.replaceState(null, "", "#" + token);
}

// Resolves once the button on the wall has been pressed, or after half a minute with false.
async function pair() {
  const name = crypto.getRandomValues(new Uint32Array(4)).join();
  for (const began = Date.now(); Date.now() - began < 28000; await pause(700)) {
    const said = await ask("pair", name);
    if (said) return (token = said.answer);
  }
  return false;
}

// A slider or a finger can outrun the wall, so only the latest of each command waits its turn.
const waiting = new Map();
let sending = null;

function tell(...lines) {
  for (const line of lines) {
    const name = line.split(" ")[0];
    waiting.delete(name);
    waiting.set(name, line);
  }
  sending ??= (async () => {
    let answer;
    for (const [name, line] of waiting) {
      waiting.delete(name);
      answer = (await ask("command", line)).answer;
    }
    return answer;
  })().finally(() => {
    waiting.clear();
    sending = null;
  });
  return sending;
}
