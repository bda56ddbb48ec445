import { defineRule } from "@delibera/core";

export const prompted = defineRule({
  name: "prompted",
  description: "Asks the agent's model, showing it the inbox",
  create: () => ({ needsModel: true, speak: (turn) => turn.ask() }),
});
