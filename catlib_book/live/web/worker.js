// Pyodide, on a thread of its own. catlib_book/live/worker.py does the work.

const ON_DEMAND = ["scipy"]; // the rest of catlib's packages come together, once one is missed
const NOT_NEEDED = /\/(anywidget|comm|ipywidgets|psygnal|typing_extensions)-[^/]*$/; // only JupyterLite uses these

// Python runs this before its first imports, and compiling those is most of the wait.
const SITECUSTOMIZE = `
import gc, zipimport

def get_filename(self, name):
    """Python's own compiles the module to find this, and then compiles it again to import it."""
    ending = "/__init__.py" if self.is_package(name) else ".py"
    return f"{self.archive}/{self.prefix}{name.rpartition('.')[2]}{ending}"

zipimport.zipimporter.get_filename = get_filename  # the standard library is in a zip
gc.set_threshold(50_000)  # imports make many objects and little rubbish
`;

const report = (progress, cell) => postMessage({ progress, cell });
const plainFetch = fetch.bind(self);
let pyodide, python;
let later; // the packages and wheels that Python has started without

async function start({ pyodide: address, wheels: [library, ...wheels], packages }) {
  later = {
    packages: packages.filter((name) => !ON_DEMAND.includes(name)),
    wheels: wheels.filter((url) => !NOT_NEEDED.test(url)),
  };
  watch((megabytes) => `Fetching Python: ${megabytes} of about 16 MB`, "Setting up Python");
  const ours = download(library);
  const { loadPyodide } = await import(address);
  const fsInit = (FS, { sitePackages }) => FS.writeFile(`${sitePackages}/sitecustomize.py`, SITECUSTOMIZE);
  pyodide = await loadPyodide({ packages: ["numpy"], fsInit, env: { MPLBACKEND: "agg" }, stdout() {} });
  if (!isLoaded("numpy")) throw new Error("NumPy did not load.");
  unpack(await ours);
  report("Loading the library");
  const available = (module) => Boolean(later || (packageOf(module) && !isLoaded(packageOf(module))));
  python = pyodide.pyimport("catlib_book.live.worker").Worker(report, available);
}

/** Report on the downloads from now on. Pyodide says nothing of them, and waits on one that fails. */
function watch(during, after) {
  let [bytes, open] = [0, 0];
  report(during(0));
  self.fetch = async (address, options) => {
    const url = String(address);
    const response = await plainFetch(url, options).catch(() => null);
    // A failed check of a file's digest hides what the server answered.
    const seen = response ?? (await plainFetch(url).catch(() => null));
    const type = seen?.headers.get("Content-Type");
    postMessage({ fetched: { url, status: seen?.status, type, damaged: !response } });
    if (!response) throw new Error(`${url} did not arrive.`);
    const copy = response.clone().body?.getReader();
    const count = async () => {
      for (let part; copy && !(part = await copy.read()).done; ) {
        const before = Math.round(bytes / 1e6);
        bytes += part.value.length;
        if (Math.round(bytes / 1e6) > before) report(during(Math.round(bytes / 1e6)));
      }
    };
    open++;
    count().then(() => --open || report(after), () => postMessage({ fetched: { url } }));
    return response;
  };
}

// Pyodide would wait for ever on a damaged copy of itself, too.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (...parts) =>
  instantiateStreaming(...parts).catch((error) => {
    if (error instanceof WebAssembly.CompileError) crash(`pyodide.asm.wasm cannot be used. ${error}`);
    throw error;
  });

async function download(url) {
  const response = await fetch(url, { cache: "no-cache" }); // the library must match the page
  return response.arrayBuffer();
}

function unpack(wheel) {
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(wheel, "zip", { extractDir });
  pyodide.pyimport("importlib").invalidate_caches();
}

async function takeIn(files) {
  for (const { path, blob } of files.filter(({ path }) => !pyodide.FS.analyzePath(path).exists)) {
    const bytes = await blob.arrayBuffer().catch(() => []); // changed or moved since it was chosen
    pyodide.FS.mkdirTree(path.replace(/\/[^/]*$/, ""));
    pyodide.FS.writeFile(path, new Uint8Array(bytes));
  }
}

function packageOf(module) {
  return Object.values(pyodide.lockfile.packages).find((p) => p.imports.includes(module))?.name;
}

function isLoaded(name) {
  const plain = (text) => text.toLowerCase().replaceAll("_", "-");
  return Object.keys(pyodide.loadedPackages).map(plain).includes(plain(name));
}

/** A package is fetched when a cell first fails for the lack of it. */
async function answer({ files = [], ...request }) {
  await takeIn(files);
  const reply = JSON.parse(python.answer(JSON.stringify(request)));
  if (!reply.missing) return reply;
  const names = [packageOf(reply.missing) ?? [], later?.packages ?? []].flat();
  const what = later ? "what tables and figures need" : names[0];
  watch((megabytes) => `Fetching ${what}: ${megabytes} MB`, `Setting up ${what}`);
  const wheels = (later?.wheels ?? []).map(download);
  await pyodide.loadPackage([...new Set(names)], { messageCallback() {} });
  for (const name of names) if (!isLoaded(name)) throw new Error(`${name} did not load.`);
  (await Promise.all(wheels)).forEach(unpack);
  later = undefined;
  return answer(request);
}

function crash(error) {
  postMessage({ reply: { crashed: String(error) } });
}

onmessage = async ({ data }) => {
  try {
    postMessage({ reply: data.action ? await answer(data) : ((await start(data)) ?? {}) });
  } catch (error) {
    crash(error);
  }
};
