/** What other features and the jobs use of test reports. */
export { changesSinceStamp, checkFreshness, type ReportsFreshness } from "./freshness.js";
export { backingTests, TestCaseFinder, type TestTitle } from "./join/backing-tests.js";
export { joinTests } from "./join/join.js";
export { Origins } from "./origins.js";
export { readReportFile } from "./report-file.js";
export { configuredSources, type GatheredReports, gatherFrom, gatherReports, type ReportOptions } from "./sources.js";
export { checkStamps, writeStamps } from "./stamps.js";
export { reasonLines, runErrorLines, statusColours } from "./text.js";
