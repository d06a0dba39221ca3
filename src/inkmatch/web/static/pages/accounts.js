// People and API tokens, their roles and their collections.
import { get, send } from "../base/api.js";
import { h } from "../base/dom.js";
import { session } from "../base/session.js";
import { t, when } from "../base/words.js";
import { asOptions, collectionNames } from "../parts/collections.js";
import { button, check, choices, field, input, select } from "../parts/controls.js";
import { ask } from "../parts/forms.js";
import { badge, empty, heading, notice, table, toast } from "../parts/layout.js";
import { newPasswordField } from "./account.js";

/** @typedef {Schemas["Account"]} Account */

const ROLES = ["viewer", "examiner", "administrator", "partner"];
/** @param {string} label @param {() => unknown} action */
const quiet = (label, action) => button(label, action, { tone: "quiet" });

/** @param {string[]} names Of the gallery's collections. @param {Partial<Account>} account */
function accessFields(names, { role = "examiner", collections }) {
  const roles = ROLES.map((each) => [each, t(`role-${each}`), t(`role-${each}-may`)]);
  const own = collections ?? [];
  const ticks = [...new Set([...names, ...own])].map((name) =>
    check("collections", name, { value: name, checked: own.includes(name) }),
  );
  return [
    choices(t("role"), "role", roles, role),
    h("fieldset", h("legend", t("accounts-limit")), h("div.row.tools", ticks), h("small", t("accounts-limit-hint"))),
  ];
}

/** @param {Values} values @param {FormData} sent */
const withCollections = (values, sent) => ({ ...values, collections: sent.getAll("collections") });

/** @param {string[]} names */
const askNewPerson = (names) =>
  ask(
    t("accounts-add"),
    { label: t("add"), submit: (values, sent) => send("post", "accounts", {}, withCollections(values, sent)) },
    field(t("name"), input("name", { required: true, maxlength: 100 })),
    newPasswordField(t("accounts-first-password")),
    accessFields(names, {}),
  );

/** @param {string[]} names @param {Account[]} people */
function askNewToken(names, people) {
  /** @param {Values} values @param {FormData} sent */
  async function submit(values, sent) {
    const { token } = await send("post", "accounts/tokens", {}, withCollections(values, sent));
    const shown = field(t("accounts-token"), input("token", { value: token, readonly: true }));
    ask(
      t("accounts-add-token"),
      { label: t("accounts-copied"), submit() {} },
      shown,
      notice("warning", t("accounts-token-once")),
    );
  }
  const owners = select("owner", asOptions(people.map(({ name }) => name)), session.account?.name);
  ask(
    t("accounts-add-token"),
    { label: t("add"), submit },
    h(
      "div.fields",
      field(t("name"), input("name", { required: true, maxlength: 100 })),
      field(t("accounts-owner"), owners),
    ),
    accessFields(names, { role: "viewer" }),
  );
}

/** @param {Account} account @param {string[]} names */
function actions(account, names) {
  const { name, token } = account;
  if (account.id === session.account?.id) return h("div.row", badge(t("accounts-you")));
  /** @param {string} [password] */
  async function signOut(password) {
    await send("post", "accounts/sign-out", {}, { name, new_password: password });
    toast(t("accounts-signed-out"));
  }
  /** @param {string} title @param {import("../parts/forms.js").Form} options @param {() => Child} content */
  const dialog = (title, options, content) => quiet(title, () => ask(`${title}: ${name}`, options, content()));
  return h(
    "div.row.actions",
    dialog(
      t("accounts-change"),
      {
        label: t("save"),
        submit: (values, sent) => send("patch", "accounts", { name }, withCollections(values, sent)),
      },
      () => accessFields(names, account),
    ),
    !token && [
      dialog(t("accounts-set-password"), { label: t("save"), submit: ({ password }) => signOut(password) }, () =>
        newPasswordField(t("accounts-first-password")),
      ),
      quiet(t("accounts-end-sessions"), signOut),
    ],
    dialog(
      t("remove"),
      { label: t("remove"), submit: () => send("delete", "accounts", { name }), tone: "danger" },
      () => h("p", t(token ? "accounts-revoke-means" : "accounts-remove-means")),
    ),
  );
}

/** @type {Page} */
export async function accountsPage() {
  const [accounts, names] = await Promise.all([get("accounts"), collectionNames()]);
  const people = accounts.filter(({ token }) => !token);
  const tokens = accounts.filter(({ token }) => token);
  /** @param {Account} account */
  const row = (account) => [
    h("div.row", h("b", account.name), account.must_change_password && badge(t("accounts-must-change"), "care")),
    ...(account.token ? [account.owner ?? "—"] : []),
    t(`role-${account.role}`),
    account.collections?.join(", ") ?? t("all-collections"),
    when(account.created),
    actions(account, names),
  ];
  const header = [t("role"), t("collections"), t("accounts-created"), ""];
  const addToken = button(t("accounts-add-token"), () => askNewToken(names, people), { icon: "add" });
  return [
    heading(t("menu-accounts"), {
      actions: button(t("accounts-add"), () => askNewPerson(names), { icon: "add", tone: "primary" }),
    }),
    table([t("name"), ...header], people.map(row)),
    h("div.panel-head", h("h2", t("accounts-tokens")), addToken),
    tokens.length
      ? table([t("name"), t("accounts-owner"), ...header], tokens.map(row))
      : empty(t("accounts-no-tokens")),
  ];
}
