// Building and patching elements.

export const byId = (id) => document.getElementById(id);

/** An element. `onclick` and the like are listeners; an attribute that is false or missing is left out. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** A text object or markdown block. Its `html` was escaped by the server, in page/markup.py. */
export function text(object, tag = "div") {
  const element = h(tag, { class: `text ${object.type}` });
  element.innerHTML = object.html;
  return element;
}

/**
 * Makes `parent` hold one child for each [key, draw] pair. A child whose key is unchanged stays in place,
 * so that focus, selections and open menus outlive a live update.
 */
export function patch(parent, entries) {
  const keys = new Set(entries.map(([key]) => key));
  for (const child of [...parent.children]) if (!keys.has(child.dataset.key)) child.remove();
  const kept = new Map([...parent.children].map((child) => [child.dataset.key, child]));
  entries.forEach(([key, draw], index) => {
    const child = kept.get(key) ?? draw();
    child.dataset.key = key;
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}
