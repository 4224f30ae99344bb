// The page as the game's window: its size and visibility, and what the game asks of it.

/** @type {(canvas: HTMLCanvasElement, tellGame: Send, draw: () => void) => void} */
function followWindow(canvas, tellGame, draw) {
  let known = "";
  const measure = () => {
    const box = canvas.getBoundingClientRect();
    const size = [box.width, box.height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
    if (known === (known = `${size} ${devicePixelRatio}`)) return;
    [canvas.width, canvas.height] = size;
    tellGame("resized", ...size, devicePixelRatio);
    draw();
  };
  const followDensity = () => {
    measure();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followDensity, { once: true });
  };
  followDensity();
  new ResizeObserver(measure).observe(canvas);

  const showVisibility = () => tellGame(document.hidden ? "hidden" : "visible");
  document.addEventListener("visibilitychange", showVisibility);
  addEventListener("pageshow", showVisibility);
  addEventListener("pagehide", () => tellGame("hidden"));
  if (document.hidden) showVisibility();
  for (const change of ["blur", "focus"]) addEventListener(change, () => tellGame(change));
}

/** @type {(canvas: HTMLCanvasElement, field: HTMLInputElement, tellGame: Send) => Handlers} */
function windowHandlers(canvas, field, tellGame) {
  const wishes = { fullscreen: false, captured: false, typing: false };
  // Browsers grant these only around a gesture, so each gesture asks again.
  const insist = () => {
    if (wishes.typing) field.focus({ preventScroll: true });
    if (!navigator.userActivation.isActive) return;
    const refused = (/** @type {Error} */ error) => console.warn(error.message);
    if (wishes.captured && !document.pointerLockElement) canvas.requestPointerLock?.()?.catch(refused);
    if (wishes.fullscreen) document.documentElement.requestFullscreen?.().catch(refused);
    wishes.fullscreen = false;
  };
  canvas.addEventListener("pointerup", insist);
  addEventListener("keydown", (event) => event.key === "Escape" || insist());
  // The browser keeps the Escape that frees the mouse, and games rely on hearing it.
  document.addEventListener("pointerlockchange", () => {
    if (document.pointerLockElement || !wishes.captured) return;
    for (const change of ["keyDown", "keyUp"]) tellGame(change, "Escape", "");
  });

  /** @type {string | undefined} */
  let pasted;
  addEventListener("paste", (event) => (pasted = event.clipboardData?.getData("text")));

  /** @type {(event: DeviceMotionEvent) => void} */
  const feel = ({ accelerationIncludingGravity: felt }) => {
    const [x, y, z] = [felt?.x, felt?.y, felt?.z].map((it) => (it ?? 0) / 9.80665);
    const angle = (screen.orientation.angle * Math.PI) / 180;
    const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
    if (x || y || z) tellGame("gravity", y * sin - x * cos, y * cos + x * sin, z);
  };

  return {
    title: (title) => (document.title = title),
    icon(width, pixels) {
      const image = new ImageData(new Uint8ClampedArray(pixels.buffer), width);
      const picture = element("canvas", { width, height: image.height });
      picture.getContext("2d")?.putImageData(image, 0, 0);
      document.querySelector("link[rel=icon]")?.setAttribute("href", picture.toDataURL());
    },
    rumble(which, strength, seconds) {
      const effect = { duration: seconds * 1000, strongMagnitude: strength, weakMagnitude: strength };
      for (const pad of navigator.getGamepads?.() ?? []) {
        if (which < 0 || pad?.index === which) pad?.vibrationActuator?.playEffect("dual-rumble", effect);
      }
    },
    fullscreen(on) {
      wishes.fullscreen = on;
      if (on) insist();
      else if (document.fullscreenElement) document.exitFullscreen();
    },
    cursor(visible, captured) {
      canvas.style.cursor = visible || captured ? "" : "none";
      wishes.captured = captured;
      if (captured) insist();
      else document.exitPointerLock?.();
    },
    typing(x, y) {
      wishes.typing = x !== undefined;
      if (!wishes.typing) return field.blur();
      field.style.left = `${x / devicePixelRatio}px`;
      field.style.top = `${y / devicePixelRatio}px`;
      insist();
    },
    copy: (text) => navigator.clipboard?.writeText(text).catch(console.warn),
    async paste() {
      const text = pasted ?? (await navigator.clipboard?.readText().catch(console.warn));
      pasted = undefined;
      tellGame("pasted", text ?? "");
    },
    accelerometer: (on) => (window.ondevicemotion = on ? feel : null),
  };
}
