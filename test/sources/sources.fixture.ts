import { diagnosticsOf } from "../../src/model/diagnostic.js";
import { formatPlace } from "../../src/model/location.js";
import { openProject } from "../../src/project/project.js";
import { sandbox } from "../support/sandbox.js";

/** What `model.ddd` comes to among these files: a line for each requirement, and for each problem. */
export async function read(files) {
  const project = await openProject({ cwd: sandbox(files).root });
  const { model, diagnostics } = await project
    .modelWithErrors("model.ddd")
    .catch((error) => ({ diagnostics: diagnosticsOf(error) }));
  return {
    model,
    requirements: model?.requirements.map(
      ({ id, parents, title, location }) => `${id} < ${parents.join()} | ${title} | ${formatPlace(location)}`,
    ),
    passedOver: model?.sources.flatMap(({ passedOver }) => passedOver.map(({ count, cause }) => `${count} ${cause}`)),
    problems: diagnostics.map(({ code, location }) => `${code} ${formatPlace(location)}`),
  };
}
