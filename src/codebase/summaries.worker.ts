import { workerData } from "node:worker_threads";
import { Files } from "../host/files.js";
import { languages } from "./languages.js";
import { Summaries, type WorkerData } from "./summaries.js";

const { settings, taken, results }: WorkerData = workerData;
const { connector } = (await languages.find(({ name }) => name === settings.language)?.load()) ?? {};
if (!connector) throw new Error(`There is no connector for ${settings.language}.`);
const summaries = new Summaries(new Files(settings.root), settings, await connector.summariser());

// Rules go through the files from the first, so starting from the last keeps out of the main thread's way.
for (const [place, path] of [...settings.paths.entries()].reverse()) {
  if (Atomics.exchange(taken, place, 1) === 0) results.postMessage(summaries.summarised(path));
}
