// Making elements, and telling the player things. Text is only ever given to the page as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "style">> & { style?: string }} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Shows a message at the foot of the page, until it is closed or removed.
 * @param {string} text
 * @param {Record<string, () => void>} buttons
 */
function notify(text, buttons = {}) {
  const notice = element("p", {}, text);
  for (const [label, onclick] of Object.entries({ ...buttons, Close: () => notice.remove() })) {
    notice.append(" ", element("button", { onclick }, label));
  }
  document.getElementById("notices")?.append(notice);
  return notice;
}
