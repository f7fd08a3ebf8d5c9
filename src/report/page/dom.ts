/** Strings become text nodes, so nothing that a user wrote is ever parsed as markup. */
export type Content = Node | string | false | undefined | readonly Content[];

type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...content: Content[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, content);
}

export function svg(tag: keyof SVGElementTagNameMap, attributes: Attributes = {}, ...content: Content[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);
}

function fill<Parent extends Element>(element: Parent, attributes: Attributes, content: Content): Parent {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  append(element, content);
  return element;
}

export function append(parent: Element, content: Content): void {
  if (typeof content === "string" || content instanceof Node) parent.append(content);
  else if (content) for (const part of content) append(parent, part);
}

export function button(label: Content, onPress: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onPress);
  return element;
}
