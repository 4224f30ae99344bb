// A game's page: it starts the Worker, draws what that sends, and offers a reel when it dies.

/**
 * @typedef {object} Loaded What the page's own loader has fetched.
 * @property {Uint8Array<ArrayBuffer>} wasm
 * @property {WebAssembly.Module} module
 * @property {string} script All of this JavaScript.
 * @property {Uint8Array} data A game's assets, or a reel.
 * @property {string} name The name of that file.
 */

/** @param {Loaded} loaded */
async function startGame({ wasm, module, script, data }) {
  const canvas = element("canvas", { style: "position:fixed;inset:0;width:100%;height:100%;touch-action:none" });
  const field = element("input", {
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    style: "position:fixed;width:1px;opacity:0;font-size:16px;pointer-events:none",
  });
  document.body.prepend(canvas, field);

  const worker = new Worker(URL.createObjectURL(new Blob([script, "startWorker()"], { type: "text/javascript" })));
  /** @type {Send} */
  const tellGame = (...message) => worker.postMessage(message);
  const game = { title: "", running: false, paused: false, measured: false, silent: 0, dead: false, drawnAt: 0 };
  const store = openStorage(() => game.title);
  /** @type {Program | undefined} */
  let program;
  /** @type {HTMLElement | undefined} */
  let stuck;

  /** @type {(bytes: Uint8Array<ArrayBuffer>, name: string) => void} */
  let takeReel = () => {};
  /** @type {(take: typeof takeReel, death?: string, place?: string) => void} */
  const makeReel = (take, death = "", place = "") => {
    takeReel = take;
    program?.send("save", death, place);
  };
  /** @type {typeof takeReel} */
  const download = (bytes, name) => {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  let saveReel = () => makeReel(download, stuck ? "the tick did not return" : "");
  const offer = { "Save a reel": () => saveReel() };

  /** @type {(death: string, place?: string) => void} */
  const die = (death, place = "") => {
    if (game.dead) return;
    game.dead = true;
    worker.terminate();
    stuck?.remove();
    document.exitPointerLock?.();
    saveReel = () => makeReel(download, death, place);
    notify(`The game has stopped: ${death}${place && ` (${place})`}`, { ...offer, Restart: () => location.reload() });
    makeReel((bytes) => store("put", "reels", "last-crash.reel", 0, bytes), death, place);
  };

  const draw = () => program?.send("draw", canvas.width, canvas.height);
  /** What the page's own instance calls. @type {Handlers} */
  const own = {
    log: logToConsole,
    panicked: (message) => notify(`The page has stopped: ${message}`),
    problem: (text) => queueMicrotask(() => die(text)),
    reel: (bytes, tick) => takeReel(bytes, `${game.title.replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase()}-${tick}.reel`),
    shown(tick, drawCalls) {
      if (canvas.dataset.tick !== `${tick}`) canvas.dataset.tick = tick;
      const now = drawCalls === undefined ? 0 : performance.now();
      if (game.measured && now && game.drawnAt) tellGame("drawn", (now - game.drawnAt) / 1000, drawCalls);
      game.drawnAt = now;
    },
  };
  const wishes = { antialias: false };
  const graphics = openGraphics(canvas, wishes, () => program?.send("lost"));
  program = await startProgram(module, (name, ...values) => own[name](...values), graphics);
  program.run("tickreel_page");

  /** What the Worker calls. @type {Handlers} */
  const handlers = {
    ...windowHandlers(canvas, field, tellGame),
    ...httpHandlers(tellGame, store),
    log: logToConsole,
    open(title, multisampling) {
      wishes.antialias = Boolean(multisampling);
      document.title = game.title = title;
      game.running = true;
    },
    started() {
      if (!game.running) return die("its main function did not call tickreel::run");
      followWindow(canvas, tellGame, () => program?.send("resized", canvas.width, canvas.height));
      followPointers(canvas, tellGame);
      followKeys(field, tellGame);
    },
    report: (report, frame) => program?.send("report", report, frame),
    store: async (ticket, verb, shelf, name, version, bytes) =>
      tellGame("stored", ticket, ...(await store(verb, shelf, name, version, bytes))),
    paused: (paused) => (game.paused = paused),
    measure: (on) => (game.measured = on),
    saveReel: () => saveReel(),
    checkFailed: (name) => notify(`The check "${name}" has failed.`, offer),
    ended() {
      game.running = false;
      notify("The game has ended.", { Restart: () => location.reload() });
    },
    verdict(text) {
      game.dead = true;
      notify(text);
    },
    panicked: (message, place) => die(`the game panicked: ${message}`, place),
    died: die,
  };
  worker.onerror = (event) => die(event.message ?? "the browser would not start its Worker");
  worker.onmessage = ({ data: [name, ...values] }) => {
    game.silent = 0;
    stuck = void stuck?.remove();
    if (!game.dead) handlers[name](...values);
  };
  const line = new URLSearchParams(location.search).get("args") ?? "";
  const [, named] = /--resim[= ]([\w.-]+)/.exec(line) ?? [];
  const reel = new Uint8Array(named ? await (await fetch(named)).arrayBuffer() : new ArrayBuffer(0));
  const mixer = startSound(wasm, notify);
  worker.postMessage({ module, line, assets: data, reel, mixer }, [mixer, data.buffer]);

  // Turns are counted in place of time, so that a page which is itself held up does not blame the game.
  setInterval(() => {
    if (!game.running || game.dead || game.paused || ++game.silent !== 10) return;
    stuck = notify("The game is not responding.", { ...offer, Restart: () => location.reload() });
  }, 500);
  addEventListener("keydown", (event) => event.code === "F8" && !event.repeat && saveReel());
  Object.assign(window, { tickreel: { saveReel: () => saveReel() } });

  const pollGamepads = followGamepads(tellGame);
  requestAnimationFrame(function turn() {
    requestAnimationFrame(turn);
    pollGamepads();
    draw();
  });
}
