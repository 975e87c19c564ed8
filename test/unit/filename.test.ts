import fc from "fast-check";
import { expect, test } from "vitest";
import { pdfFilename } from "../../server/documents/filename.ts";

test.each([
  ["Invoice 2027/14", "Invoice 2027-14.pdf"],
  ["report.PDF", "report.pdf"],
  ["Offer: v1.2", "Offer - v1.2.pdf"],
  ["../../etc/passwd", "etc-passwd.pdf"],
  ["..", "document.pdf"],
  ["", "document.pdf"],
  ["CON", "CON-.pdf"],
])("%j becomes %j", (wanted, filename) => expect(pdfFilename(wanted)).toBe(filename));

test("any text gives one visible file name that fits every file system", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 300, size: "max" }), (wanted) => {
      const filename = pdfFilename(wanted);
      expect(filename).toMatch(/^[^.\s][^/\\<>:"|?*\p{Cc}]*\.pdf$/u);
      expect(Buffer.byteLength(filename)).toBeLessThanOrEqual(255);
    }),
    { seed: 1 },
  );
});
