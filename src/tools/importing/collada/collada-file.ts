import { XmlElement } from "@rgrove/parse-xml";
import { decodeText } from "../../../assets/assets.ts";
import { readXml } from "../../../assets/xml.ts";
import { suggest } from "../../../wire/suggest.ts";
import { DEEPEST_NESTING } from "../model-files.ts";

const UP_AXES = ["X_UP", "Y_UP", "Z_UP"] as const;

/** The elements at the end of a path of names. `*` is any name. */
export function all(parent: XmlElement | undefined, ...[name, ...rest]: string[]): XmlElement[] {
  if (!parent || name === undefined) return parent ? [parent] : [];
  return parent.children.flatMap((child) =>
    child instanceof XmlElement && (name === "*" || child.name === name) ? all(child, ...rest) : [],
  );
}

export const first = (parent: XmlElement | undefined, ...path: string[]): XmlElement | undefined =>
  all(parent, ...path)[0];

export const words = (element: XmlElement | undefined): string[] => element?.text.match(/\S+/g) ?? [];

/** A `<source>` of numbers. */
export interface Table {
  readonly count: number;
  row(index: number): number[];
}

function textOf(bytes: Uint8Array, file: string): string {
  const start = Buffer.from(bytes.subarray(0, 100)).toString("latin1");
  const isLatin = /^<\?xml[^>]*encoding=["'](iso-8859-1|windows-1252)/i.test(start);
  return isLatin ? new TextDecoder("windows-1252").decode(bytes) : decodeText(bytes, file);
}

/** A parsed .dae file, which follows references and tells the line of a fault. */
export class ColladaFile {
  readonly root: XmlElement;
  readonly upAxis: (typeof UP_AXES)[number];
  readonly unitMetres: number;
  private readonly text: string;
  /** By name and id, since exporters give one id to a material, its effect and its image. */
  private readonly byId = new Map<string, XmlElement>();
  private readonly tables = new Map<XmlElement, Table>();

  constructor(
    bytes: Uint8Array,
    readonly file: string,
  ) {
    this.text = textOf(bytes, file);
    const root = readXml(this.text, file, { includeOffsets: true });
    if (root?.name !== "COLLADA")
      throw new Error(`${file} is not a COLLADA model: its root is <${root?.name}>`);
    this.root = root;
    this.index(root, 0);
    const axis = first(root, "asset", "up_axis");
    const named = axis?.text.trim().toUpperCase() || "Y_UP";
    this.upAxis =
      UP_AXES.find((each) => each === named) ??
      this.fail(axis ?? root, `has the unknown axis "${named}"; ${suggest(named, UP_AXES)}`);
    const unit = first(root, "asset", "unit");
    this.unitMetres = Number(unit?.attributes.meter?.replace(",", ".") ?? 1);
    if (!(this.unitMetres > 0 && Number.isFinite(this.unitMetres)))
      this.fail(unit ?? root, "must have a meter above 0");
  }

  placeOf(element: XmlElement): string {
    // The parser counts whole characters, which puts it a little short after an emoji.
    return `<${element.name}> on line ${this.text.slice(0, element.start + 1).split("\n").length}`;
  }

  fail(element: XmlElement, cause: string): never {
    throw new Error(`${this.file}: ${this.placeOf(element)} ${cause}`);
  }

  find(name: string, url = ""): XmlElement | undefined {
    const id = url.trim().replace(/^#/, "");
    const unescaped = id.replace(/%[2-7][\da-f]/gi, decodeURIComponent);
    return this.byId.get(`${name} ${id}`) ?? this.byId.get(`${name} ${unescaped}`);
  }

  /** The element of this name that an attribute points to. It is never in another file. */
  follow(from: XmlElement, attribute: string, name: string): XmlElement {
    const url = from.attributes[attribute];
    if (url === undefined) this.fail(from, `has no ${attribute}`);
    const way = url.indexOf("#") > 0 ? "is in another file; export the model as one" : "is not in the file";
    return (
      this.find(name, url) ?? this.fail(from, `names the <${name}> "${url.slice(0, 120)}", which ${way}`)
    );
  }

  need(parent: XmlElement, name: string): XmlElement {
    const child = first(parent, name);
    if (child) return child;
    const near = all(parent, "*").find((each) => suggest(each.name, [name]).startsWith("did"));
    return this.fail(parent, `has no <${name}>${near ? `; is <${near.name}> meant to be that?` : ""}`);
  }

  /** Some exporters write the decimal comma of their machine. */
  numbers(element: XmlElement | undefined, least = 0): number[] {
    const numbers = words(element).map((word) => {
      // How C libraries print what is not a number, as for the normal of a face with no area.
      if (/^-?(nan|1\.#)/i.test(word)) return 0;
      const number = Number(word.replace(",", "."));
      if (element && !Number.isFinite(number))
        this.fail(element, `has "${word.slice(0, 40)}" where a number should be`);
      return number;
    });
    if (element && numbers.length < least)
      this.fail(element, `has ${numbers.length} of its ${least} numbers`);
    return numbers;
  }

  /** The `<source>` that an `<input>` names. */
  table(input: XmlElement): Table {
    const source = this.follow(input, "source", "source");
    const known = this.tables.get(source);
    if (known) return known;
    const values = this.numbers(this.need(source, "float_array"));
    const { stride = 1, offset = 0 } = first(source, "technique_common", "accessor")?.attributes ?? {};
    const [size, start] = [Math.max(1, Math.floor(Number(stride)) || 1), Math.max(0, Number(offset) || 0)];
    const count = Math.floor((values.length - start) / size);
    const row = (index: number): number[] => {
      if (!(index >= 0 && index < count))
        this.fail(source, `has ${count} entries, but entry ${index} is used`);
      return values.slice(start + index * size, start + (index + 1) * size);
    };
    this.tables.set(source, { count, row });
    return { count, row };
  }

  /** The names in the `<source>` that an `<input>` names. */
  names(input: XmlElement): string[] {
    const source = this.follow(input, "source", "source");
    return words(
      first(source, "IDREF_array") ?? first(source, "SIDREF_array") ?? this.need(source, "Name_array"),
    );
  }

  input(parent: XmlElement, semantic: string): XmlElement {
    const input = all(parent, "input").find(({ attributes }) => attributes.semantic === semantic);
    return input ?? this.fail(parent, `has no <input> for ${semantic}`);
  }

  private index(element: XmlElement, depth: number): void {
    if (depth > DEEPEST_NESTING) this.fail(element, `is nested over ${DEEPEST_NESTING} deep`);
    const key = `${element.name} ${element.attributes.id}`;
    if (element.attributes.id !== undefined && !this.byId.has(key)) this.byId.set(key, element);
    for (const child of all(element, "*")) this.index(child, depth + 1);
  }
}
