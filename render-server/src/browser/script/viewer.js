// A reel's page. `viewer.rs` is the other side.

/** @param {Loaded} loaded */
async function startViewer({ wasm, module, data, name }) {
  const MOST_MARKERS = 2000;
  const at = { tick: 0, first: 0, last: 0, playing: false };
  /** @type {(tick: number) => void} */
  const seek = (tick) => {
    at.tick = Math.max(at.first, Math.min(tick, at.last));
    program.send("seek", at.tick);
  };
  const toggle = () => {
    if (!at.playing && at.tick === at.last) seek(at.first);
    program.send(at.playing ? "pause" : "play");
  };
  const followAddress = () => seek(Number(/^#t=(\d+)/.exec(location.hash)?.[1] ?? 0));
  /** @type {(file: File | undefined) => Promise<void>} */
  const open = async (file) => {
    if (file) program.send("open", file.name, new Uint8Array(await file.arrayBuffer()));
  };

  const canvas = element("canvas");
  const play = element("button", { onclick: toggle, className: "play" }, "Play");
  const back = element("button", { onclick: () => seek(at.tick - 1), title: "A tick back" }, "◀");
  const forward = element("button", { onclick: () => seek(at.tick + 1), title: "A tick on" }, "▶");
  const scrubber = element("input", { type: "range", ariaLabel: "Tick", oninput: () => seek(scrubber.valueAsNumber) });
  const link = element("a", { title: "A link to this tick" });
  const picker = element("input", { type: "file", hidden: true, onchange: () => open(picker.files?.[0]) });
  const heading = element("h1");
  const failure = element("p", { id: "failure" });
  const problem = element("p", { id: "problem", role: "alert" });
  const watches = element("dl", { id: "watches" });
  const markers = element("div", { id: "markers" });
  const style = `
    body { display: flex; flex-wrap: wrap; gap: 12px; padding: 12px; align-items: start }
    main { flex: 1 1 600px; min-width: 0 }
    aside { flex: 0 1 300px; overflow-wrap: anywhere }
    canvas { display: block; max-width: 100%; max-height: calc(100vh - 70px); background: #000 }
    nav { display: flex; gap: 6px; margin-top: 8px; align-items: center; white-space: nowrap }
    nav input { flex: 1; min-width: 0 } .play { width: 5em } a { color: #8ecae6 }
    h1 { font-size: 1.3em; margin: 0 } h2 { font-size: 1em; margin: 1em 0 0.3em; color: #9aa5b1 }
    aside p { background: #5c1f24; padding: 8px; white-space: pre-wrap } aside p:empty { display: none }
    dl { display: grid; grid-template-columns: auto 1fr; gap: 2px 12px; margin: 0 } dd { margin: 0 }
    #markers { max-height: 45vh; overflow: auto; margin-bottom: 1em } #markers a { display: block }`;
  const another = element("button", { onclick: () => picker.click() }, "Open or drop another reel");
  const side = [heading, problem, failure, element("h2", {}, "Watches"), watches, element("h2", {}, "Markers"), markers];
  document.body.prepend(
    element("style", {}, style),
    element("main", {}, canvas, element("nav", {}, play, back, forward, scrubber, link)),
    element("aside", {}, ...side, another, picker),
  );

  const mixer = startSound(wasm, notify);
  let opened = 0;
  /** @type {Handlers} */
  const handlers = {
    log: logToConsole,
    panicked: (message) => notify(`The player has stopped: ${message}`),
    problem: (text) => (problem.textContent = text),
    failure: (text) => (failure.textContent = text),
    sound: (...values) => mixer.postMessage(values, buffersOf(values)),
    opened(title, first, end) {
      document.title = heading.textContent = title;
      for (const part of [problem, failure, watches, markers, link]) part.replaceChildren();
      delete canvas.dataset.tick;
      canvas.height = 0;
      scrubber.min = at.first = first;
      scrubber.max = String((at.last = end - 1));
      if (opened++ === 0) followAddress();
      else seek(first);
    },
    marker(tick, kind, text) {
      if (markers.childElementCount >= MOST_MARKERS) return;
      markers.append(element("a", { href: `#t=${tick}`, onclick: () => seek(tick) }, `${tick} ${kind}${text}`));
    },
    size(width, height) {
      if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    },
    watches: (...texts) => watches.replaceChildren(...texts.map((text, at) => element(at % 2 ? "dd" : "dt", {}, text))),
    shown(tick, playing) {
      canvas.dataset.tick = scrubber.value = at.tick = tick;
      at.playing = playing;
      play.textContent = playing ? "Pause" : "Play";
      link.href = `#t=${tick}`;
      link.textContent = `${tick} / ${at.last}`;
    },
  };
  const graphics = openGraphics(canvas, { preserveDrawingBuffer: true }, () => program.send("lost"));
  const program = await startProgram(module, (call, ...values) => handlers[call](...values), graphics);
  program.run("main");
  program.send("open", name, data);

  addEventListener("hashchange", followAddress);
  document.addEventListener("visibilitychange", () => program.send("pause"));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
  addEventListener("keydown", (event) => {
    const step = event.shiftKey ? 60 : 1;
    const target = { ArrowLeft: at.tick - step, ArrowRight: at.tick + step, Home: at.first, End: at.last }[event.key];
    if (event.key === " ") toggle();
    else if (target !== undefined && !event.altKey) seek(target);
    else return;
    event.preventDefault();
  });
  requestAnimationFrame(function turn() {
    requestAnimationFrame(turn);
    program.send("draw");
  });
}
