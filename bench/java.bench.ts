import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { againstParsing } from "./against-parsing.js";
import { scratchProject } from "./measure.js";

/** `JAVA_SOURCES` names any large source root. Without it, the `java.*` packages of a JDK's base module are taken. */
function findSources(): string {
  if (process.env.JAVA_SOURCES) return process.env.JAVA_SOURCES;
  const jdks = existsSync("/usr/lib/jvm") ? readdirSync("/usr/lib/jvm") : [];
  const archive = jdks.map((jdk) => join("/usr/lib/jvm", jdk, "lib/src.zip")).find(existsSync);
  if (!archive) throw new Error("Install openjdk-17-source, or set JAVA_SOURCES to a folder of Java source.");
  const cwd = scratchProject({});
  execFileSync("jar", ["xf", archive, "java.base/java"], { cwd });
  return join(cwd, "java.base");
}

againstParsing({ language: "Java", extension: ".java", parts: { src: findSources() }, cachedShare: 0.25 });
