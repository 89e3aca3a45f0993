export const byId = (id) => document.getElementById(id);

/** Strings among the children become text nodes, so nothing is ever read as markup. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    if (name.startsWith("on")) made[name] = value;
    else if (name.startsWith("--")) made.style.setProperty(name, value);
    else made.setAttribute(name, value);
  }
  return fill(made, ...children);
}

/** Replace the children. Lists are flattened, and empty values are left out. */
export function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) parent.append(child);
  return parent;
}

export const button = (attributes, ...children) =>
  element("button", { type: "button", ...attributes }, ...children);

export const plain = (lemma) => lemma.replaceAll("_", " ");

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function percent(probability) {
  return probability < 0.005 ? "<1%" : `${Math.round(probability * 100)}%`;
}
