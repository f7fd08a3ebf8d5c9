import { didYouMean, quoted } from "../wording.js";
import { error, warning } from "./definition.js";

export const reviewDiagnostics = {
  "unknown-weakening": error(
    "`--accept` was given an id that the review does not list.",
    ({ id, suggestion }: { id: string; suggestion?: string }) =>
      `This review has no weakening ${quoted(id)}.${didYouMean(suggestion)} An id changes when its change is edited, so run the review again.`,
  ),
  "void-acceptance": warning(
    "A recorded acceptance does not count.",
    ({ id, cause }: { id: string; cause: string }) => `The acceptance of ${id} does not count: ${cause}.`,
  ),
  "unreviewed-model": warning(
    "A `.ddd` file beside the model changed, and the model does not import it.",
    () => "This file changed, and is no part of the model that was reviewed. Review it too, with --model.",
  ),
  "unread-tests": warning(
    "A changed file holds a backing test, and what its tests check cannot be read.",
    ({ cause }: { cause: string }) =>
      `The tests in this file were not compared in full, since ${cause}. Read its diff.`,
  ),
  "unread-submodule": warning(
    "A submodule changed, and is not checked out.",
    () => "This submodule changed, but is not checked out, so what changed in it is not known.",
  ),
};
