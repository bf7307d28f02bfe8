// Moves a slider, and again as soon as it is answered. Says how many pictures are then asked for.
async (cell) => {
  const press = (key) => cell.querySelector(".noUi-handle").dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const send = WebSocket.prototype.send;
  let asked = 0;
  press("End");
  await new Promise((resolve) => new MutationObserver(resolve).observe(cell.querySelector(".fv-result"), { subtree: true, attributes: true }));
  WebSocket.prototype.send = function (message) {
    asked += (typeof message === "string" ? message : new TextDecoder().decode(message)).includes('"rest"');
    send.call(this, message);
  };
  press("Home");
  await new Promise((resolve) => setTimeout(resolve, 700));
  return asked;
}
