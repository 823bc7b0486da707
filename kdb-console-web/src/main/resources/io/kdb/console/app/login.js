import { logIn } from "../server/http.js";
import { el, fill } from "../ui/dom.js";
import { Signal } from "../ui/signal.js";
import { banner, messageOf } from "../ui/widgets.js";

/** Empty while the database has no users. */
export const user = new Signal("");

export function logo() {
  return el("span", "logo", el("img", { src: "console/style/logo.svg", alt: "" }), "KDB");
}

/** Covers the page until someone has logged in. @returns {Promise<void>} */
export function askToLogIn() {
  const name = el("input", { autocomplete: "username", required: true, autofocus: true, value: user.value });
  const password = el("input", { type: "password", autocomplete: "current-password", required: true });
  const fault = el("div");
  const form = el(
    "form",
    {},
    logo(),
    el("p", {}, `Log in to the database at ${location.host}.`),
    el("label", "field", "User", name),
    el("label", "field", "Password", password),
    fault,
    el("button", "button primary", "Log in"),
  );
  const box = el("dialog", { class: "login", "aria-label": "Log in" }, form);
  box.onclose = () => box.showModal();
  document.body.appendChild(box).showModal();
  return new Promise((resolve) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      try {
        await logIn(name.value, password.value);
        user.value = name.value;
        box.remove();
        resolve();
      } catch (failure) {
        fill(fault, banner("bad", messageOf(failure)));
        password.select();
      }
    };
  });
}
