export * from "./band.js";
export { anchorsOf, DYNAMICS_MODELS, type DynamicsModel, type Fit, fitModel, rSquared } from "./fit.js";
export * from "./held-out.js";
export { type Moments, momentsOf } from "./moments.js";
export * from "./steps.js";
