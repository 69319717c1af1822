/** Parsers for numeric flags. */
import { InvalidArgumentError } from "commander";

export function numberFrom(min: number, max: number): (text: string) => number {
  return (text) => {
    if (text.trim() !== "" && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a number from ${min} to ${max}.`);
  };
}

export function wholeFrom(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}
