// What a reload should not lose. It stays in this tab, and goes when the tab closes.

const keyOf = (name) => `polyseme.1.${name}`;

export function recall(name, otherwise) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name))) ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Storage may be full or turned off. The page still warns before corrections are lost. */
export function remember(name, value) {
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {}
}
