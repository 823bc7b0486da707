import { isConnected } from "../server/stats.js";
import { el, fill } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { route } from "../ui/router.js";
import { switchTheme } from "../ui/theme.js";
import { iconButton } from "../ui/widgets.js";
import { logo, user } from "./login.js";
import { showShortcuts } from "./shortcuts.js";
/** @import { Page } from "./main.js" */

/** @param {Page[]} pages */
export function header(pages) {
  const links = pages.map(({ title, icon: picture }, i) =>
    el("a", { href: `#${title.toLowerCase()}`, title: `Alt+${i + 1}` }, icon(picture), title),
  );
  route.follow(({ page }) => {
    const current = links.find((link) => link.hash === `#${page}`) ?? links[0];
    links.forEach((link) => (link.ariaCurrent = link === current ? "page" : null));
  });
  const connection = el("span", { role: "status" });
  isConnected.follow((is) => {
    fill(connection, el("span", `state ${is ? "good" : "bad"}`, is ? location.host : "The server does not answer"));
  });
  const account = el("span", "account");
  user.follow((name) => fill(account, name, name && iconButton("leave", "Log out", () => location.reload())));
  return el(
    "header",
    "top",
    logo(),
    el("nav", { "aria-label": "Pages" }, ...links),
    connection,
    account,
    iconButton("keyboard", "Keyboard shortcuts", showShortcuts),
    iconButton("theme", "Switch between light and dark", switchTheme),
  );
}
