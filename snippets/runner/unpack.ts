/** The bytes of a gzip file that came in pieces. Its checksum catches any damage.
 *
 * The list is emptied on the way, so that each piece's memory can be freed.
 */
export function unpack(pieces: ArrayBuffer[]): Promise<ArrayBuffer> {
  const stream = new ReadableStream<BufferSource>({
    pull(controller) {
      const piece = pieces.shift();
      if (piece) controller.enqueue(new Uint8Array(piece));
      else controller.close();
    },
  });
  return new Response(stream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
