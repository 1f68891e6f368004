// Not a module: browsers load no module from a file on disk, so this makes each one from its text.

/** @param {Record<string, string>} sources by specifier @param {string} entry */
// biome-ignore lint/correctness/noUnusedVariables: pages.py appends the call.
function launch(sources, entry) {
  const addresses = Object.entries(sources).map(([name, source]) => {
    const named = `${source}\n//# sourceURL=${name.replace("#", "")}`;
    return [name, URL.createObjectURL(new Blob([named], { type: "text/javascript" }))];
  });
  const map = document.createElement("script");
  map.type = "importmap";
  map.textContent = JSON.stringify({ imports: Object.fromEntries(addresses) });
  document.head.append(map);
  const start = document.createElement("script");
  start.type = "module";
  start.textContent = `import ${JSON.stringify(entry)};`;
  document.head.append(start);
}
