// The game's Worker. All that the program calls goes on to the page, but for sound and its own timer.

function startWorker() {
  /** @type {(...values: Value[]) => void} */
  const tellPage = (...values) => self.postMessage(values, { transfer: buffersOf(values) });
  /** @type {(work: () => void) => void} */
  const guarded = (work) => {
    try {
      work();
    } catch (error) {
      const trapped = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
      tellPage("died", trapped ? "the game aborted, as it does when its stack or its memory runs out" : String(error));
      self.close();
    }
  };

  self.onmessage = async ({ data: { module, line, assets, reel, mixer } }) => {
    // A timer of no length is made to wait 4 ms, and a message is not.
    const hurry = new MessageChannel();
    const wake = () => guarded(() => program.send("wake"));
    hurry.port1.onmessage = wake;
    const program = await startProgram(module, (name, ...values) => {
      if (name === "sound") mixer.postMessage(values, buffersOf(values));
      else if (name !== "wake") tellPage(name, ...values);
      else if (values[0] === 0) hurry.port2.postMessage(0);
      else setTimeout(wake, Math.ceil(Number(values[0])));
    });
    self.onmessage = ({ data: [name, ...values] }) => guarded(() => program.send(name, ...values));
    guarded(() => program.run("main", line, assets, reel));
    tellPage("started");
  };
}
