// A game's HTTP requests, through `fetch`. `services.rs` is the other side.

/**
 * @param {Send} tellGame
 * @param {Store} store
 * @returns {Handlers}
 */
function httpHandlers(tellGame, store) {
  /** @type {Map<number, AbortController>} */
  const running = new Map();

  /** @type {(ticket: number, response: Response, limit: number) => Promise<Uint8Array | undefined>} */
  const readBody = async (ticket, response, limit) => {
    const total = response.headers.has("content-encoding") ? 0 : Number(response.headers.get("content-length"));
    const reader = response.body?.getReader();
    const parts = [];
    let received = 0;
    for (let part; (part = (await reader?.read())?.value); parts.push(part)) {
      received += part.length;
      if (Math.max(received, total) > limit) return void reader?.cancel();
      tellGame("fetching", ticket, received, total);
    }
    return new Uint8Array(await new Blob(parts).arrayBuffer());
  };

  /** @type {(ticket: number, request: Request, download: string, limit: number, tries: number) => Promise<Value[]>} */
  const attempt = async (ticket, request, download, limit, tries) => {
    try {
      const response = await fetch(request);
      let body = await readBody(ticket, response, limit);
      if (!body) return ["size", `the reply is over the limit of ${limit} bytes`];
      if (download && response.ok) {
        const [outcome, reason] = await store("put", "downloads", download, 0, body);
        if (outcome !== "done") return ["storage", reason];
        body = new Uint8Array();
      }
      const headers = [...response.headers].map((header) => header.join(":"));
      return ["answer", response.status, headers.join("\n"), body, tries];
    } catch {
      if (request.signal.aborted) return ["timeout", "the server took too long"];
      return ["connection", "the connection failed, or the server does not allow this page (CORS)"];
    }
  };

  return {
    cancel: (ticket) => running.get(ticket)?.abort(),
    async fetch(ticket, url, body, download, mostTries, limit, timeout, pause, longestPause, ...words) {
      const cancel = new AbortController();
      running.set(ticket, cancel);
      /** @type {Value[]} */
      let reply = [];
      try {
        const headers = new Headers();
        for (let at = 0; at < words.length; at += 2) headers.append(words[at], words[at + 1]);
        const method = body ? { method: "POST", body } : {};
        for (let tries = 1; !cancel.signal.aborted; tries++, pause *= 2) {
          const signal = AbortSignal.any([cancel.signal, AbortSignal.timeout(Math.ceil(Math.min(timeout, 2 ** 31)))]);
          const request = new Request(url, { ...method, headers, signal, credentials: "omit" });
          reply = await attempt(ticket, request, download, limit, tries);
          // A browser does not say whether a request that failed was sent, so a POST is never repeated.
          const passing = /^(timeout|connection|answer (408|429|5))/.test(`${reply[0]} ${reply[1]}`);
          if (body || !passing || tries >= mostTries) break;
          const asked = /^retry-after:(\d+)$/m.exec(String(reply[2]));
          const wait = asked ? Math.min(Number(asked[1]) * 1000, longestPause) : pause;
          await new Promise((resolve) => setTimeout(resolve, wait));
        }
      } catch {
        reply = ["request", "the address or a header is not valid"];
      }
      running.delete(ticket);
      if (!cancel.signal.aborted) tellGame("fetched", ticket, ...reply);
    },
  };
}
