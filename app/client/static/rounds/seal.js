/** The link to a round's seal. A large round takes a while to seal, so the download waits for it. */

import { fetchFile, save } from "../api/files.js";
import { retry } from "../api/retry.js";
import { byId, write } from "../base/elements.js";
import { reportErrorsIn } from "../base/report-errors.js";

const SEALING = "The round is being sealed. The download will start by itself.";

export function offerSeal() {
  const link = byId("seal", HTMLAnchorElement);

  async function download() {
    const { file } = await retry(
      () => fetchFile(link.href),
      ({ code, whileRetrying }) => write("seal-status", code === "busy" ? SEALING : whileRetrying),
    );
    write("seal-status", "");
    save(file);
  }

  link.addEventListener("click", reportErrorsIn("seal-status", download));
}
