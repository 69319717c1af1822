import { cssColour, type Properties } from "trifulca/tiled";

/** The properties of a map or an object. Each reader names the file, the object and the cause of a mistake. */
export class Settings {
  private readonly properties: Properties;
  private readonly place: string;

  constructor(properties: Properties, place: string) {
    this.properties = properties;
    this.place = place;
  }

  refuse(problem: string): never {
    throw new Error(`${this.place}: ${problem}`);
  }

  /** Tiled's default type is the string, so one that holds a number serves. */
  number(name: string, fallback: number, min: number, max: number): number {
    const given = this.properties[name];
    if (given === undefined) return fallback;
    const value = typeof given === "string" && given.trim() !== "" ? Number(given) : given;
    if (typeof value === "number" && value >= min && value <= max) return value;
    return this.wrong(name, `a number from ${min} to ${max}`);
  }

  flag(name: string, fallback: boolean): boolean {
    const given = this.properties[name] ?? fallback;
    if (given === true || given === "true") return true;
    return given === false || given === "false" ? false : this.wrong(name, "true or false");
  }

  text(name: string): string {
    const given = this.properties[name] ?? "";
    return typeof given === "object" ? this.wrong(name, "text") : String(given).trim();
  }

  colour(name: string, fallback: string): string {
    const given = this.properties[name];
    return given ? (cssColour(given) ?? this.wrong(name, "a colour such as #336699")) : fallback;
  }

  private wrong(name: string, wanted: string): never {
    return this.refuse(
      `the property "${name}" must be ${wanted}, but is ${JSON.stringify(this.properties[name])}`,
    );
  }
}
