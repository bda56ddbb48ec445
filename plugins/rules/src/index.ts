import type { Plugin } from "@delibera/core";
import { degroot, friedkinJohnsen, hiddenAnchor } from "./linear.js";
import { deffuant, hegselmannKrause, majority, voter } from "./nonlinear.js";
import { prompted } from "./prompted.js";
import { scripted, stubborn } from "./scripted.js";

export const plugins: Plugin[] = [
  prompted,
  degroot,
  friedkinJohnsen,
  hiddenAnchor,
  hegselmannKrause,
  deffuant,
  voter,
  majority,
  stubborn,
  scripted,
];
