// Signing in, accounts and the audit log.
import { get, query, redraw, send, session } from "./api.js";
import { button, empty, field, form, h, heading, input, panel, select, table, toast, when } from "./dom.js";
import { t } from "./language.js";
import { filters } from "./results.js";

const newPassword = () =>
  field(
    "Password",
    input("password", { type: "password", required: true, minlength: 12, autocomplete: "new-password" }),
    "At least 12 characters.",
  );

export function signInPage({ name, parts: [secret] }) {
  const first = name === "setup";
  async function enter(values) {
    await send("POST", first ? "setup" : "session", first ? { ...values, secret } : values);
    if (first) history.replaceState(null, "", "/");
    redraw();
  }
  const password = first
    ? newPassword()
    : field("Password", input("password", { type: "password", required: true, autocomplete: "current-password" }));
  const title = first ? "Create the administrator" : "Sign in";
  return h(
    "div.sign-in",
    panel(
      title,
      form(
        title,
        enter,
        field("Name", input("name", { required: true, autofocus: true, autocomplete: "username" })),
        password,
      ),
      h("small", t("Every search, view and change is logged.")),
    ),
  );
}

export async function accountsPage() {
  const accounts = await get("accounts");
  const remove = (name) => confirm(t("Remove {0}?", name)) && send("DELETE", "accounts", null, { name }).then(redraw);
  const signOut = (name, password) =>
    send("POST", "accounts/sign-out", { name, new_password: password }).then(() =>
      toast(t("Their sessions have ended."), "done"),
    );
  const actions = ({ name, token }) =>
    h(
      "div.row",
      !token && button("End sessions", () => signOut(name)),
      name !== session.account.name && button("Remove", () => remove(name), "danger"),
    );
  const roles = ["viewer", "examiner", "administrator"].map((role) => [role, t(role)]);
  const people = accounts.filter(({ token }) => !token).map(({ name }) => [name, name]);
  return [
    heading(t("Accounts")),
    table(
      ["Name", "Role", "Kind", "Created", ""],
      accounts.map((each) => [
        each.name,
        t(each.role),
        t(each.token ? "API token" : "person"),
        when(each.created),
        actions(each),
      ]),
    ),
    h(
      "div.thirds",
      panel(
        "New account",
        form(
          "Add",
          (values) => send("POST", "accounts", values).then(redraw),
          field("Name", input("name", { required: true })),
          field("Role", select("role", roles, "examiner")),
          newPassword(),
        ),
      ),
      panel(
        "New password",
        form(
          "Save",
          ({ name, password }) => signOut(name, password),
          field("Account", select("name", people)),
          newPassword(),
        ),
      ),
    ),
  ];
}

export async function auditPage({ values }) {
  const { head, entries } = await get("audit", { ...values, limit: 50 });
  const names = (subjects) => subjects.slice(0, 5).join(", ") + (subjects.length > 5 ? ` +${subjects.length - 5}` : "");
  const rows = entries.map((each) => [
    each.number,
    when(each.time),
    each.actor,
    t(each.action),
    each.case,
    each.probe_text,
    names(each.subjects),
  ]);
  const filter = (label, name, type) => field(label, input(name, { value: values[name], type }));
  return [
    heading(t("Audit log"), h("small", `${t("Head of the chain")}: ${head.number}, `, h("code", head.hash))),
    filters(
      "audit",
      filter("By", "actor"),
      filter("Subject", "subject"),
      filter("Case reference", "case"),
      filter("From", "since", "date"),
      filter("To", "until", "date"),
    ),
    rows.length
      ? table(["No.", "Time", "By", "Action", "Case reference", "Probe", "Subjects"], rows)
      : empty("No entry matches."),
    rows.length === 50 &&
      h(
        "div.row.pager",
        h("a.button", { href: `#/audit${query({ ...values, before: entries.at(-1).number })}` }, t("Older")),
      ),
  ];
}
