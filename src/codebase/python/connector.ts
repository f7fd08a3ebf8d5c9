import { posix } from "node:path";
import type { Dependencies } from "../../model/code-index.js";
import type { Connector, LanguageIndex, Sources } from "../connector.js";
import { linkOutlines } from "../outline/link.js";
import { Modules } from "./modules.js";
import { Names } from "./names.js";
import type { PythonOutline } from "./nodes.js";
import { dependenciesIn, type PythonProject } from "./projects.js";
import { summariser } from "./syntax.js";

export const connector: Connector<PythonOutline> = {
  isTest: (path) => /(?:^|\/)(?:tests\/|(?:test_[^/]*|[^/]*_test|tests|conftest)\.py$)/.test(path),
  // A folder with `{{` in its name is a template for a project, which Cookiecutter or Copier fills in.
  isForeign: (path, { paths }) =>
    /(?:^|\/)(?:site-packages|__pycache__|\.tox|\.nox|\.?venv\/bin|[^/]*\{\{[^/]*)\//.test(path) ||
    (path.includes("/bin/") && paths.includes(path.replace(/\/bin\/.*/, "/pyvenv.cfg"))),
  summariser,
  link,
  tests: {
    mayHoldTests: (path) => /(?:^|\/)(?:test[^/]*|[^/]*_test)\.py$/.test(path) && !path.includes("site-packages/"),
    read: async (source) => (await import("./tests.js")).readTests(source),
  },
};

function link(sources: Sources<PythonOutline>): LanguageIndex {
  const modules = new Modules(sources);
  const names = new Names(sources, modules);
  const dependencies = new Map<PythonProject, Dependencies>();
  const index = linkOutlines(sources, (path) => names.in(path));
  return {
    ...index,
    files: index.files.map((file) =>
      file.module.at(-1) === "__init__" ? { ...file, opens: file.module.slice(0, -1) } : file,
    ),
    dependenciesOf({ path }) {
      const project = modules.projectAround(posix.dirname(posix.join(sources.tree.root, path)));
      if (project && !dependencies.has(project)) dependencies.set(project, dependenciesIn(project));
      return project && dependencies.get(project);
    },
  };
}
