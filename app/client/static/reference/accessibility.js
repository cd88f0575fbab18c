/** A plugin for Swagger UI that mends what keyboards and screen readers would stumble on. */

/** @param {{ React: { createElement(type: unknown, props: object, child?: unknown): unknown } }} system */
export function accessibility({ React: { createElement } }) {
  /** @type {Record<string, (original: unknown) => (props: { text: unknown }) => unknown>} */
  const wrapComponents = {
    // It is a link inside a button. Opening a route still puts it in the address.
    DeepLink: () => (props) => createElement("span", {}, props.text),
    TextArea: (original) => (props) => createElement(original, { "aria-label": "Request body", ...props }),
    SyntaxHighlighter: (original) => (props) =>
      createElement("div", { className: "code-box", tabIndex: 0 }, createElement(original, props)),
  };
  return { wrapComponents };
}
