// Puts questions to the server that served the page. The static site has a file of its own here.

/** @import { Backend } from "./requests.js" */

/** @type {Backend} */
export const backend = {
  description: "openapi.json",

  async ask(route, parameters, signal) {
    const query = new URLSearchParams({ ...parameters, details: "true" });
    try {
      const response = await fetch(`v1/${route}?${query}`, { signal });
      const body = await response.json();
      if (response.ok) return { value: body };
      const { error, cause, settings } = body;
      // A server that allows less effort than this spends what it allows.
      const { effort, ...modest } = parameters;
      if (effort && error.startsWith("effort:")) return this.ask(route, modest, signal);
      const reason = cause || error;
      if (response.status < 500) return { problem: { kind: "refused", reason, settings } };
      return { problem: { kind: response.status === 503 ? "away" : "failed", reason } };
    } catch {
      return { problem: { kind: "away", reason: "the server cannot be reached" } };
    }
  },
};
