// Runs the built command line again and again in one thread, which saves each run the start of Node and of the parsers.
import { parentPort, workerData } from "node:worker_threads";
import { main } from "../../dist/cli.js";

const { answers, finished } = workerData;

parentPort.on("message", async ({ args, group, cwd, env }) => {
  const output = { stdout: [], stderr: [] };
  for (const stream of ["stdout", "stderr"]) {
    process[stream].removeAllListeners("error");
    process[stream].write = (chunk) => output[stream].push(Buffer.from(chunk)) > 0;
  }
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.cwd = () => cwd;
  process.exitCode = 0;

  await main(args, group);

  const [stdout, stderr] = [output.stdout, output.stderr].map((chunks) => Buffer.concat(chunks).toString());
  answers.postMessage({ status: process.exitCode, stdout, stderr });
  Atomics.store(finished, 0, 1);
  Atomics.notify(finished, 0);
});
