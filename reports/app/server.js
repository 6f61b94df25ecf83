// The engine behind `suit-tutor app`. To hang up is to stop the search.

import { Refused, endSoonAfter } from "./engine.js";

/** @type {import("./engine.js").Transport} */
export async function overHttp(request, hear, signal) {
  const line = new AbortController();
  const spare = endSoonAfter(signal, () => line.abort());
  try {
    const response = await fetch("service", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: request,
      signal: line.signal,
    });
    if (!response.ok || !response.body) throw new Refused(await response.text());
    for await (const row of rows(response.body)) hear(JSON.parse(row));
  } catch (error) {
    if (error instanceof Refused) throw error;
    throw new Refused("the tutor is not running; start it again, as you did before");
  } finally {
    spare();
  }
}

/** @param {NonNullable<Response["body"]>} body */
async function* rows(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const parts = (unfinished + read.value).split("\n");
    unfinished = parts.pop() ?? "";
    yield* parts;
  }
}
