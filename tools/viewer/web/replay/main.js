import { byId } from "./dom.js";
import { Recording } from "./recording.js";
import { Replay } from "./replay.js";

const message = byId("message", HTMLElement);
try {
  if (!("DecompressionStream" in window)) {
    throw new Error("This browser is too old to unpack the capture. Open it in a newer one.");
  }
  const recording = await Recording.unpack(byId("capture", HTMLScriptElement).text);
  if (recording.frameCount === 0) throw new Error("This capture has no frames.");
  byId("truncated", HTMLElement).hidden = !recording.header.truncated;
  byId("layers", HTMLDetailsElement).open = matchMedia("(min-width: 720px)").matches;
  new Replay(recording);
  message.hidden = true;
} catch (error) {
  message.textContent = error instanceof Error ? error.message : String(error);
  document.body.dataset.failed = "";
}
