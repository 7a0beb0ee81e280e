// Starts the WebAssembly module, and starts it again after a call that could not return.

import * as engine from "./engine.js";
import { SlidebaseError } from "./error.js";
import { wasm } from "./wasm.js";

engine.initSync({ module: wasm() });

let restarts = 0;

/** It changes whenever a new instance replaces the old one, and so all objects in its memory. */
export const instanceNumber = () => restarts;

/**
 * Runs a call into the module. When memory runs out, the call stops in the middle, perhaps with a
 * table half built. A new instance then replaces the old one, whose memory is freed.
 * @template T
 * @param {(module: typeof engine) => T} action
 */
export function call(action) {
  try {
    return action(engine);
  } catch (cause) {
    if (!(cause instanceof WebAssembly.RuntimeError || cause instanceof RangeError)) throw cause;
    engine.__wbg_reset_state();
    restarts++;
    const message = "the WebAssembly module stopped, most likely because it ran out of memory";
    throw Object.assign(new SlidebaseError(message, "limit"), { cause });
  }
}
