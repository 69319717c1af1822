/** The media type of a picture that a browser can show, told by its first bytes, or else what is wrong with it. */
export function pictureType(bytes: Uint8Array): { readonly type: string } | { readonly fault: string } {
  const whole = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const start = whole.toString("latin1", 0, 12);
  const cut = { fault: "is cut short; copy it again" };
  if (start.startsWith("\x89PNG")) return whole.includes("IEND") ? { type: "image/png" } : cut;
  if (start.startsWith("\xff\xd8\xff"))
    return whole.includes("\xff\xd9", 0, "latin1") ? { type: "image/jpeg" } : cut;
  if (/^RIFF.{4}WEBP/s.test(start))
    return whole.readUInt32LE(4) + 8 <= whole.length ? { type: "image/webp" } : cut;
  return { fault: "is not a PNG, JPEG or WebP picture; convert it to one" };
}
