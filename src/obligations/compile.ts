import type { Concern, PatternApplication } from "../model/intent.js";
import type { Claim } from "../model/obligations.js";
import type { Project } from "../project/project.js";
import { sentence } from "./decide.js";
import { emitObligation } from "./emit.js";
import { identifier } from "./names.js";
import type { Obligation } from "./obligation.js";
import { parseModule } from "./tla/module.js";
import { readSpec, Spec } from "./tla/spec.js";
import { SpecProblem } from "./tla/syntax.js";

/** A claim with its obligation, or with the reason that it has none. */
export type Compiled = { readonly claim: Claim } & (
  | { readonly obligation: Obligation; readonly problem?: undefined }
  | { readonly obligation?: undefined; readonly problem: string }
);

/** Every application that names a spec, in the order written. */
export function compileConcerns(project: Project, concerns: readonly Concern[]): Compiled[] {
  const moduleNames = new Set<string>();
  return concerns.flatMap(({ name: concern, applications }) =>
    applications.flatMap((application): Compiled[] => {
      const { pattern, target, refines, location } = application;
      if (!refines) return [];
      const claim = { concern, pattern: pattern.name, target, refines: refines.path, location };
      return [
        compiledOrProblem(claim, () =>
          compile(claim, application, readSpec(project.files, project.path(refines.path)), moduleNames),
        ),
      ];
    }),
  );
}

export function compiledOrProblem(claim: Claim, obligation: () => Obligation): Compiled {
  try {
    return { claim, obligation: obligation() };
  } catch (error) {
    if (error instanceof SpecProblem) return { claim, problem: sentence(error.message) };
    throw error;
  }
}

function compile(claim: Claim, application: PatternApplication, spec: Spec, moduleNames: Set<string>): Obligation {
  const base = identifier(`${claim.concern}_${claim.pattern}_${claim.target}`).slice(0, 200);
  let name = base;
  // Each is a file, and some file systems ignore case.
  for (let suffix = 2; moduleNames.has(name.toLowerCase()) || spec.modules.has(name); suffix++)
    name = `${base}_${suffix}`;
  moduleNames.add(name.toLowerCase());
  const { text, plan } = emitObligation(name, claim.concern, application, spec);
  return { spec: new Spec(parseModule(text, `${name}.tla`), spec.modules.values()), plan };
}
