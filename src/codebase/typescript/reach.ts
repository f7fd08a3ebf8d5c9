import type { BlindSpot, Reach } from "../../model/code-index.js";
import { uniqueBy } from "../../model/collections.js";
import type { Destination, Linker } from "./linker.js";
import type { ModuleGraph } from "./module-graph.js";
import { roles, siteLength, unpackName } from "./summary.js";

/** What most rules need to know of most files. */
export interface FileReach {
  readonly reach: Reach;
  readonly blindSpots: readonly BlindSpot[];
}

/** Where a file's uses lead, without building them: each name is followed once, and only its files are noted. */
export function reachOf(linker: Linker, graph: ModuleGraph, path: string): FileReach {
  const { body } = graph.summaryOf(path);
  const reached = { files: new Set<string>(), packages: new Set<string>(), globals: new Set<string>() };
  // Even a file without imports has a configuration, which must not be broken.
  const { resolve } = graph.importer(path);
  const own = [...body.blindSpots];
  const inBarrels: BlindSpot[] = [];
  for (const { kind, specifier, line, column } of body.requests) {
    const resolution = resolve(kind, specifier);
    if (resolution.kind === "unresolved") own.push({ kind: "unresolved-import", line, column, detail: specifier });
    if (resolution.kind === "file" && resolution.importedAs !== undefined) reached.packages.add(resolution.importedAs);
  }

  const note = ({ target, trail, lostAt }: Destination, site: number): void => {
    if (target.kind === "file") reached.files.add(target.path);
    else reached[target.kind === "package" ? "packages" : "globals"].add(target.name);
    for (let step = trail; step; step = step.before) reached.files.add(step.hop.path);
    if (lostAt === undefined || target.kind !== "file" || target.path === path) return;
    const [line = 1, column = 1] = body.sites.slice(site + 3, site + 5);
    inBarrels.push({ kind: "unresolved-import", line, column, detail: lostAt, through: target.path });
  };
  const rolesSeen = new Uint8Array(body.names.length);
  for (let site = 0; site < body.sites.length; site += siteLength) {
    const index = body.sites[site] ?? 0;
    const role = body.sites[site + 1] ?? 0;
    const packed = body.names[index] ?? "";
    if ((rolesSeen[index] ?? 0) & (1 << role)) continue;
    rolesSeen[index] = (rolesSeen[index] ?? 0) | (1 << role);
    // Most names are the file's own, and bare ones lead nowhere else.
    if (isBareLocal.test(packed)) {
      reached.files.add(path);
      continue;
    }
    const named = linker.follow(path, unpackName(packed));
    for (const destination of role === roles.import ? named : linker.withFiles(named, role === roles.reExportAll))
      note(destination, site);
  }

  const blindSpots = [...own, ...uniqueBy(inBarrels, ({ detail, through }) => `${through}\n${detail}`)];
  return {
    reach: { files: [...reached.files], packages: [...reached.packages], globals: [...reached.globals] },
    blindSpots: blindSpots.sort((a, b) => a.line - b.line || a.column - b.column),
  };
}

const isBareLocal = /^local\n.*\n$/;
