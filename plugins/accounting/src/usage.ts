import { defineAnalyzer, type Row, type StudyData } from "@delibera/core";
import { formatCount, formatDollars } from "@delibera/stats";
import { type Consumption, tallyOf } from "./tally.js";

type Spent = ReturnType<NonNullable<StudyData["spent"]>>;

const ROUNDING_ERROR = 1e-9;

/** A sum that lacks some of its terms is unknown, not small. */
function cellsOf({ calls, cost, withoutCost, withoutUsage, ...tokens }: Consumption): Row {
  const reasons = [
    withoutUsage > 0 && "the server reported no usage for some calls, which the token counts leave out",
    withoutCost > 0 && "the cost of some calls is unknown",
  ];
  const hasNoUsage = calls > 0 && withoutUsage === calls;
  return {
    calls,
    ...Object.fromEntries(Object.entries(tokens).map(([name, count]) => [name, hasNoUsage ? null : count])),
    cost: withoutCost > 0 ? null : Number(cost.toFixed(9)),
    reason: reasons.filter(Boolean).join("; ") || null,
  };
}

/** A stopped study has paid for replies that no finished deliberation holds yet, and the tables lack those. */
function summaryOf(
  { calls, cost, withoutCost, inputTokens, outputTokens }: Consumption,
  { stored, dollars }: Spent,
): string {
  const replies = `${formatCount(stored)} ${stored === 1 ? "reply" : "replies"}`;
  if (calls === 0 && dollars === 0) return `The study holds ${replies}, which are free or have no known price.`;
  const isUnknown = withoutCost > 0;
  const price =
    isUnknown && dollars === 0 ? "an unknown sum" : `${isUnknown ? "at least " : ""}${formatDollars(dollars)}`;
  const paid = `The study has cost ${price}, and holds ${replies}.`;
  const tokens = `${formatCount(inputTokens)} input and ${formatCount(outputTokens)} output tokens`;
  if (stored === calls && Math.abs(dollars - cost) < ROUNDING_ERROR)
    return inputTokens > 0 ? `${paid} They took ${tokens}.` : paid;
  const worth = isUnknown ? "" : `, worth ${formatDollars(cost)}`;
  return `${paid} The tables count the ${formatCount(calls)} that finished deliberations use${worth}.`;
}

export const usage = defineAnalyzer({
  name: "usage",
  traits: {
    isAudit: true,
    columns: { cost: { format: "dollars" }, asked: { label: "asked for" }, digest: { label: "version" } },
  },
  description: "Tokens and cost per condition and per model",
  create: () => ({
    needs: ["usage"],
    analyze(data) {
      const { conditions, total, scorers, answerers } = tallyOf(data);
      const isFree = data.simulated && total.cost === 0;
      const spent = isFree ? undefined : data.spent?.();
      if (total.calls === 0 && !spent?.stored) return { tables: [] };
      const byCondition = conditions.map(({ condition, consumption }) => ({
        condition: condition.name,
        ...cellsOf(consumption),
      }));
      const byModel = [...answerers].flatMap(([asked, versions]) =>
        Array.from(versions.values(), ({ model, digest = null, consumption }) => ({
          asked,
          model,
          digest,
          ...cellsOf(consumption),
        })),
      );
      return {
        tables: [
          {
            name: "usage",
            title: "Usage by condition",
            summary: spent && summaryOf(total, spent),
            note: `Finished deliberations only; cost in US dollars. A shared call counts in each condition, and once in the total.${scorers.size > 0 ? " A judge's calls count in no condition." : ""}`,
            rows: [
              ...byCondition,
              ...Array.from(scorers, ([name, own]) => ({ condition: `scorer ${name}`, ...cellsOf(own) })),
              { condition: "total", ...cellsOf(total) },
            ],
          },
          {
            name: "models",
            title: "Usage by the model that answered",
            note: "Each call of a finished deliberation counts once, in US dollars.",
            main: !isFree,
            brief: ["model", "calls", "inputTokens", "outputTokens", "cost"],
            rows: byModel,
          },
        ],
      };
    },
  }),
});
