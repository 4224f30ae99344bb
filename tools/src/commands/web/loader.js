// Fetches the program and its data, and hands over to the script that the program carries.
"use strict";

/** @typedef {{ url: string, size: number }} Download */

async function loadPage() {
  const holder = /** @type {HTMLElement} */ (document.getElementById("plan"));
  /** @type {{ start: "startGame" | "startViewer", name: string, zipped: boolean, wasm: Download, data: Download }} */
  const plan = JSON.parse(String(holder.textContent));
  holder.remove();
  const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
  bar.max = plan.wasm.size + plan.data.size;

  /** @type {(download: Download, zipped?: boolean) => Promise<Uint8Array<ArrayBuffer>>} */
  const load = async ({ url, size }, zipped) => {
    try {
      const response = await fetch(url);
      if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
      let received = 0;
      const counter = new TransformStream({
        transform(part, onward) {
          received += part.length;
          bar.value += part.length;
          onward.enqueue(part);
        },
      });
      const counted = response.body.pipeThrough(counter);
      const bytes = await new Response(zipped ? counted.pipeThrough(new DecompressionStream("gzip")) : counted).arrayBuffer();
      if (received !== size) throw new Error(`it has ${received} bytes, and should have ${size}`);
      return new Uint8Array(bytes);
    } catch (cause) {
      if (url.startsWith("data:")) throw new Error(`This file is damaged: ${cause}`, { cause });
      const hint = location.protocol === "file:" ? " A folder has to be served; only a single .html file opens from disk." : "";
      throw new Error(`${url.split("?")[0]} could not be downloaded: ${/** @type {Error} */ (cause).message}.${hint}`, { cause });
    }
  };

  try {
    const [wasm, data] = await Promise.all([load(plan.wasm, plan.zipped), load(plan.data)]);
    const module = await WebAssembly.compile(wasm);
    const [section] = WebAssembly.Module.customSections(module, "tickreel.js");
    if (!section) throw new Error("This program was not built with a Tickreel that runs in browsers.");
    const script = new TextDecoder().decode(section);
    document.head.append(Object.assign(document.createElement("script"), { textContent: script }));
    await window[plan.start]({ wasm, module, script, data, name: plan.name });
  } catch (error) {
    const notice = Object.assign(document.createElement("p"), { textContent: /** @type {Error} */ (error).message });
    document.getElementById("notices")?.append(notice);
  }
  bar.remove();
}

loadPage();
