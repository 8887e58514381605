// Block Kit's blocks.

import { drawControl } from "./controls.js";
import { h, text } from "./dom.js";

function picture({ image_url: url, slack_file: file, alt_text: alt }) {
  const id = file?.id ?? file?.url.match(/\/(F\w+)\//)[1];
  return h("img", { src: id ? `/files/${id}/image` : url, alt });
}

function section(block, surface) {
  const { accessory } = block;
  const fields =
    block.fields &&
    h(
      "div",
      { class: "fields" },
      block.fields.map((field) => text(field)),
    );
  const beside =
    accessory && (accessory.type === "image" ? picture(accessory) : drawControl(block, accessory, surface));
  return [h("div", { class: "words" }, block.text && text(block.text), fields), beside];
}

function input(block, surface) {
  const error = surface.errors[block.block_id];
  const control = drawControl(block, block.element, surface);
  if (error) control.setAttribute("aria-invalid", "true");
  return [
    h("div", { class: "label" }, block.label.text, block.optional && h("span", {}, " (optional)")),
    control,
    error && h("p", { class: "error", role: "alert" }, error),
    block.hint && h("p", { class: "hint" }, block.hint.text),
  ];
}

function cellContent(part) {
  if (part.elements) return part.elements.flatMap(cellContent);
  const words = String(part.text ?? part.value ?? part.url ?? part.name ?? part.user_id ?? "");
  return part.style?.bold ? h("strong", {}, words) : words;
}

function table({ rows, column_settings: columns = [] }) {
  const cell = (tag) => (each, index) => h(tag, { class: columns[index]?.align }, cellContent(each));
  return h(
    "table",
    {},
    rows.map((row, index) => h("tr", {}, row.map(cell(index ? "td" : "th")))),
  );
}

function richText({ elements }) {
  const draw = (part) => h(part.type === "rich_text_preformatted" ? "pre" : "div", {}, cellContent(part));
  return h("div", { class: "text" }, elements.map(draw));
}

const BLOCKS = {
  rich_text: richText,
  section,
  input,
  table,
  header: (block) => text(block.text, "h3"),
  divider: () => h("hr"),
  markdown: (block) => text(block),
  context: (block) => block.elements.map((each) => (each.type === "image" ? picture(each) : text(each))),
  actions: (block, surface) => block.elements.map((each) => drawControl(block, each, surface)),
  image: (block) => [block.title && h("small", {}, block.title.text), picture(block)],
};

export function drawBlocks(blocks, surface) {
  const draw = (block) =>
    h("div", { class: `block ${block.type}-block` }, BLOCKS[block.type](block, surface));
  return h("div", { class: "blocks" }, blocks.map(draw));
}
