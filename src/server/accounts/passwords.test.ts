import { scryptSync } from "node:crypto";
import { expect, test } from "vitest";
import { hashPassword, isPassword } from "./passwords.ts";

/** Of a lower cost than today's, which also makes it quick. */
const cheap = `scrypt$16$8$1$c2FsdA$${scryptSync("open sesame", "salt", 32, { N: 16 }).toString("base64url")}`;

test("each hash has its own salt, and is checked at the cost that it names", async () => {
  const [first, second] = [await hashPassword("open sesame", ""), await hashPassword("open sesame", "")];
  expect(first).toMatch(/^scrypt\$32768\$8\$3\$/);
  expect(first).not.toBe(second);
  expect(await isPassword("open sesame", cheap, "")).toBe(true);
  expect(await isPassword("open sesame ", cheap, "")).toBe(false);
});

test("a flood from one address is cut off, and another address goes ahead of it", async () => {
  const order = [];
  const check = (address) =>
    isPassword("open sesame", cheap, address).then(
      () => order.push(address),
      (error) => order.push(error.statusCode),
    );
  await Promise.all([...Array.from({ length: 150 }, () => check("flood")), check("other")]);
  expect(order.filter((each) => each === 503).length).toBeGreaterThanOrEqual(48);
  expect(order.filter((each) => each !== 503).slice(0, 3)).toContain("other");
});
