export const bytesOf = (array: Float64Array | Int32Array): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

/** A typed array needs a buffer of its own, or an aligned start. An empty blob comes back as null. */
export function bufferOf(blob: Uint8Array | null): ArrayBufferLike {
  return blob && blob.byteLength === blob.buffer.byteLength ? blob.buffer : new Uint8Array(blob ?? []).buffer;
}
