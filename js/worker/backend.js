// Puts the page's questions to workers, so that it needs no server.

/** @import { Backend, Outcome } from "./requests.js" */
/** @typedef {{question: object, settle: (outcome: Outcome<unknown>) => void}} Job */

/** A search that nobody awaits may run on this long: to stop it is to lose the worker's tables. */
const GRACE_MS = 2000;

/** A worker, and the jobs that wait for it. The first is under way. */
class Lane {
  /** @type {Job[]} */
  #jobs = [];
  /** @type {Worker | undefined} */
  #worker;

  /** @param {object} question @param {AbortSignal} signal @returns {Promise<Outcome<unknown>>} */
  ask(question, signal) {
    return new Promise((settle) => {
      const job = { question, settle };
      signal.addEventListener("abort", () => this.#abandon(job));
      if (this.#jobs.push(job) === 1) this.#next();
    });
  }

  /** @param {Job} job */
  #abandon(job) {
    if (job !== this.#jobs[0]) this.#jobs = this.#jobs.filter((other) => other !== job);
    else setTimeout(() => job === this.#jobs[0] && this.#fail("the search was stopped"), GRACE_MS);
  }

  #next() {
    if (this.#jobs.length === 0) return;
    this.#worker ??= this.#start();
    this.#worker.postMessage(this.#jobs[0].question);
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => this.#finish(data);
    worker.onerror = () => this.#fail("the solver could not run in this browser");
    return worker;
  }

  /** @param {Outcome<unknown>} outcome */
  #finish(outcome) {
    this.#jobs.shift()?.settle(outcome);
    this.#next();
  }

  /** @param {string} reason */
  #fail(reason) {
    // An answer that is already on its way must not be taken for that of the next job.
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#finish({ problem: { kind: "failed", reason } });
  }
}

// What takes no search is answered at once, even during a long one.
const [quick, slow] = [new Lane(), new Lane()];

/** @type {Backend} */
export const backend = {
  ask(route, parameters, signal) {
    const isQuick = ["board", "pair"].includes(route) || parameters.effort === "0";
    return (isQuick ? quick : slow).ask({ route, parameters }, signal);
  },
};
