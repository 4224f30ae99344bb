// The mixer, in an audio worklet.

/**
 * Starts the mixer, which is heard from the player's first gesture.
 * @param {Uint8Array<ArrayBuffer>} wasm
 * @param {(text: string) => void} warn
 * @returns {MessagePort} Where to send it ticks.
 */
function startSound(wasm, warn) {
  const { port1, port2 } = new MessageChannel();
  const start = async () => {
    if (!isSecureContext) throw new Error("browsers allow it only over HTTPS");
    const context = new AudioContext({ sampleRate: 48000 });
    for (const gesture of ["pointerdown", "pointerup", "keydown"]) {
      addEventListener(gesture, () => context.state === "running" || context.resume(), true);
    }
    // A page that is opened from disk may not give a worklet a blob.
    const source = `${startProgram};(${startWorklet})()`;
    await context.audioWorklet.addModule(`data:text/javascript,${encodeURIComponent(source)}`);
    const node = new AudioWorkletNode(context, "tickreel", { numberOfInputs: 0, outputChannelCount: [2] });
    node.port.postMessage({ wasm, ticks: port1 }, [port1]);
    node.connect(context.destination);
  };
  start().catch((error) => {
    port1.close();
    warn(`There is no sound: ${error.message}`);
  });
  return port2;
}

function startWorklet() {
  class Mixer extends AudioWorkletProcessor {
    /** @type {Program | undefined} */
    program;
    mixed = new Float32Array();

    constructor() {
      super();
      this.port.onmessage = async ({ data: { wasm, ticks } }) => {
        const program = await startProgram(await WebAssembly.compile(wasm), () => {});
        ticks.onmessage = (/** @type {MessageEvent} */ { data }) => program.run("tickreel_hear", ...data);
        this.program = program;
      };
    }

    /** @type {(inputs: unknown, outputs: Float32Array[][]) => boolean} */
    process(_inputs, [[left, right]]) {
      if (!this.program) return true;
      const start = this.program.run("tickreel_mix");
      // The view is emptied whenever the program's memory grows.
      if (this.mixed.length === 0) this.mixed = new Float32Array(this.program.memory(), start, 256);
      for (let at = 0; at < 128; at++) {
        left[at] = this.mixed[2 * at];
        right[at] = this.mixed[2 * at + 1];
      }
      return true;
    }
  }
  registerProcessor("tickreel", Mixer);
}
