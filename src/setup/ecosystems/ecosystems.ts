import { cargo } from "./cargo.js";
import type { Ecosystem } from "./ecosystem.js";
import { go } from "./go.js";
import { gradle, maven } from "./jvm.js";
import { node } from "./node.js";
import { python } from "./python.js";

export const ecosystems: readonly Ecosystem[] = [node, python, go, maven, gradle, cargo];
