// Times the package in js/dist, for `cargo bench -- js`. It prints seconds, as JSON.
//
//   node bench.mjs first         loading, and the first 3x3 answer
//   node bench.mjs rest FOLDER   the boards in that folder's files

import { readFileSync } from "node:fs";

const began = performance.now();
const { distance, distances, solve } = await import("./dist/index.js");
const [part, folder] = process.argv.slice(2);

function seconds(job) {
  const start = performance.now();
  job();
  return (performance.now() - start) / 1000;
}

const median = (job) => [0, 1, 2, 3, 4].map(() => seconds(job)).sort((a, b) => a - b)[2];
const file = (name) => readFileSync(`${folder}/${name}`);
const lines = (name) => file(name).toString().trim().split("\n");

function first() {
  distance("13524678.", "46758123.");
  return (performance.now() - began) / 1000;
}

function rest() {
  const [starts, goals] = [file("starts.bin"), file("goals.bin")];
  const [small, fifteen, [large]] = ["3x3", "4x4", "5x5"].map((shape) => lines(`${shape}.txt`));
  return {
    packed: median(() => distances(starts, goals)),
    single: median(() => small.map((board) => distance(board, "last"))),
    first_fifteen: seconds(() => distance(fifteen[0], "last")),
    fifteen: seconds(() => distances(fifteen, "last")),
    large: seconds(() => solve(large, "last", { approx: true, effort: "10M" })),
  };
}

console.log(JSON.stringify(part === "first" ? first() : rest()));
