// Milliseconds from the next click or key to the first frame after the watched element changes.
(watched) => {
  let start;
  for (const type of ["click", "keydown"]) {
    window.addEventListener(type, () => (start ??= performance.now()), { capture: true, once: true });
  }
  window.answered = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(watched, { subtree: true, childList: true, characterData: true, attributes: true });
  });
}
