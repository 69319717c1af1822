/**
 * Lets each flag of a command be given as an environment variable: TRIFULCA_LOG_LEVEL for --log-level.
 * Commander's own `.env()` takes `0` for true, takes a list for one item, and prints a bad value, which may be a secret.
 */
import { type Command, InvalidArgumentError, type Option } from "commander";
import { nearest } from "../wire/suggest.ts";

type Environment = Readonly<Record<string, string | undefined>>;

const PREFIX = "TRIFULCA_";
const YES = ["true", "1", "yes", "on"];
const NO = ["false", "0", "no", "off"];

const variableOf = (option: Option): string => PREFIX + option.name().toUpperCase().replaceAll("-", "_");

/** Kubernetes sets these for a service whose name begins with "trifulca", among them TRIFULCA_PORT=tcp://…. */
const isServiceLink = (name: string, text: string): boolean =>
  /_SERVICE_(HOST|PORT)|_PORT_\d+_(TCP|UDP)/.test(name) ||
  (name.endsWith("_PORT") && /^(tcp|udp):\/\//.test(text));

/** The variables with our prefix that hold something. A file of them may leave quotes or a carriage return in a value. */
function ourVariables(environment: Environment): Map<string, string> {
  const found = new Map<string, string>();
  for (const [name, raw = ""] of Object.entries(environment)) {
    const text = raw.trim().replace(/^(["'])(.*)\1$/s, "$2");
    if (name.toUpperCase().startsWith(PREFIX) && text !== "" && !isServiceLink(name, text))
      found.set(name, text);
  }
  return found;
}

function parseVariable(option: Option, text: string): unknown {
  const parse = (previous: unknown, item: string): unknown => {
    if (option.parseArg) return option.parseArg(item, previous);
    return option.variadic ? [...(Array.isArray(previous) ? previous : []), item] : item;
  };
  if (!option.required) {
    const word = text.toLowerCase();
    if (NO.includes(word)) return option.negate || option.defaultValue;
    if (YES.includes(word))
      return option.presetArg === undefined ? !option.negate : parse(undefined, String(option.presetArg));
    if (!option.optional) throw new InvalidArgumentError("It must be true or false.");
  }
  const items = option.variadic ? text.split(",").map((item) => item.trim()) : [text];
  return items.filter((item) => item !== "").reduce(parse, option.variadic ? undefined : option.defaultValue);
}

/** Gives each flag that was left out its variable's value. It throws, naming the variable, if one is bad. */
export function readEnvironment(command: Command, environment: Environment): void {
  const variables = ourVariables(environment);
  for (const option of command.options) {
    const [name, key] = [variableOf(option), option.attributeName()];
    const text = variables.get(name);
    if (text === undefined || command.getOptionValueSource(key) === "cli") continue;
    try {
      command.setOptionValueWithSource(key, parseVariable(option, text), "env");
    } catch (error) {
      if (!(error instanceof InvalidArgumentError)) throw error;
      throw new Error(`The environment variable ${name} is invalid. ${error.message}`);
    }
  }
}

/** Throws for a variable that is nearly a flag's. Returns those that are like none, which may be another program's. */
export function strayVariables(command: Command, environment: Environment): string[] {
  const known = command.options.map((option) => variableOf(option).slice(PREFIX.length));
  const strays = [...ourVariables(environment).keys()].filter(
    (name) => !known.some((each) => PREFIX + each === name),
  );
  for (const name of strays) {
    const given = name.slice(PREFIX.length).toUpperCase();
    const meant = nearest(given, known) ?? known.find((each) => given.startsWith(`${each}_`));
    if (meant)
      throw new Error(`The environment variable ${name} names no flag; did you mean ${PREFIX}${meant}?`);
  }
  return strays;
}

/** It covers flags that are added afterwards, too. */
export function withEnvironment(command: Command): Command {
  return command
    .addHelpText("after", `\nEach flag is also an environment variable: ${PREFIX}LOG_LEVEL for --log-level.`)
    .hook("preAction", () => {
      for (const name of strayVariables(command, process.env))
        console.error(`The environment variable ${name} names no flag, and is ignored.`);
      readEnvironment(command, process.env);
    });
}
