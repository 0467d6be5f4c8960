// Says why, if the playground cannot start. It is no module, since those do not even load from a disk.
"use strict";

(async () => {
  /** @returns {string | undefined} */
  function obstacle() {
    if (location.protocol === "file:") {
      return "The playground has to come from a web server. In its folder, run “python3 -m http.server”, and open the address that it prints.";
    }
    if (typeof WebAssembly !== "object") {
      return "The playground needs WebAssembly, which this browser lacks or has switched off.";
    }
    // The playground is given this context. It smooths its own edges, so the browser need not.
    const options = { antialias: false, depth: false };
    const canvas = document.querySelector("canvas");
    if (!(canvas?.getContext("webgl2", options) ?? canvas?.getContext("webgl", options))) {
      return "The playground needs WebGL, which this browser lacks or has switched off. Turn on its hardware acceleration, or try another browser.";
    }
    return undefined;
  }

  let failure = obstacle();
  try {
    if (!failure) await (await import("./page.js")).start();
  } catch (error) {
    failure = `The playground could not start. Reload the page to try again.\n${String(error)}`;
  }
  if (failure) document.getElementById("message")?.replaceChildren(failure);
})();
