// Load the script that runs the code boxes, once the reader asks for it or has work to restore.
(() => {
  const address = new URL("python/boxes.js", document.currentScript.src);
  const prefix = "perplexity-guide:work:"; // as in snippets/runner/boxes/work.ts
  let loading;
  let isLoaded = false;

  function load() {
    loading ??= new Promise((resolve) => {
      const script = document.createElement("script");
      script.onload = () => {
        isLoaded = true;
        resolve();
      };
      script.onerror = () => {
        loading = undefined;
        window.alert$.next("A file is missing. Check your connection, or unpack the whole site.");
      };
      script.src = address;
      document.head.append(script);
    });
    return loading;
  }

  function restore() {
    const ids = [...document.querySelectorAll("[data-work], [data-box]")].map(
      ({ dataset }) => prefix + (dataset.work ?? dataset.box),
    );
    try {
      if (ids.some((id) => localStorage.getItem(id) ?? sessionStorage.getItem(id))) load();
    } catch {
      // The browser forbids storage, so there is nothing to restore.
    }
  }

  addEventListener("click", (event) => {
    const button = event.target.closest(
      ".run button, [data-needs-runner] button, button[data-needs-runner]",
    );
    if (button && !isLoaded && event.detail < 2) load().then(() => button.click());
  });
  // A file chooser opens only from a real click, so the script must be there before that.
  for (const type of ["focusin", "pointerdown"]) {
    addEventListener(type, ({ target }) => target.closest?.("[data-needs-runner]") && load());
  }
  addEventListener("storage", restore);
  addEventListener("pageshow", restore);
})();
