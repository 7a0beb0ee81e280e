// Keeps the page's state over a reload. Each tab has its own.

/** @import { Saved } from "./model.js" */

const KEY = "slidebase page";

/** What was saved last, with the address that the page had then. @returns {(Saved & {link: string}) | undefined} */
export const load = () => ifAllowed(() => JSON.parse(sessionStorage[KEY]));

/** @param {Saved} saved */
export function store(saved) {
  ifAllowed(() => sessionStorage.setItem(KEY, JSON.stringify({ ...saved, link: location.search })));
}

/**
 * A browser may forbid storage, and the page works without it.
 * @template T
 * @param {() => T} access
 */
function ifAllowed(access) {
  try {
    return access();
  } catch {
    return undefined;
  }
}
