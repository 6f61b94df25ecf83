// Python, off the page's thread. It posts {event} for each event, and then {} when it is free.
//
// To start Python and compile the tutor takes seconds. So that is done once, and its memory is
// then kept as a snapshot for every later start.

const PACKAGES = "/tutor";
const HOME = new URL("../../", import.meta.url).href;
const EDITION = new URL("../", import.meta.url).href.slice(HOME.length, -1);
const CACHE = `suit-tutor ${HOME} ${EDITION}`; // the service worker's, so it goes with the edition
const SNAPSHOT = new URL("snapshot", import.meta.url);

/** @returns {Promise<{pyodide: string, files: Record<string, string>}>} */
async function sources() {
  const response = await fetch(new URL("python.bin", import.meta.url));
  if (!response.ok) throw new Error("python.bin is missing");
  return new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))).json();
}

/**
 * Storage may be full or forbidden. Then every start is a slow one.
 * @template Result
 * @param {(cache: Cache) => Promise<Result>} act
 */
async function withCache(act) {
  try {
    return await act(await caches.open(CACHE));
  } catch {
    return undefined;
  }
}

/**
 * The options that start Pyodide from a snapshot.
 * @param {string} indexURL
 * @param {ArrayBuffer} snapshot
 */
function restoring(indexURL, snapshot) {
  return {
    _loadSnapshot: snapshot,
    /** @param {object} settings */
    async createPyodideModule(settings) {
      const runtime = await (await import(`${indexURL}pyodide.asm.mjs`)).default(settings);
      runtime._malloc(snapshot.byteLength); // Pyodide does not itself grow its memory to fit
      return runtime;
    },
  };
}

/**
 * A snapshot has no files in it, so they are written at every start.
 * @param {Awaited<ReturnType<typeof sources>>} site
 * @param {ArrayBuffer} [snapshot]
 */
async function load({ pyodide, files }, snapshot) {
  const indexURL = `${HOME}${pyodide}/`;
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const options = snapshot ? restoring(indexURL, snapshot) : { _makeSnapshot: true };
  const python = await loadPyodide({ indexURL, env: { PYTHONPATH: PACKAGES }, ...options });
  for (const [name, bytes] of Object.entries(files)) {
    const path = `${PACKAGES}/${name}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    const content = new Uint8Array(bytes.length);
    for (let at = 0; at < bytes.length; at++) content[at] = bytes.charCodeAt(at);
    python.FS.writeFile(path, content);
  }
  return python;
}

async function start() {
  const [site, snapshot] = await Promise.all([
    sources(),
    withCache(async (cache) => (await cache.match(SNAPSHOT))?.arrayBuffer()),
  ]);
  if (snapshot) {
    try {
      return (await load(site, snapshot)).globals.get("respond");
    } catch (error) {
      console.warn("The snapshot is of no use, so this start is a slow one.", error);
      await withCache((cache) => cache.delete(SNAPSHOT));
    }
  }
  const python = await load(site);
  python.runPython(`
    import importlib
    importlib.invalidate_caches()
    from tutor.app.service import respond, warm_up
    warm_up()
  `);
  await withCache((cache) => cache.put(SNAPSHOT, new Response(python.makeMemorySnapshot())));
  return python.globals.get("respond");
}

/** @param {unknown} error */
function fail(error) {
  postMessage({ failure: String(error).trim().split("\n").at(-1) });
}

// If its WebAssembly does not arrive whole, Pyodide only logs a warning, and then waits for ever.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (...given) => {
  const made = instantiateStreaming(...given);
  made.catch(fail);
  return made;
};

start().then((respond) => {
  addEventListener("message", ({ data }) => {
    try {
      respond(data, (/** @type {string} */ event) => postMessage({ event }));
      postMessage({});
    } catch (error) {
      fail(error);
    }
  });
  postMessage({});
}, fail);
