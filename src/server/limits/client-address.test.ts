import fc from "fast-check";
import { expect, test } from "vitest";
import { addressKey, ClientAddresses } from "./client-address.ts";

const from = (trusted, remoteAddress, forwarded) =>
  new ClientAddresses(trusted).of({ socket: { remoteAddress }, headers: { "x-forwarded-for": forwarded } });

test.each([
  ["192.0.2.7", "192.0.2.7"],
  ["::ffff:192.0.2.7", "192.0.2.7"],
  ["::FFFF:c000:207", "192.0.2.7"],
  [" 192.0.2.7:5000 ", "192.0.2.7"],
  ["2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"],
  ["[2001:0DB8:1:2::9]:443", "2001:db8:1:2::/64"],
  ["fe80::1%eth0.5", "fe80::/64"],
  ["::1", "::1"],
  ["7", undefined],
  ["192.0.2.7/64", undefined],
  ["unknown", undefined],
])("%j counts as %j", (text, key) => expect(addressKey(text)).toBe(key));

test("the form of a form is itself, and no text throws", () => {
  fc.assert(
    fc.property(fc.oneof(fc.ipV4(), fc.ipV6(), fc.ipV4Extended(), fc.string()), (text) => {
      expect(addressKey(addressKey(text))).toBe(addressKey(text));
    }),
  );
});

test.each([
  ["no proxy is trusted", [], "127.0.0.1", "192.0.2.7", "127.0.0.1"],
  ["the peer is no proxy", ["loopback"], "198.51.100.1", "192.0.2.7", "198.51.100.1"],
  ["a proxy forwards", ["loopback"], "::ffff:127.0.0.1", "192.0.2.7", "192.0.2.7"],
  ["a proxy asks for itself", ["loopback"], "::1", undefined, "::1"],
  ["two proxies forward", ["127.0.0.1, 10.0.0.0/8"], "127.0.0.1", "192.0.2.7, 10.1.2.3", "192.0.2.7"],
  ["the range is mapped", ["::ffff:10.0.0.0/104"], "10.9.9.9", "2001:db8::5", "2001:db8::/64"],
  ["a proxy's neighbour asks", ["2001:db8::1"], "2001:db8::2", "192.0.2.7", "2001:db8::/64"],
  ["a proxy writes no address", ["Private"], "10.0.0.1", "192.0.2.7, unknown", "10.0.0.1"],
])("the client's address when %s", (_, trusted, peer, forwarded, address) => {
  expect(from(trusted, peer, forwarded)).toBe(address);
});

test("nothing that a client writes in the header changes its address", () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.ipV4(), fc.ipV6(), fc.string())), (forged) => {
      expect(from(["loopback"], "127.0.0.1", [...forged, "192.0.2.7"].join(","))).toBe("192.0.2.7");
    }),
  );
});

test("loopback is exempt unless a proxy is trusted", () => {
  const exempt = (trusted) =>
    ["127.0.0.1", "::1", "192.168.1.7"].map((address) => new ClientAddresses(trusted).isExempt(address));
  expect([exempt([]), exempt([""]), exempt(["10.0.0.1"])]).toEqual([
    [true, true, false],
    [true, true, false],
    [false, false, false],
  ]);
});

test.each(["true", "2", "proxy.example", "10.0.0.0/33", "10.0.0.0/", "10.0.0.0/8/8", "::ffff:1.2.3.4/64"])(
  "%j is refused as a proxy",
  (text) => expect(() => new ClientAddresses([text])).toThrow(`The proxy "${text}" must be an IP address`),
);
