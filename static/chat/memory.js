// What outlives a page. The server keeps nothing that was typed, so the transcript and `recall` live only here.

const stored = (storage) =>
  new Proxy({}, {
    get: (_, name) => JSON.parse(storage.getItem(`chat.${name}`)),
    set: (_, name, value) => {
      if (value === null) storage.removeItem(`chat.${name}`);
      else storage.setItem(`chat.${name}`, JSON.stringify(value));
      return true;
    },
  });

export const tab = stored(sessionStorage);
// Holds only `talking`: whether this browser has a conversation, which a new tab cannot otherwise know.
export const browser = stored(localStorage);

// restore.js puts these regions back on the next page.
export function keep(region) {
  tab[region.id] = region.innerHTML;
}
