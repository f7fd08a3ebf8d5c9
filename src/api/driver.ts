export { type Driver, defineDriver } from "../obligations/conformance/define.js";
