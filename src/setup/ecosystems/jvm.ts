import { type Ecosystem, type PackageFolder, titlesBy } from "./ecosystem.js";

const testFile = /(?:^|\/)src\/test\/.*\.(?:java|kt|groovy|scala)$/;
const titles = titlesBy(
  /^[ \t]*@Test\s+(?:public\s+)?(?:void|fun)\s+(\w+)\(\)/gm,
  /@(?:Disabled|Enabled|Ignore|DisplayName|Tag|Category|Nested)|\b(?:abstract class|interface|assume[A-Z]\w*)\b/,
);

export const maven: Ecosystem = {
  manifest: /^pom\.xml$/,
  testFile,
  innerPackages: "run",
  sourceFolder,
  tests(folder) {
    const mvn = `${folder.has("mvnw") ? "./mvnw" : "mvn"} --batch-mode`;
    return {
      runner: "Maven",
      // `clean` removes the reports of classes that are gone. A failing test would stop the modules after its own.
      report: {
        adapter: "junit",
        reportPath: "**/target/surefire-reports/TEST-*.xml",
        command: `${mvn} clean test -Dmaven.test.failure.ignore=true`,
      },
      // Writing the reports again would make them stale.
      command: `${mvn} test -DdisableXmlReport=true`,
      testFiles: folder.testFiles.filter((path) => /(?:\/Test\w*|Tests?|TestCase)\.\w+$/.test(path)),
      writes: inEachModule(folder, "target"),
    };
  },
  titles,
};

export const gradle: Ecosystem = {
  manifest: /^(?:build|settings)\.gradle(?:\.kts)?$/,
  testFile,
  innerPackages: "run",
  sourceFolder,
  tests(folder) {
    const program = folder.has("gradlew") ? "./gradlew" : "gradle";
    return {
      runner: "Gradle",
      // Without `cleanTest`, Gradle skips tests that it has run on the same code, and writes no report.
      report: {
        adapter: "junit",
        reportPath: "**/build/test-results/test/TEST-*.xml",
        command: `${program} cleanTest test --continue`,
      },
      command: `${program} test`,
      testFiles: folder.testFiles.filter((path) => !/^(?:buildSrc|build-logic)\//.test(path)),
      writes: [".gradle/", ...inEachModule(folder, "build")],
    };
  },
  titles,
};

/** Source in another language must stay in sight, so that a check says that it was not read. */
function sourceFolder({ has }: PackageFolder): string | undefined {
  return ["kotlin", "scala", "groovy"].some((language) => has(`src/main/${language}`)) ? undefined : "src/main/java";
}

/** Module by module, since a Java package may be called `build` or `target` too. */
function inEachModule({ paths }: PackageFolder, name: string): string[] {
  const inModule = /^((?:[^/]+\/)*?)(?:src\/(?:main|test)\/|pom\.xml$|(?:build|settings)\.gradle)/;
  const modules = new Set(paths.flatMap((path) => inModule.exec(path)?.[1] ?? []));
  return [...modules].sort().map((module) => `/${module}${name}/`);
}
