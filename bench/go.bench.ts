import { existsSync } from "node:fs";
import { againstParsing } from "./against-parsing.js";

const folder = process.env.GO_MODULE ?? "/usr/share/gocode/src/golang.org/x/tools";
if (!existsSync(folder))
  throw new Error("Install golang-golang-x-tools-dev, or set GO_MODULE to the folder of a module.");

againstParsing({
  language: "Go",
  extension: ".go",
  parts: { src: folder },
  leftOut: /(?:^|\/)(?:vendor$|testdata$|[._])|_test\.go$/,
  cachedShare: 0.25,
});
