import type { News } from "./process.js";

// A reporter plugin, which Stryker loads into the process of `stryker.worker.ts`. The types are the parts of its API that are read.

interface DryRun {
  readonly result: { readonly tests: readonly { id: string; name: string; fileName?: string }[] };
}

interface Plan {
  readonly mutantPlans: readonly {
    readonly mutant: {
      readonly fileName: string;
      /** Lines start at 0. */
      readonly location: Readonly<Record<"start" | "end", { readonly line: number }>>;
      readonly coveredBy?: readonly string[];
    };
  }[];
}

function tell(news: News): void {
  process.send?.({ throughline: news });
}

class Reporter {
  private tests: DryRun["result"]["tests"] = [];

  onDryRunCompleted({ result }: DryRun): void {
    this.tests = result.tests;
  }

  onMutationTestingPlanReady({ mutantPlans }: Plan): void {
    tell({
      kind: "planned",
      tests: this.tests.map(({ id, name, fileName }) => ({ id, name, path: fileName })),
      mutants: mutantPlans.map(({ mutant: { fileName, location, coveredBy = [] } }) => ({
        path: fileName,
        lines: [location.start.line + 1, location.end.line + 1],
        coveredBy,
      })),
    });
  }

  onMutantTested(): void {
    tell({ kind: "tested" });
  }
}

export const strykerPlugins = [{ kind: "Reporter", name: "throughline", injectableClass: Reporter }];
