// The entry of the list of battles: opens a record that is picked, dropped, pasted or linked to.
import { find } from "./app/dom.js";
import { ask, Refusal } from "./app/source.js";

const MOST_BYTES = 50_000_000;
const TOO_LARGE = "That is too large to be a record, which is 50 MB at most.";
const PATH = /^["']?(file:|~|\.{0,2}[/\\]|[a-z]:[/\\])|\.(json|db)["']?$/i;
const BY_PATH = "give its path to the watch command";
/** A host that sends nothing for this long is given up on. */
const PATIENCE_SECONDS = 20;
const status = find("#opening");

/** The address of the file itself, for a link to GitHub's page about it. @param {URL} link */
async function rawAddress(link) {
  const path = link.pathname.split("/").filter(Boolean);
  if (/^(www\.)?github\.com$/.test(link.hostname) && ["blob", "raw"].includes(path[2])) {
    return `https://raw.githubusercontent.com/${path.toSpliced(2, 1).join("/")}`;
  }
  if (link.hostname !== "gist.github.com") return link.href;
  if (path.includes("raw")) return `https://gist.githubusercontent.com${link.pathname}`;
  const about = await download(
    `https://api.github.com/gists/${path.slice(path.length > 1 ? 1 : 0).join("/")}`,
  );
  const gist = JSON.parse(await about.text());
  /** @type {{filename: string, raw_url: string}[]} */
  const files = Object.values(gist.files ?? {});
  /** @param {{filename: string}} file */
  const anchor = (file) => `#file-${file.filename.toLowerCase().replace(/[^\w]+/g, "-")}`;
  const file =
    files.find((each) => anchor(each) === link.hash) ??
    files.find((each) => /\.json$/i.test(each.filename)) ??
    files[0];
  if (!file) throw new Refusal("That Gist holds no file.");
  return file.raw_url;
}

/** @param {string} address */
async function download(address) {
  const { host } = new URL(address);
  status.textContent = `Fetching from ${host}...`;
  const stop = new AbortController();
  const silent = new Refusal(
    `${host} sent nothing for ${PATIENCE_SECONDS} seconds; try again, or download the record and drop it here.`,
  );
  let timer = 0;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(silent), PATIENCE_SECONDS * 1000);
  };
  try {
    wait();
    const response = await fetch(address, {
      credentials: "omit",
      referrerPolicy: "no-referrer",
      signal: stop.signal,
    });
    if (!response.ok)
      throw new Refusal(`${host} answered ${response.status}; check the link, and that it is public.`);
    let size = 0;
    const counter = new TransformStream({
      transform(chunk, next) {
        wait();
        size += chunk.length;
        if (size > MOST_BYTES) stop.abort(new Refusal(TOO_LARGE));
        next.enqueue(chunk);
      },
    });
    return await new Response(response.body?.pipeThrough(counter)).blob();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw (
      stop.signal.reason ??
      new Refusal(`The browser could not fetch that from ${host}; download the record and drop it here.`)
    );
  } finally {
    clearTimeout(timer);
  }
}

/** @typedef {{record: Blob, name: string, log?: File, hash?: string}} Upload */

/** One record, and its log if that came too. @param {File[]} files @returns {Upload} */
function fromFiles(files) {
  const logs = files.filter(({ name }) => /\.db$/i.test(name));
  const others = files.filter((file) => !logs.includes(file));
  const records = others.length > 1 ? others.filter(({ name }) => /\.json$/i.test(name)) : others;
  if (records.length > 1)
    throw new Refusal(
      `That is ${records.length} records; open one at a time, or put them in a folder and ${BY_PATH}.`,
    );
  const [record] = records;
  if (!record)
    throw new Refusal("There is no record in that; a record ends in .json, and its log can come with it.");
  const own = logs.find(({ name }) => name === record.name.replace(/json$/i, "logs.db"));
  return { record, name: record.name, log: own ?? logs[0] };
}

/** @param {string} text a record, or a link to one @returns {Promise<Upload>} */
async function fromText(text) {
  const address = /^(www\.|gist\.)?github\.com\//i.test(text) ? `https://${text}` : text;
  if (/^https?:\/\//i.test(address) && URL.canParse(address)) {
    const link = new URL(address);
    const hash = /^#(r\d+|\d+:[\d.]+|end)$/i.test(link.hash) ? link.hash : "";
    return { record: await download(await rawAddress(link)), name: "What that link leads to", hash };
  }
  if (PATH.test(text))
    throw new Refusal(`A page cannot open a path; choose or drop the file itself, or ${BY_PATH}.`);
  return { record: new Blob([text]), name: "What you pasted" };
}

/** @param {string} sentence */
function refuse(sentence) {
  status.className = "refused";
  status.textContent = sentence;
}

/** @param {string} address @param {string} name @param {Blob} body */
const send = (address, name, body) =>
  ask(`${address}?${new URLSearchParams({ name })}`, { method: "POST", body });

/** @param {File[] | string} given @param {(address: string) => void} go */
async function open(given, go = (address) => location.assign(address)) {
  if (!given.length) return;
  status.className = "";
  status.textContent = "Opening...";
  try {
    const {
      record,
      name,
      log,
      hash = "",
    } = Array.isArray(given) ? fromFiles(given) : await fromText(given.trim());
    if (record.size > MOST_BYTES) throw new Refusal(TOO_LARGE);
    const { address } = await send("open", name, record);
    if (log) await send(`${address}log`, log.name, log);
    status.textContent = "";
    go(address + hash);
  } catch (error) {
    refuse(
      error instanceof Refusal
        ? error.message
        : "That could not be opened; is the watch command still running?",
    );
  }
}

/** @param {ClipboardEvent | DragEvent} event */
function receive(event) {
  const data = "clipboardData" in event ? event.clipboardData : event.dataTransfer;
  // The list has other boxes, and text that is meant for them is theirs.
  if (!data || (!data.files.length && event.target instanceof HTMLInputElement && event.target !== box))
    return;
  event.preventDefault();
  if ([...data.items].some((item) => item.webkitGetAsEntry()?.isDirectory))
    return refuse(`That is a folder; drop one record from it, or ${BY_PATH}.`);
  const text = data.getData("text/plain");
  if (!data.files.length && text.length < 2000) box.value = text;
  open(data.files.length ? [...data.files] : text);
}

const picker = /** @type {HTMLInputElement} */ (find("#file"));
const box = /** @type {HTMLInputElement} */ (find("#link"));
Object.assign(picker, { multiple: true, accept: ".json,.db" });
picker.addEventListener("change", () => {
  open([...(picker.files ?? [])]);
  picker.value = ""; // Or choosing the same file again would be no change.
});
box.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  open(box.value);
});
addEventListener("paste", receive);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", receive);
// Replaced, so that Back does not land on a page that opens the link again.
open(new URLSearchParams(location.search).get("link") ?? "", (address) => location.replace(address));
