import { error, warning } from "./definition.js";

export const obligationDiagnostics = {
  "engine-not-found": error(
    "`--engine` names a model checker that is not installed, or `TLA2TOOLS_JAR` leads to none.",
    ({ cause }: { cause: string }) => `${cause}, or pass --engine embedded.`,
  ),
  "not-compiled": error(
    "`intent verify` was given a folder that `intent compile` did not write.",
    () => "There is no obligations.json here. Write the folder with `intent compile --output`.",
  ),
  "output-in-the-way": error(
    "`intent compile` would overwrite a file that it did not write.",
    () => "This file was not written by `intent compile`, and was left as it is. Choose another --output.",
  ),
  "nothing-to-compile": warning(
    "An `apply` has no `refines`, so it gives no obligation.",
    ({ pattern, target }: { pattern: string; target: string }) =>
      `${pattern} on ${target} names no spec, so there is nothing to compile. Add refines "Spec.tla" to have it model-checked.`,
  ),
  "needs-a-spec": error(
    "An `apply` has a `driver`, `traces` or a `code` argument, and no `refines`.",
    ({ keyword }: { keyword: string }) =>
      `${keyword} holds the code to a spec, and this apply names none. Add refines "Spec.tla".`,
  ),
};
