import { type Check, configurationText, type Obligation } from "../obligation.js";
import type { Engine, SearchOutcome } from "./engine.js";
import { runExternal } from "./external.js";
import { readTlcOutput } from "./tlc-output.js";

/** One worker, which is TLC's default, makes the counterexample a shortest one and the same every time. */
const flags: readonly string[] = ["-tool", "-metadir", "states", "-config", "Run.cfg"];

export class TlcEngine implements Engine {
  readonly name = "tlc";

  constructor(
    private readonly launcher: readonly string[],
    private readonly timeoutSeconds: number,
  ) {}

  search({ spec, plan }: Obligation, checks: readonly Check[]): Promise<SearchOutcome> {
    const { launcher, timeoutSeconds } = this;
    return runExternal(
      { spec, configuration: configurationText(plan, checks), command: [...launcher, ...flags], timeoutSeconds },
      (result) => readTlcOutput(result, checks, spec),
    );
  }
}
