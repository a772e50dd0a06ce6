// Usage: node bundle.js LIBRARY.wasm PAGE.html
// Puts the style, the script and the library into one page, to which `sortie view` appends its data.
import { buildSync } from "esbuild";
import { readFileSync, writeFileSync } from "node:fs";
import { argv } from "node:process";
import { deflateSync } from "node:zlib";

const [library, page] = argv.slice(2);

// esbuild escapes whatever would end the element early, and keeps the licence of three.js.
const bundle = (entry) =>
  buildSync({ entryPoints: [entry], bundle: true, minify: true, write: false, format: "esm", target: "es2022" })
    .outputFiles[0].text;

writeFileSync(
  page,
  `${readFileSync("src/page.html", "utf8").replace("</style>", (end) => bundle("src/style.css") + end)}
<script type="module">${bundle("src/main.ts")}</script>
<script type="application/octet-stream" id="blob-library">${deflateSync(readFileSync(library)).toString("base64")}</script>
`,
);
