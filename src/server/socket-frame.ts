const BINARY_FRAME = 0x82;

/**
 * A packet as one frame (RFC 6455, section 5.2). The library would write a header and a body as two chunks,
 * by the stream's slower way for several.
 */
export function framed(packet: Uint8Array): Buffer {
  const { length } = packet;
  const headerBytes = length < 126 ? 2 : length < 0x10000 ? 4 : 10;
  const frame = Buffer.allocUnsafe(headerBytes + length);
  frame[0] = BINARY_FRAME;
  frame[1] = headerBytes === 2 ? length : headerBytes === 4 ? 126 : 127;
  if (headerBytes === 4) frame.writeUInt16BE(length, 2);
  if (headerBytes === 10) frame.writeBigUInt64BE(BigInt(length), 2);
  frame.set(packet, headerBytes);
  return frame;
}
