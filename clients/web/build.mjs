// Bundles the pages: node clients/web/build.mjs [--watch] [--out FOLDER]

import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { iconDrawings } from "./art/drawings.mjs";
import { CHOICE_OF_SCHEME, withoutLightDark } from "./lower-css.mjs";

const esbuild = await import("esbuild").catch(() => {
  console.error("esbuild is not installed. Run `npm ci`, and then build again.");
  process.exit(1);
});

const SOURCES = dirname(fileURLToPath(import.meta.url));
const { watch, out } = parseArgs({
  options: {
    watch: { type: "boolean", default: false },
    out: { type: "string", default: join(SOURCES, "../fightlog_clients/web") },
  },
}).values;

/**
 * Each folder has a main.tsx and a main.css, which go into page.html. The replay is one file, for
 * saving. Its fight is appended to it, so page.html leaves its body open.
 */
const PAGES = [
  {
    folder: "app",
    html: "index.html",
    early: "app/early-socket.ts",
    viewport: ["viewport-fit=cover", "interactive-widget=resizes-content"],
  },
  { folder: "home", html: "home.html", title: "Home" },
  { folder: "join", html: "join.html", title: "Join" },
  // OBS Studio 30 shows it with Chromium 103.
  {
    folder: "overlay",
    html: "overlay.html",
    title: "Overlay",
    oldest: ["chrome103"],
    picksScheme: true,
  },
  { folder: "replay", html: "replay.html", inline: true },
];
/** A saved replay has no server to send this as a header. */
const OFFLINE_POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; form-action 'none'";
/** esbuild rewrites the syntax that these lack, but supplies no missing function. */
const OLDEST = ["chrome111", "firefox121", "safari16.4", "ios16.4"];
/** While this file is there, a running server reads the pages afresh at each visit. */
const WATCH_MARKER = ".watching";
/** The server sends a page the few of these that it shows. */
const ICONS = "icons.json";

function optionsFor({ folder, early, inline, oldest = OLDEST }) {
  const entry = join(SOURCES, folder, "main.tsx");
  return {
    absWorkingDir: SOURCES,
    entryPoints: [entry, `${folder}/main.css`, "ui/icon.svg", ...(early ? [early] : [])],
    loader: { ".svg": "copy" },
    outdir: "static",
    entryNames: `${folder}-[hash]`,
    chunkNames: `${folder}-[name]-[hash]`,
    bundle: true,
    splitting: !inline,
    format: "esm",
    target: ["es2022", ...oldest],
    minify: !watch,
    sourcemap: watch && !inline && "inline",
    metafile: true,
    write: false,
    logLevel: "warning",
    plugins: [oneSharedChunk(entry)],
  };
}

/**
 * esbuild makes a chunk for each set of importers that share a module, which would break the first
 * visit into dozens of requests. If every lazy part imports the whole page, there is one such set.
 */
function oneSharedChunk(entry) {
  return {
    name: "one-shared-chunk",
    setup(build) {
      build.onResolve({ filter: /^\./ }, ({ kind, path }) =>
        kind === "dynamic-import" ? { path, namespace: "lazy" } : null,
      );
      build.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
        contents: `import "./${basename(entry)}"; export * from "${path}";`,
        resolveDir: dirname(entry),
      }));
    },
  };
}

/** The files of one page, by their path in the output, with its HTML last. */
async function filesOf(page, { outputFiles, metafile }) {
  const { folder, early, html, inline, picksScheme } = page;
  const texts = new Map(outputFiles.map(({ path, text }) => [`static/${basename(path)}`, text]));
  const outputOf = (source) =>
    Object.keys(metafile.outputs).find((path) => metafile.outputs[path].entryPoint === source);
  const [script, styles] = [outputOf(`${folder}/main.tsx`), outputOf(`${folder}/main.css`)];
  texts.set(styles, (picksScheme ? "" : CHOICE_OF_SCHEME) + withoutLightDark(texts.get(styles)));
  const icon = [...texts.keys()].find((path) => path.endsWith(".svg"));
  const chunks = metafile.outputs[script].imports.filter(({ kind }) => kind === "import-statement");
  const tags = inline
    ? [`<style>${texts.get(styles)}</style>`, `<script type="module">${texts.get(script)}</script>`]
    : [
        `<link rel="icon" href="${icon}" type="image/svg+xml">`,
        `<link rel="stylesheet" href="${styles}">`,
        ...chunks.map(({ path }) => `<link rel="modulepreload" href="${path}">`),
        `<script type="module" src="${script}"></script>`,
        ...(early ? [`<script async fetchpriority="high" src="${outputOf(early)}"></script>`] : []),
      ];
  const template = await readFile(join(SOURCES, "page.html"), "utf8");
  const head = [...metadataOf(page), ...tags].join("\n    ");
  return [...(inline ? [] : texts), [html, template.replace("<!-- head -->", () => head)]];
}

function metadataOf({ title, viewport = [], inline, picksScheme }) {
  const fit = ["width=device-width", "initial-scale=1", ...viewport].join(", ");
  return [
    inline && `<meta http-equiv="Content-Security-Policy" content="${OFFLINE_POLICY}">`,
    `<meta name="viewport" content="${fit}">`,
    !picksScheme && `<meta name="color-scheme" content="light dark">`,
    `<title>${title ? `${title} · ` : ""}Fightlog</title>`,
  ].filter(Boolean);
}

/** A server that reads a file meanwhile gets the old one or the new, never half of it. */
async function save(files) {
  await mkdir(join(out, "static"), { recursive: true });
  for (const [path, text] of files) {
    const unfinished = join(out, `.${process.pid}-${basename(path)}`);
    await writeFile(unfinished, text);
    await rename(unfinished, join(out, path));
  }
}

/** A page that does not build leaves the last build as it was. */
async function buildOnce() {
  const built = PAGES.map(async (page) => filesOf(page, await esbuild.build(optionsFor(page))));
  const files = new Map((await Promise.all(built)).flat());
  files.set(ICONS, await iconDrawings());
  await save(files);
  for (const name of await readdir(join(out, "static"))) {
    if (!files.has(`static/${name}`)) await rm(join(out, "static", name));
  }
  await rm(join(out, WATCH_MARKER), { force: true });
}

async function watchPage(page) {
  const options = optionsFor(page);
  const onEnd = async (result) => {
    if (result.errors.length > 0) return;
    await save(await filesOf(page, result));
    console.log(`Built ${page.html}.`);
  };
  options.plugins.push({ name: "save", setup: (build) => build.onEnd(onEnd) });
  await (await esbuild.context(options)).watch();
}

if (watch) {
  await save([
    [WATCH_MARKER, ""],
    [ICONS, await iconDrawings()],
  ]);
  await Promise.all(PAGES.map(watchPage));
} else {
  await buildOnce().catch((error) => {
    // esbuild has already printed its own errors, each with its place.
    console.error(error.errors ? "The browser client was not built." : error);
    process.exitCode = 1;
  });
}
