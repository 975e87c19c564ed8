import fc from "fast-check";
import { expect, test } from "vitest";
import { isPublicAddress } from "../../server/fetch/address-rules.ts";

test.each([
  ...["0.0.0.0", "10.1.2.3", "100.64.0.1", "127.0.0.1", "169.254.169.254", "172.31.0.1", "192.0.0.8", "192.168.1.1"],
  ...["198.18.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255"],
  ...["::", "::1", "fe80::1", "fd00:ec2::254", "fec0::1", "ff02::1", "2001:db8::1", "2001::1", "not an address"],
])("%s is not public", (address) => expect(isPublicAddress(address)).toBe(false));

test.each(["1.1.1.1", "172.32.0.1", "100.128.0.1", "2606:4700::1111"])("%s is public", (address) =>
  expect(isPublicAddress(address)).toBe(true),
);

test("no IPv6 form that wraps an IPv4 address is public", () => {
  const group = fc.nat(0xffff).map((value) => value.toString(16));
  fc.assert(
    fc.property(group, group, (high, low) => {
      const wrapped = ["::ffff:*", "::*", "::ffff:0:*", "64:ff9b::*", "64:ff9b:1::*", "2002:*::1", "2001:0:*::1"];
      expect(wrapped.map((form) => form.replace("*", `${high}:${low}`)).filter(isPublicAddress)).toEqual([]);
    }),
    { seed: 1 },
  );
});
