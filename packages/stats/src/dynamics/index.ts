export * from "./band.js";
export { anchorsOf, type Fit, fitModel, MODELS, type Model, rSquared } from "./fit.js";
export * from "./held-out.js";
export { type Moments, momentsOf } from "./moments.js";
export * from "./steps.js";
