import fc from "fast-check";
import { expect, test } from "vitest";
import { differingRuns, lengthOf } from "../../server/compare/sequences.ts";

test("replacing the runs that differ turns one sequence into the other", () => {
  const words = fc.array(fc.nat(40).map(String), { maxLength: 700, size: "max" });
  fc.assert(
    fc.property(words, words, words, (shared, one, other) => {
      const [a, b] = [
        [...one, ...shared, "end"],
        [...other, ...shared],
      ];
      const patched = [...a];
      for (const { before, after } of differingRuns(a, b).reverse()) {
        patched.splice(before.start, lengthOf(before), ...b.slice(after.start, after.end));
      }
      expect(patched).toEqual(b);
    }),
    { seed: 5, numRuns: 40 },
  );
});

test("a thousand scattered changes in a long text are each found alone", () => {
  const before = Array.from({ length: 49_000 }, (_, index) => `${(index * index) % 99_991}`);
  const after = before.map((word, index) => (index % 50 === 7 ? "new" : word));
  const runs = differingRuns(before, after);
  expect(runs.map((run) => [run.before.start % 50, lengthOf(run.before), lengthOf(run.after)])).toEqual(
    Array(980).fill([7, 1, 1]),
  );
});
