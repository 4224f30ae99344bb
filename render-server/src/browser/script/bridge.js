// Starting the program, and calls to and from it. `bridge.rs` is the other side.
"use strict";

/** @typedef {number | boolean | string | Uint8Array} Value */
/** @typedef {Record<string, (...values: any[]) => unknown>} Handlers */
/** @typedef {(name: string, ...values: Value[]) => void} Send */

/**
 * @typedef {object} Program
 * @property {(entry: string, ...values: Value[]) => number} run Calls an exported function.
 * @property {Send} send Gives a message to the program's receiver.
 * @property {() => ArrayBuffer} memory
 */

/**
 * @param {WebAssembly.Module} module
 * @param {(name: string, ...values: Value[]) => unknown} handle Takes the program's calls.
 * @param {(memory: () => ArrayBuffer) => WebAssembly.ModuleImports} [graphics]
 * @returns {Promise<Program>}
 */
async function startProgram(module, handle, graphics) {
  /** @type {Value[]} */
  let put = [];
  /** @type {(number | Uint8Array)[]} */
  let given = [];
  const memory = () => /** @type {WebAssembly.Memory} */ (instance.exports.memory).buffer;
  /** @type {(start: number, length: number) => Uint8Array} */
  const view = (start, length) => new Uint8Array(memory(), start >>> 0, length >>> 0);
  const next = () => /** @type {Uint8Array} */ (given[0] ?? new Uint8Array());

  /** @type {Record<string, (first: number, second: number) => unknown>} */
  const bridge = {
    put_number: (number) => put.push(number),
    put_text: (start, length) => put.push(new TextDecoder().decode(view(start, length))),
    put_bytes: (start, length) => put.push(view(start, length).slice()),
    invoke() {
      const [name, ...values] = put;
      put = [];
      handle(String(name), ...values);
    },
    take_number: () => given.shift(),
    next_length: () => next().length,
    take_bytes(to) {
      view(to, next().length).set(next());
      given.shift();
    },
    milliseconds: () => performance.timeOrigin + performance.now(),
  };
  /** @type {WebAssembly.Imports} */
  const imports = { bridge, gl: graphics?.(memory) ?? {} };
  // A crate may link to what it never calls, so only calling it is an error.
  for (const { module: source, name } of WebAssembly.Module.imports(module)) {
    (imports[source] ??= {})[name] ??= () => {
      throw new Error(`it called ${name} from ${source}, which a Tickreel page does not have`);
    };
  }
  const instance = await WebAssembly.instantiate(module, imports);

  /** @type {Program["run"]} */
  const run = (entry, ...values) => {
    given = values.map((value) =>
      typeof value === "string" ? new TextEncoder().encode(value) : typeof value === "object" ? value : Number(value),
    );
    return /** @type {() => number} */ (instance.exports[entry])();
  };
  // A handler may send a message, which waits until the program has returned.
  /** @type {Value[][]} */
  const queue = [];
  /** @type {Send} */
  const send = (...message) => {
    if (queue.push(message) > 1) return;
    for (; queue.length > 0; queue.shift()) run("tickreel_receive", ...queue[0]);
  };
  return { run, send, memory };
}

/** @type {(level: string, text: string) => void} */
function logToConsole(level, text) {
  console[level === "ERROR" ? "error" : level === "WARN" ? "warn" : "info"](text);
}

/** @type {(values: Value[]) => Transferable[]} */
function buffersOf(values) {
  return values.flatMap((value) => (value instanceof Uint8Array ? [value.buffer] : []));
}
