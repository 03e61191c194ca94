// node run.mjs ENGINE JOB.json: steps one engine at 60 Hz and prints its figures as JSON.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [engine, path] = process.argv.slice(2);
const job = JSON.parse(readFileSync(path, "utf8"));
const { build } = await import(`./${engine}.mjs`);
const world = await build(job, createRequire(job.packages));

const times = [];
const tracks = [];
let positions;
for (let spent = 0; times.length < job.steps || (spent < job.ms && times.length < job.most); ) {
  const start = performance.now();
  world.step();
  times.push(performance.now() - start);
  spent += times.at(-1);
  if (times.length <= job.steps) tracks.push(world.positions(job.tracked));
  if (times.length === job.steps) positions = world.positions(1e9);
}
const megabytes = process.resourceUsage().maxRSS / 1024;
console.log(JSON.stringify({ times, tracks, positions, megabytes, ...world.extras?.() }));
