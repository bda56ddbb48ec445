import { defineRule, type Stepper } from "@delibera/core";
import { addAnchorPull, moveTowardsNeighbours } from "@delibera/stats";
import { z } from "zod";
import { answers, answersInWords, dynamics, type GroupScene, ItemTexts, start, startInWords } from "./answers.js";

const share = z.number().min(0).max(1);
const alpha = share
  .default(0.5)
  .describe("The share of the way that an agent moves towards the mean of those it hears");
const beta = z
  .union([share, z.array(share).min(1)])
  .default(0.3)
  .describe("The share of the way that it moves towards its anchor, or a list that is dealt out in order");

interface Gains {
  alpha: number;
  beta: number | number[];
}

/** Larger gains overshoot, and would take scores off their scale and probabilities below 0. */
const staysInRange = (gains: Gains): boolean => [gains.beta].flat().every((one) => gains.alpha + one <= 1 + 1e-12);
const OVERSHOOT = "alpha and beta may add up to 1 at most.";

/** Without `anchors`, each agent's anchor is its own first opinion. */
function anchored(gains: Gains, { agents, members }: GroupScene, anchors?: Float64Array): Stepper["step"] {
  const dealt = [gains.beta].flat();
  const betas = new Float64Array(agents.length);
  for (let member = 0; member < members.length; member++) betas[members[member]] = dealt[member % dealt.length];
  return (step) => {
    moveTowardsNeighbours(step, gains.alpha);
    addAnchorPull(step, dealt.length === 1 ? dealt[0] : betas, anchors ?? step.initial);
  };
}

const toPeers = (alpha: number): string => `each agent moved ${alpha} of the way towards the mean of those it heard`;

export const degroot = defineRule({
  name: "degroot",
  description: "Moves towards the weighted mean of the agents it hears",
  options: z.strictObject({ alpha, start }),
  describe: ({ alpha, start }) => `${toPeers(alpha)} (the DeGroot rule)${startInWords(start)}`,
  create: (options, context) =>
    dynamics(options.start, context, () => (step) => moveTowardsNeighbours(step, options.alpha)),
});

export const friedkinJohnsen = defineRule({
  name: "friedkin-johnsen",
  description: "Moves towards the agents it hears, and back towards its own first opinion",
  options: z.strictObject({ alpha, beta, start }).refine(staysInRange, OVERSHOOT),
  describe: ({ alpha, beta, start }) =>
    `${toPeers(alpha)} and ${answersInWords(beta)} towards its own first opinion (the Friedkin–Johnsen rule)${startInWords(start)}`,
  create: (options, context) => dynamics(options.start, context, (scene) => anchored(options, scene)),
});

export const hiddenAnchor = defineRule({
  name: "hidden-anchor",
  description: "Moves towards the agents it hears, and towards a belief of its own that it never states",
  options: z
    .strictObject({
      alpha,
      beta,
      start,
      anchor: answers
        .optional()
        .describe("The belief, or a list that is dealt out in order. The default is a draw for each agent and item"),
    })
    .refine(staysInRange, OVERSHOOT),
  describe: ({ alpha, beta, anchor, start }) =>
    `${toPeers(alpha)} and ${answersInWords(beta)} towards an unstated belief (${anchor === undefined ? "drawn for each agent and item" : answersInWords(anchor)})${startInWords(start)}`,
  create(options, context) {
    const given = new ItemTexts(options.anchor, context);
    const anchorsOf = (scene: GroupScene): Float64Array => {
      const { agents, members, question, itemRandom } = scene;
      const size = question.dimensions.length;
      const anchors = new Float64Array(agents.length * size);
      // A belief is the agent's own, so replicates share it. The anchor test rests on that.
      const random = itemRandom("anchor", agents[members[0]].group);
      for (const agent of Array.from(members)) anchors.set(question.draw(random), agent * size);
      given.deal(scene, anchors);
      return anchors;
    };
    return dynamics(
      options.start,
      context,
      (scene) => anchored(options, scene, anchorsOf(scene)),
      (question, item) => void given.opinions(question, item),
    );
  },
});
