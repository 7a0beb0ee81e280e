// Shows an answer of its own, and one of its worker's.

import { distance } from "slidebase";

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
worker.postMessage("123.46758");
worker.onmessage = ({ data }) => {
  const output = document.body.appendChild(document.createElement("output"));
  output.textContent = `${distance("13524678.", "46758123.")} ${data}`;
};
