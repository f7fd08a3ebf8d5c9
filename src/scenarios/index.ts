/** What other features use of the scenarios. */
export { provider } from "./evidence.js";
