import { parentPort } from "node:worker_threads";
import type { TraceFile } from "../conformance/trace-file.js";
import { checkTraces } from "../conformance/traces.js";
import { type Check, type PortableObligation, unpacked } from "../obligation.js";
import { search, withMachine } from "./search.js";

export type CheckerJob = { readonly checks: readonly Check[] } | { readonly traces: readonly TraceFile[] };

parentPort?.on("message", async ({ obligation, job }: { obligation: PortableObligation; job: CheckerJob }) => {
  const reply = await withMachine(unpacked(obligation), (machine) =>
    "checks" in job ? search(machine, job.checks) : checkTraces(machine, job.traces),
  );
  parentPort?.postMessage(reply);
});
