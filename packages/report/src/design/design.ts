import type { Figure, StudyData } from "@delibera/core";
import { sum } from "@delibera/stats";
import { writeMethods } from "./methods.js";
import { networkFigures } from "./network.js";
import { surveyOf } from "./survey.js";

/** How the data came to be, whatever the analyzers made of them. */
export interface Design {
  methods: string[];
  figures: Figure[];
  planned: number;
  runs: number;
  values: number;
  items: number;
  models: string[];
  hasTurns: boolean;
}

export function describeDesign(data: StudyData, version: string): Design {
  const survey = surveyOf(data);
  const { runs, values, items, models, hasTurns } = survey;
  return {
    methods: writeMethods(data, survey, version),
    figures: networkFigures(data.conditions, survey),
    planned: sum(data.conditions.map(({ planned }) => planned)),
    ...{ runs, values, items, models, hasTurns },
  };
}
