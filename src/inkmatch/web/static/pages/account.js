// Signing in, and one's own password.
import { Refusal, send } from "../base/api.js";
import { h } from "../base/dom.js";
import { session, sessionChanged } from "../base/session.js";
import { t } from "../base/words.js";
import { field, input } from "../parts/controls.js";
import { form } from "../parts/forms.js";
import { facts, heading, notice, panel, toast } from "../parts/layout.js";

/** @param {string} label */
export const newPasswordField = (label) =>
  field(
    label,
    input("password", { type: "password", required: true, minlength: 12, autocomplete: "new-password" }),
    t("account-password-hint"),
  );

const repeatField = () =>
  field(t("account-repeat"), input("repeat", { type: "password", required: true, autocomplete: "new-password" }));

/** @param {string} label @param {string} name */
const knownPasswordField = (label, name) =>
  field(label, input(name, { type: "password", required: true, autocomplete: "current-password" }));

/** @param {Values} values */
function checkRepeated({ password, repeat }) {
  if (password !== repeat) throw new Refusal(t("account-repeat-differs"));
}

/** @param {string} title @param {Child[]} children */
const gate = (title, ...children) => h("div.gate", h("div.panel", h("h1", title), children));

/** The link that the server prints leads to "#/setup/SECRET". @type {Page} */
export async function signInPage({ parts: [secret] }) {
  const first = location.hash.startsWith("#/setup/");
  /** @param {Values} values */
  async function submit(values) {
    const { name, password } = values;
    if (first) checkRepeated(values);
    await (first
      ? send("post", "setup", {}, { name, password, secret })
      : send("post", "session", {}, { name, password }));
    await sessionChanged();
  }
  const title = t(first ? "account-setup" : "sign-in");
  return gate(
    title,
    session.ended && notice("warning", t("account-ended")),
    form(
      { label: title, submit },
      field(t("name"), input("name", { required: true, autofocus: true, autocomplete: "username" })),
      first ? [newPasswordField(t("password")), repeatField()] : knownPasswordField(t("password"), "password"),
    ),
    h("small", t("account-logged")),
  );
}

function passwordForm() {
  /** @param {Values} values */
  async function submit(values) {
    checkRepeated(values);
    await send("put", "session/password", {}, { old_password: values.current, new_password: values.password });
    await sessionChanged();
    toast(t("account-changed"));
  }
  return form(
    { label: t("account-change"), submit },
    knownPasswordField(t("account-current"), "current"),
    newPasswordField(t("account-new")),
    repeatField(),
  );
}

/** @type {Page} */
export const forcedPasswordPage = async () =>
  gate(t("account-choose"), h("p", t("account-choose-why")), passwordForm());

/** @type {Page} */
export async function accountPage() {
  const { name, role, collections } = /** @type {NonNullable<typeof session.account>} */ (session.account);
  const about = facts([
    [t("name"), name],
    [t("role"), t(`role-${role}`)],
    [t("collections"), collections?.join(", ") ?? t("all-collections")],
  ]);
  return [
    heading(t("account-title")),
    h(
      "div.columns",
      panel(t("account-access"), about, h("p.muted", t(`role-${role}-may`))),
      panel(t("password"), passwordForm()),
    ),
  ];
}
