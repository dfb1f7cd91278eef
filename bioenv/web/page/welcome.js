// The title, and any message that the game itself cannot show. This is written in old JavaScript,
// so that a browser that is too old for the rest can still say so.
(function () {
  /** @param {string} id */
  function part(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
  }

  /** @type {Settings} */
  var settings = JSON.parse(part("settings").textContent || "");
  var wanted = navigator.language.toLowerCase().split("-")[0];
  try {
    wanted = JSON.parse(localStorage.getItem("bioenv/settings.json") || "").language || wanted;
  } catch (error) {
    void error; // The player has not chosen a language in the game.
  }
  document.documentElement.lang = Object.keys(settings.texts).indexOf(wanted) >= 0 ? wanted : "en";

  /** @param {string} name */
  function translated(name) {
    return (settings.texts[document.documentElement.lang] || settings.texts.en)[name];
  }

  /** @param {string} text */
  function say(text) {
    part("status").textContent = translated(text);
  }

  /** @param {string} text @param {unknown} [cause] */
  function fail(text, cause) {
    part("stage").hidden = part("progress").hidden = part("tagline").hidden = true;
    part("welcome").hidden = false;
    part("status").setAttribute("role", "alert");
    say(text);
    part("again").textContent = translated("again");
    part("again").hidden = text === "tooOld" || text === "notServed";
    part("cause").hidden = !cause;
    part("cause").textContent = String(cause).trim().split("\n").slice(-8).join("\n");
  }

  part("again").onclick = function () {
    location.reload();
  };
  // A script that did not arrive, or that this browser cannot read.
  /** @param {ErrorEvent} event */
  function failedToStart(event) {
    if (event.target instanceof HTMLScriptElement && window.welcome.supported) fail("noDownload");
    else if (event.error instanceof SyntaxError) fail("tooOld");
  }
  addEventListener("error", failedToStart, true);

  var modern = "WebAssembly" in window && "DecompressionStream" in window;
  var served = location.protocol !== "file:";
  window.welcome = { settings: settings, supported: modern && served, say: say, fail: fail };
  part("tagline").textContent = translated("tagline");
  if (!served) fail("notServed");
  else if (!modern) fail("tooOld");
  else say("downloading");
})();
