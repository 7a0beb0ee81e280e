// Solves each board that it is sent, even one sent before it has loaded.

import { solve } from "slidebase";

addEventListener("message", ({ data }) => postMessage(solve(data, "last")));
