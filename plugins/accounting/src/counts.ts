import { defineAnalyzer, type Finding, type Row } from "@delibera/core";

export const counts = defineAnalyzer({
  name: "counts",
  description: "Planned, valid and failed deliberations per condition",
  create: () => ({
    needs: ["outcomes"],
    analyze(data) {
      const findings: Finding[] = [];
      const rows = data.conditions.map(({ name: condition, planned, sameAs = null }): Row => {
        const statuses = { valid: 0, partial: 0, failed: 0, skipped: 0 };
        const models = new Set<string>();
        let pending = planned;
        for (const { status, agentAttributes } of data.runs({ condition })) {
          statuses[status]++;
          pending--;
          for (const model of agentAttributes.model ?? []) if (model) models.add(model);
        }
        return { condition, models: [...models].join(", "), planned, ...statuses, pending, sameAs };
      });
      return { tables: [{ name: "counts", title: "Deliberations", main: true, rows }], findings };
    },
  }),
});
