import { Command } from "commander";
import { expect, test } from "vitest";
import { readEnvironment, strayVariables } from "./environment.ts";
import { withServeFlags } from "./serve-flags.ts";

const serve = () => withServeFlags(new Command("serve"), { data: "./data", logLevel: "info" });

function flagsFrom(environment, args = [], command = serve()) {
  command.parseOptions(args);
  readEnvironment(command, environment);
  return command.opts();
}

test("a variable stands in for its flag, and the flag wins", () => {
  const environment = { TRIFULCA_PORT: "80", TRIFULCA_LOG_LEVEL: "warn", TRIFULCA_GAME: "a, b c,," };
  expect(flagsFrom(environment)).toMatchObject({
    port: 80,
    logLevel: "warn",
    game: ["a", "b c"],
    data: "./data",
  });
  expect(flagsFrom(environment, ["--port", "81", "--game", "d"])).toMatchObject({ port: 81, game: ["d"] });
});

test("a switch is on or off by its word", () => {
  for (const word of ["1", "true", "YES", "On"]) expect(flagsFrom({ TRIFULCA_LAN: word }).lan).toBe(true);
  for (const word of ["0", "False", "no", "off", ""])
    expect(flagsFrom({ TRIFULCA_LAN: word }).lan).toBeFalsy();
});

test("flags that are negated, or whose value is optional, are read as on the command line", () => {
  const read = (environment) =>
    flagsFrom(environment, [], new Command().option("--no-chat").option("--tag [name]"));
  expect(read({ TRIFULCA_NO_CHAT: "1", TRIFULCA_TAG: "true" })).toEqual({ chat: false, tag: true });
  expect(read({ TRIFULCA_NO_CHAT: "0", TRIFULCA_TAG: "red" })).toEqual({ chat: true, tag: "red" });
});

test("what a file of variables leaves in a value is no part of it, and an empty one is unset", () => {
  const environment = {
    TRIFULCA_PORT: '"80"\r',
    TRIFULCA_HOST: " '::' ",
    TRIFULCA_DATA: "",
    TRIFULCA_STUN: '""',
  };
  expect(flagsFrom(environment)).toEqual({ ...flagsFrom({}), port: 80, host: "::" });
});

test.each([
  ["TRIFULCA_PORT", "It must be a whole number from 0 to 65535."],
  ["TRIFULCA_LAN", "It must be true or false."],
  ["TRIFULCA_LOG_LEVEL", "Allowed choices are debug, info, warn, error, silent."],
])("a bad %s is named, and its value is not shown", (name, cause) => {
  expect(() => flagsFrom({ [name]: "hunter2" })).toThrow(
    new Error(`The environment variable ${name} is invalid. ${cause}`),
  );
});

test.each([
  ["TRIFULCA_LOGLEVEL", "TRIFULCA_LOG_LEVEL"],
  ["TRIFULCA_PROT", "TRIFULCA_PORT"],
  ["trifulca_port", "TRIFULCA_PORT"],
  ["TRIFULCA_DATA_FOLDER", "TRIFULCA_DATA"],
])("%s is taken for a misspelt %s", (name, meant) => {
  expect(() => strayVariables(serve(), { [name]: "1" })).toThrow(
    `${name} names no flag; did you mean ${meant}?`,
  );
});

test("variables that are not meant for the server do not stop it", () => {
  const environment = {
    TRIFULCA_CHECKOUT: "/srv",
    TRIFULCA_PORT: "tcp://10.0.0.1:4700",
    TRIFULCA_PORT_4700_TCP_ADDR: "10.0.0.1",
    TRIFULCA_SERVICE_HOST: "10.0.0.1",
    TRIFULCA_REDIS_PORT: "tcp://10.0.0.2:6379",
    PORT: "1",
  };
  expect(strayVariables(serve(), environment)).toEqual(["TRIFULCA_CHECKOUT"]);
  expect(flagsFrom(environment).port).toBe(4700);
});
