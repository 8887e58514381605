// Block Kit's interactive elements. Each is drawn from the element and its field: see surface.js.

import { h, text } from "./dom.js";
import { icon } from "./icons.js";
import { openMenu } from "./overlays.js";

const optionsOf = (element) => element.options ?? element.option_groups.flatMap((group) => group.options);
const current = (field, initial) => (field.entered === undefined ? initial : field.entered);

async function press(field, entry, url) {
  if ((await field.commit(entry)) && /^https?:/i.test(url ?? "")) open(url, "_blank", "noopener");
}

function button(element, field) {
  const attributes = {
    type: "button",
    class: `button ${element.style ?? ""}`,
    "aria-description": element.accessibility_label,
    onclick: () => press(field, null, element.url),
  };
  return h("button", attributes, element.text.text);
}

function overflow(element, field) {
  const items = element.options.map(({ text: label, value, url }) => ({
    label: label.text,
    choose: () => press(field, value, url),
  }));
  const onclick = (event) => openMenu(event.currentTarget, items);
  const attributes = {
    type: "button",
    class: "button square",
    "aria-label": "More options",
    "aria-haspopup": "menu",
  };
  return h("button", { ...attributes, onclick }, icon("more"));
}

/** Commits each change of a native input, and takes it back if the person does not confirm. */
function committing(input, field, initial) {
  let kept = (input.value = current(field, initial) ?? "");
  input.addEventListener("change", async () => {
    const picked = input.value;
    if (await field.commit(picked || null)) kept = picked;
    else input.value = kept;
  });
  return input;
}

function select(element, field, choices, initial) {
  const placeholder = h("option", { value: "" }, element.placeholder?.text ?? "Select an item");
  return committing(
    h("select", { "aria-label": field.label ?? "Select an item" }, placeholder, choices),
    field,
    initial,
  );
}

function staticSelect(element, field) {
  const choice = (option) => h("option", { value: option.value }, option.text.text);
  const group = ({ label, options }) => h("optgroup", { label: label.text }, options.map(choice));
  const choices = element.options?.map(choice) ?? element.option_groups.map(group);
  return select(element, field, choices, element.initial_option?.value);
}

function usersSelect(element, field) {
  const choices = field.surface.session.state.people.map(({ id, name }) => h("option", { value: id }, name));
  return select(element, field, choices, element.initial_user);
}

function conversationsSelect(element, field) {
  const { conversations } = field.surface.session.state;
  const choices = conversations.map(({ id, name }) => h("option", { value: id }, name));
  return select(element, field, choices, element.initial_conversation);
}

function picker(type, field, initial) {
  return committing(h("input", { type, "aria-label": field.label ?? `Select a ${type}` }), field, initial);
}

function optionList(type, element, field) {
  const initial = element.initial_options?.map((option) => option.value) ?? element.initial_option?.value;
  const chosen = [current(field, initial)].flat();
  const name = crypto.randomUUID();
  const onchange = () => {
    const values = [...list.querySelectorAll(":checked")].map((input) => input.value);
    field.commit(type === "radio" ? values[0] : values);
  };
  const row = ({ value, text: label, description }) =>
    h(
      "label",
      {},
      h("input", { type, name, value, checked: chosen.includes(value) }),
      h("span", {}, text(label, "span"), description && h("small", {}, text(description, "span"))),
    );
  const role = type === "radio" ? "radiogroup" : "group";
  const list = h(
    "div",
    { class: "options", role, "aria-label": field.label, onchange },
    optionsOf(element).map(row),
  );
  return list;
}

function textInput(element, field, inputmode) {
  const input = h(element.multiline ? "textarea" : "input", {
    inputmode,
    "aria-label": field.label,
    placeholder: element.placeholder?.text,
    autofocus: element.focus_on_load,
    oninput: () => field.set(input.value),
    onkeydown: (event) => event.key === "Enter" && !element.multiline && field.commit(input.value),
  });
  input.value = current(field, element.initial_value) ?? "";
  return input;
}

function fileInput(element, field) {
  const { surface } = field;
  const names = h("small");
  const show = (ids) => (names.textContent = ids.map((id) => surface.fileNames.get(id)).join(", "));
  const upload = async (picked) => {
    const files = (await Promise.all(picked.map((file) => surface.session.upload(file)))).filter(Boolean);
    for (const { id, name } of files) surface.fileNames.set(id, name);
    show(field.set(files.map((file) => file.id)));
  };
  const input = h("input", {
    type: "file",
    "aria-label": field.label,
    multiple: element.max_files !== 1,
    accept: element.filetypes?.map((type) => `.${type}`).join(),
    onchange: () => (surface.uploads = Promise.all([surface.uploads, upload([...input.files])])),
  });
  show(field.entered ?? []);
  return h("div", { class: "upload" }, h("label", { class: "button" }, "Upload files", input), names);
}

const CONTROLS = {
  button,
  overflow,
  static_select: staticSelect,
  conversations_select: conversationsSelect,
  users_select: usersSelect,
  multi_static_select: (element, field) => optionList("checkbox", element, field),
  checkboxes: (element, field) => optionList("checkbox", element, field),
  radio_buttons: (element, field) => optionList("radio", element, field),
  datepicker: (element, field) => picker("date", field, element.initial_date),
  timepicker: (element, field) => picker("time", field, element.initial_time),
  plain_text_input: (element, field) => textInput(element, field, "text"),
  url_text_input: (element, field) => textInput(element, field, "url"),
  number_input: (element, field) => textInput(element, field, "decimal"),
  file_input: fileInput,
};

export function drawControl(block, element, surface) {
  return CONTROLS[element.type](element, surface.field(block, element));
}
