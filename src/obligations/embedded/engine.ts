import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { bundledPath } from "../../host/package.js";
import type { TracesVerdict } from "../../model/obligations.js";
import type { TraceFile } from "../conformance/trace-file.js";
import { type Engine, outOfRoom, outOfTime, type SearchOutcome, type Undecided } from "../engines/engine.js";
import { type Check, type Obligation, packed } from "../obligation.js";
import type { CheckerJob } from "./checker.worker.js";

/** Evaluates the spec in a thread, which can be ended at the time limit and can run out of memory by itself. */
export class EmbeddedEngine implements Engine {
  readonly name = "embedded";
  private worker: Worker | undefined;

  constructor(private readonly timeoutSeconds: number) {}

  search(obligation: Obligation, checks: readonly Check[]): Promise<SearchOutcome> {
    return this.ask(obligation, { checks });
  }

  checkTraces(obligation: Obligation, traces: readonly TraceFile[]): Promise<TracesVerdict | Undecided> {
    return this.ask(obligation, { traces });
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
    this.worker = undefined;
  }

  private async ask<Reply>(obligation: Obligation, job: CheckerJob): Promise<Reply | Undecided> {
    this.worker ??= new Worker(bundledPath("checker.worker.js"), { execArgv: [], resourceLimits: { stackSizeMb: 16 } });
    this.worker.postMessage({ obligation: packed(obligation), job });
    try {
      const [reply] = await once(this.worker, "message", { signal: AbortSignal.timeout(this.timeoutSeconds * 1000) });
      return reply;
    } catch (error) {
      await this.close();
      const { code } = error as NodeJS.ErrnoException;
      if (code === "ABORT_ERR") return outOfTime(this.timeoutSeconds);
      if (code === "ERR_WORKER_OUT_OF_MEMORY") return { kind: "undecided", cause: outOfRoom };
      throw error;
    }
  }
}
