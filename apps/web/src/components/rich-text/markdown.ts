import markdownIt, { type MarkdownIt, type Token } from "markdown-it";
import { emphasisMarks, forumEmphasis, plainHeading, tableEnd } from "./markdown-rules.ts";
import { fillSlots, type Slot } from "./slots.ts";

const modelText = create(false);
const guidelines = create(true);

/** Markdown as HTML, with each slot filled from `slots`. */
export function markdownHtml(text: string, slots: Slot[], trusted: boolean): string {
  const markdown = trusted ? guidelines : modelText;
  const env = { slots };
  const tokens = markdown.parse(text, env);
  // Markdown drops a table's surplus cells and whatever is nested too deeply. Such text keeps its own layout.
  const kept = tokens.map((token) => token.content + token.info).join("");
  if (contentLength(kept) < contentLength(text))
    return `<div class="rich-block" dir="auto">${fillSlots(text, slots)}</div>`;
  arrangeBlocks(tokens, text.split("\n"));
  return markdown.renderer.render(tokens, markdown.options, env);
}

function contentLength(text: string): number {
  return text.replace(/[\s|*#_:.)+>\\-]/g, "").length;
}

/** Enables rules one by one, because most Markdown rules would alter mathematical text. */
function create(trusted: boolean): MarkdownIt {
  const markdown = markdownIt("zero", { maxNesting: 20 }).enable(["list", "table", "hr", "emphasis"]);
  if (trusted) {
    markdown
      .enable(["heading", "blockquote", "escape", "link", "autolink", "linkify"])
      .set({ linkify: true });
    markdown.validateLink = (url) => /^(?:https?:\/\/|mailto:)/i.test(url);
  } else {
    markdown.block.ruler.before("paragraph", "plain_heading", plainHeading, { alt: ["paragraph"] });
  }
  // The table rule borrows the blockquote's list of terminators.
  markdown.block.ruler.before("paragraph", "table_end", tableEnd, { alt: ["blockquote"] });
  markdown.inline.ruler.at("emphasis", emphasisMarks);
  markdown.inline.ruler.after("emphasis", "forum_emphasis", forumEmphasis);

  const { rules } = markdown.renderer;
  rules.text = (tokens, index, _, env) => fillSlots(tokens[index]?.content ?? "", env?.slots as Slot[]);
  rules.hardbreak = () => "\n";
  rules.table_open = () => '<div class="rich-scroll"><table dir="auto">';
  rules.table_close = () => "</table></div>";
  rules.list_item_open = (tokens, index) =>
    `<li><span class="rich-marker">${tokens[index]?.info}${tokens[index]?.markup}</span><div>`;
  rules.list_item_close = () => "</div></li>";
  rules.link_open = (tokens, index) =>
    `<a href="${markdown.utils.escapeHtml(String(tokens[index]?.attrGet("href")))}" target="_blank" rel="noopener noreferrer">`;
  return markdown;
}

function arrangeBlocks(tokens: Token[], lines: string[]): void {
  const lists: number[][] = [];
  tokens.forEach((token, index) => {
    if (token.type.startsWith("paragraph_")) {
      // A `p` may not hold a figure or a code block.
      token.tag = "div";
      token.hidden = false;
    }
    if (token.type === "paragraph_open") {
      token.attrSet("class", "rich-block");
      const indent = token.level === 0 && /^(?: {4}|\t)[ \t]*/.exec(lines[token.map?.[0] ?? 0] ?? "");
      const first = tokens[index + 1]?.children?.[0];
      if (indent && first?.type === "text") first.content = indent[0] + first.content;
    }
    // The page around the guidelines owns the first two heading levels.
    if (/^h\d$/.test(token.tag)) token.tag = token.tag <= "h2" ? "h3" : "h4";
    if (token.nesting === 1 && token.level === 0) token.attrSet("dir", "auto");
    if (token.type.endsWith("_list_open")) lists.push([]);
    if (token.type === "list_item_open") lists.at(-1)?.push(index);
    if (token.type.endsWith("_list_close")) chooseBullets(tokens, lists.pop() ?? []);
  });
}

/** A `-`, `*` or `+` stays as written wherever it could be a sign, as in `- 5` or a lone `- expenses`. */
function chooseBullets(tokens: Token[], items: number[]): void {
  const start =
    items.length > 1 ? /^(?:\*\*|\uE000|\[|\p{Lu}|\p{L}{2}|\p{Lo})/u : /^(?:\*\*|\uE000|\p{Lu}\p{L})/u;
  if (!items.every((index) => start.test(tokens[index + 2]?.content ?? ""))) return;
  for (const index of items) {
    const item = tokens[index];
    if (item?.markup === "-" || item?.markup === "*") item.markup = "•";
  }
}
