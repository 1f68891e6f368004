// The entry of the list of battles: opens a record that is picked, dropped, pasted or linked to.
import { find } from "./app/dom.js";
import { ask, Refusal } from "./app/source.js";

const MOST_BYTES = 50_000_000;
const TOO_LARGE = "That is too large to be a record, which is 50 MB at most.";
const status = find("#opening");

/** The address of the file itself, for a link to GitHub's page about it. @param {URL} link */
async function rawAddress(link) {
  const path = link.pathname.split("/").filter(Boolean);
  if (/^(www\.)?github\.com$/.test(link.hostname) && ["blob", "raw"].includes(path[2])) {
    return `https://raw.githubusercontent.com/${path.toSpliced(2, 1).join("/")}`;
  }
  if (link.hostname !== "gist.github.com") return link.href;
  if (path.includes("raw")) return `https://gist.githubusercontent.com${link.pathname}`;
  const gist = await (
    await download(`https://api.github.com/gists/${path.slice(path.length > 1 ? 1 : 0).join("/")}`)
  ).json();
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
  const response = await fetch(address, { credentials: "omit", referrerPolicy: "no-referrer" }).catch(() => {
    throw new Refusal(`The browser could not fetch that from ${host}; download the record and drop it here.`);
  });
  if (!response.ok)
    throw new Refusal(`${host} answered ${response.status}; check the link, and that it is public.`);
  if (Number(response.headers.get("content-length")) > MOST_BYTES) throw new Refusal(TOO_LARGE);
  return response;
}

/** @param {File | string} given a file, a record's text or a link @returns {Promise<[Blob, name: string, hash: string]>} */
async function contentOf(given) {
  if (given instanceof File) return [given, given.name, ""];
  const text = given.trim();
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) return [new Blob([text]), "What you pasted", ""];
  const link = new URL(text);
  const response = await download(await rawAddress(link));
  return [await response.blob(), "What that link leads to", /^#r\d+$/.test(link.hash) ? link.hash : ""];
}

/** @param {File | string | undefined} given @param {(address: string) => void} go */
async function open(given, go = (address) => location.assign(address)) {
  if (!given) return;
  status.className = "";
  status.textContent = "Opening...";
  try {
    const [body, name, hash] = await contentOf(given);
    if (body.size > MOST_BYTES) throw new Refusal(TOO_LARGE);
    const { address } = await ask(`open?${new URLSearchParams({ name })}`, { method: "POST", body });
    status.textContent = "";
    go(address + hash);
  } catch (error) {
    status.className = "refused";
    status.textContent =
      error instanceof Refusal ? error.message : "That could not be opened; is arena watch still running?";
  }
}

/** @param {DataTransfer | null} data */
const carried = (data) => data?.files[0] ?? data?.getData("text/plain");

const picker = /** @type {HTMLInputElement} */ (find("#file"));
const box = /** @type {HTMLInputElement} */ (find("#link"));
picker.addEventListener("change", () => open(picker.files?.[0]));
find("form").addEventListener("submit", (event) => {
  event.preventDefault();
  open(box.value);
});
addEventListener("paste", (event) => {
  const given = carried(event.clipboardData);
  if (typeof given === "string" && given.length < 2000) box.value = given;
  event.preventDefault();
  open(given);
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open(carried(event.dataTransfer));
});
// Replaced, so that Back does not land on a page that opens the link again.
open(new URLSearchParams(location.search).get("link") ?? undefined, (address) => location.replace(address));
