import { type ParserOptions, parseXml, type XmlElement } from "@rgrove/parse-xml";
import { messageOf } from "../wire/message-of.ts";

/** The error for whatever was thrown while a file's XML was parsed or walked. */
export function xmlError(error: unknown, path: string): Error {
  const [cause] =
    error instanceof RangeError ? ["its elements are nested too deeply"] : messageOf(error).split("\n");
  return new Error(`${path} is not valid XML: ${cause}`);
}

/** The root element. A document type is allowed, but never fetched or obeyed. */
export function readXml(text: string, path: string, options?: ParserOptions): XmlElement | null {
  try {
    if (/<!ENTITY\s/.test(text)) throw new Error("it declares entities, which are not allowed");
    // This overlooks blank lines before the declaration. Line numbers stay as they are.
    return parseXml(text.replace(/^(\s+)(<\?xml[^>]*>)/, "$2$1"), options).root;
  } catch (error) {
    throw xmlError(error, path);
  }
}
