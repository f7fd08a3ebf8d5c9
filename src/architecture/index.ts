/** What other features and the editor use of the architecture checks. */
export { checkRules } from "./check.js";
export { writeDraft } from "./draft.js";
export { concernOutcomes, provider } from "./evidence.js";
export { concernsGoverning } from "./governing.js";
export { moduleNames, selectorMatches } from "./selectors/matches.js";
