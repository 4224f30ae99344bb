// The player's input, on its way to the Worker. `src/browser/input.rs` is the other side.

/** @type {(canvas: HTMLCanvasElement, tellGame: Send) => void} */
function followPointers(canvas, tellGame) {
  /** The browser's id of each finger that is down. Finger `n` here is pointer `n + 1`. @type {(number | undefined)[]} */
  const fingers = Array(16).fill(undefined);
  let buttons = 0;

  /** @type {(event: PointerEvent) => void} */
  const follow = (event) => {
    const box = canvas.getBoundingClientRect();
    const x = ((event.clientX - box.left) * canvas.width) / box.width;
    const y = ((event.clientY - box.top) * canvas.height) / box.height;
    if (event.pointerType === "mouse") {
      const captured = document.pointerLockElement === canvas;
      if (event.type === "pointerdown" && !captured) canvas.setPointerCapture(event.pointerId);
      if (!captured) tellGame("pointermove", 0, x, y);
      else if (event.movementX || event.movementY) tellGame("motion", event.movementX, event.movementY);
      // A second button going down or up is reported as a move.
      for (let bit = 0; bit < 5; bit++) {
        const down = (event.buttons >> bit) & 1;
        if (down === ((buttons >> bit) & 1)) continue;
        if (bit > 0) tellGame("mouse", bit - 1, down);
        else tellGame(down ? "pointerdown" : "pointerup", 0, x, y);
      }
      buttons = event.buttons;
      return;
    }
    const slot = fingers.indexOf(event.type === "pointerdown" ? undefined : event.pointerId);
    if (slot < 0) return;
    fingers[slot] = ["pointerdown", "pointermove"].includes(event.type) ? event.pointerId : undefined;
    tellGame(event.type, slot + 1, x, y);
  };
  canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = follow;
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const line = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? -100 : -3;
      tellGame("wheel", event.deltaX / line, event.deltaY / line);
    },
    { passive: false },
  );
}

/**
 * @param {HTMLInputElement} field Has the focus while the game wants typing.
 * @param {Send} tellGame
 */
function followKeys(field, tellGame) {
  addEventListener("keydown", (event) => {
    if (event.isComposing || event.target instanceof HTMLButtonElement) return;
    const shortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const types = [...event.key].length === 1 && !shortcut;
    const modified = event.altKey || event.getModifierState("AltGraph") || (event.shiftKey && !/\p{L}/u.test(event.key));
    tellGame("keyDown", event.code, modified ? "" : event.key);
    // The field reports what is typed in it, accents and all.
    if (event.target === field && (types || ["Dead", "Process", "Unidentified"].includes(event.key))) return;
    if (types) tellGame("text", event.key);
    if (!shortcut && !["F5", "F11", "F12"].includes(event.key)) event.preventDefault();
  });
  addEventListener("keyup", (event) => tellGame("keyUp", event.code));

  // A phone's keyboard names no keys, and reports Backspace only if there is something to delete.
  field.value = " ";
  field.addEventListener("beforeinput", (event) => {
    if (event.isComposing) return;
    event.preventDefault();
    const key = { deleteContentBackward: "Backspace", insertLineBreak: "Enter" }[event.inputType];
    if (event.inputType === "insertText") tellGame("text", event.data ?? "");
    for (const change of key ? ["keyDown", "keyUp"] : []) tellGame(change, String(key), "");
  });
  field.addEventListener("compositionupdate", (event) => tellGame("composing", event.data));
  field.addEventListener("compositionend", (event) => {
    tellGame("composing", "");
    tellGame("text", event.data);
    field.value = " ";
  });
}

/**
 * @param {Send} tellGame
 * @returns {() => void} Reports what has changed, since gamepads have to be asked.
 */
function followGamepads(tellGame) {
  /** @type {Map<string, number>} */
  const known = new Map();
  /** @type {(value: number, name: string, ...which: number[]) => void} */
  const report = (value, name, ...which) => {
    const key = `${name} ${which}`;
    if ((known.get(key) ?? 0) !== value) tellGame(name, ...which, value);
    known.set(key, value);
  };
  // A frame that may not use gamepads hears of none, and would be refused if it asked.
  let any = false;
  addEventListener("gamepadconnected", () => (any = true));
  return () => {
    for (const [index, pad] of any ? [...navigator.getGamepads()].entries() : []) {
      report(Number(pad?.connected ?? false), "pad", index);
      pad?.buttons.forEach((button, which) => report(Number(button.pressed), "padButton", index, which));
      pad?.axes.slice(0, 4).forEach((value, which) => report(value, "padAxis", index, which));
      pad?.buttons.slice(6, 8).forEach((trigger, which) => report(trigger.value ?? 0, "padAxis", index, which + 4));
    }
  };
}
