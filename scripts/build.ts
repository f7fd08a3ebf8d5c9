import { rmSync, writeFileSync } from "node:fs";
import { bundle } from "./bundle.js";
import { thirdPartyNotices } from "./notices.js";

const external = ["ts-morph", "jiti", "vitest"];
const entries = {
  cli: "src/cli/main.ts",
  driver: "src/api/driver.ts",
  index: "src/index.ts",
  specs: "src/api/specs.ts",
  vitest: "src/api/vitest.ts",
};

rmSync("dist", { recursive: true, force: true });
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", thirdPartyNotices(await bundle("dist", entries, { external })));
