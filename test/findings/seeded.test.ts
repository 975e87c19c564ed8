import { expect, test } from "vitest";
import { sharedGalley } from "../support/shared-galley.ts";
import { FAULTS } from "./faults.ts";
import { runTrial } from "./trial.ts";

const galley = sharedGalley();

const TWO_OF_EACH_FAULT = Array.from({ length: 2 * Object.keys(FAULTS).length }, (_, index) => index + 1);

test.each(TWO_OF_EACH_FAULT)("document %i is clean, and the fault put into it is found", async (seed) => {
  const { name, isFound, falseAlarms } = await runTrial(galley, seed);
  expect(falseAlarms).toEqual([]);
  expect(isFound, name).toBe(true);
});
