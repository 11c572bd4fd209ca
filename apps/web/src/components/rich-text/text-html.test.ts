import "katex/contrib/mhchem";
import { describe, expect, it } from "vitest";
import { failedFormulas, typesetFormulas, visibleText } from "./testing/read-html.ts";
import { answerHtml, rawHtml, textHtml } from "./text-html.ts";

const tex = String.raw;
const shown = (text) => visibleText(textHtml(text));
const formulas = (text) => typesetFormulas(textHtml(text));
const markers = (text) => [...textHtml(text).matchAll(/rich-marker">([^<]*)/g)].map((match) => match[1]);

describe("maths", () => {
  it.each([
    [tex`$\ce{2H2 + O2 -> 2H2O}$`, "2H2+O22H2O"],
    [tex`\ce{^{227}_{90}Th+}`, "90227Th+"],
    [tex`$\ce{HC#CH}$`, "HC≡CH"],
  ])("typesets the chemistry in %j, with no phantom showing", (text, drawn) => {
    expect(formulas(text)).toHaveLength(1);
    expect(shown(text).replace(/[\s\u200B]/g, "")).toBe(drawn);
  });

  it.each([
    ["So $x+1$ and $ y $.", ["x+1", "y"]],
    ["$$a\n- b$$", ["a\n- b"]],
    [tex`\(a\) then \[b\]`, ["a", "b"]],
    ["$a$$b$", ["a", "b"]],
    ["the $n$th of $2$ or $3$", ["n", "2", "3"]],
    [tex`$\$5 + \$6$`, [tex`\$5 + \$6`]],
    [tex`$x \text{ if $y$}$`, [tex`x \text{ if $y$}`]],
    ["$pqr + pqs + prs = 1$ and $2(base + side)$", ["pqr + pqs + prs = 1", "2(base + side)"]],
    ["It costs $5, so $x$ is 2.", ["x"]],
    [tex`It is \boxed{$12}.`, [tex`\boxed{\$12}`]],
    [tex`\( open, then \(b\)`, ["b"]],
    [tex`Take \frac{a}{b}^{2} of \overline{AB}, not \frac{`, [tex`\frac{a}{b}^{2}`, tex`\overline{AB}`]],
    ["$25,000 + 1$, $(1,100)$, $20,50,100$, $x_1,200$", ["25{,}000 + 1", "(1,100)", "20,50,100", "x_1,200"]],
    ["面积是$x^2$。", ["x^2"]],
  ])("finds the formulas in %j", (text, expected) => {
    expect(formulas(text)).toEqual(expected);
  });

  it.each([
    tex`\begin{align*} a &= 1 \\[2pt] b &= 2 \end{align*}`,
    tex`\begin{alignat}{2} a &= 1 & b &= 2 \end{alignat}`,
    tex`\begin{eqnarray*} a &=& 1 \\ b &=& 2 \end{eqnarray*}`,
    tex`\begin{tabular}{|l|c|} \hline Red pens & $x^2$ \\ \cline{1-2} \multicolumn{2}{c}{All} \end{tabular}`,
    tex`$\begin{tabular}{c@{\,}c} $a$ & b \end{tabular}$`,
    tex`\[\begin{array}{c} \begin{array}{c} 1 \end{array} \end{array}\]`,
    tex`$\mbox{so } 3 \plus{} \cancelto{2}{4}$`,
  ])("typesets %j as one formula with MathML", (text) => {
    expect(formulas(text)).toHaveLength(1);
    expect(shown(text)).not.toMatch(/[\\$]/);
  });

  it("keeps the spaces in a tabular's words", () => {
    expect(shown(tex`\begin{tabular}{l} Red pens \end{tabular}`)).toMatch(/Red\spens/);
  });

  it("adds no equation numbers", () => {
    expect(textHtml(tex`\begin{align} a &= 1 \end{align}`)).not.toContain("eqn-num");
  });

  it("reads % as a percentage, not a comment", () => {
    expect(shown("$50% + 7$")).toBe("50%+7");
  });

  it.each([
    tex`$\nosuch{1}$`,
    tex`$\frac{1}{$`,
    tex`$\def\a{\a\a}\a$`,
    tex`$\renewcommand{\pi}{3}\pi$`,
    tex`$\href{https://example.com}{x}$`,
    tex`$\includegraphics{https://example.com/a.png}$`,
    tex`$\mathchoice{1}{2}{3}{4}$`,
    tex`$1\kern-99em 2$`,
    tex`$1\hspace{-2em}2$`,
    tex`$\begin{alignat}{5000}a\end{alignat}$`,
    tex`$\begin {alignedat} {5000}a\end{alignedat}$`,
    tex`$\begin{alignedat\empty}{5000}a\end{alignedat}$`,
    tex`$\raisebox{99em}{2}$`,
    tex`$1\mathrlap{2}\rule{2em}{1em}\kern{-1em}$`,
    `$${"{".repeat(500)}x${"}".repeat(500)}$`,
  ])("shows the source of a formula that cannot be set faithfully (%#)", (text) => {
    expect(failedFormulas(textHtml(text))).toEqual([text]);
  });

  it.each([
    tex`\color{white}7`,
    tex`\textcolor{#fff}{7}`,
    tex`\colorbox{black}{7}`,
    tex`\phantom{7}`,
    tex`\hphantom{7}`,
    tex`\llap{7}`,
  ])("does not let %s hide its content", (formula) => {
    const html = textHtml(`$${formula}$`);
    expect(visibleText(html)).toContain("7");
    expect(html).not.toMatch(/color:|<mphantom|class="[^"]*lap/);
  });

  it("bounds sizes", () => {
    expect(textHtml(tex`$\rule{900em}{900em}$`).replace(/<annotation.*annotation>/, "")).not.toContain(
      "900em",
    );
  });
});

describe("prose", () => {
  it.each([
    "Tea is $3 and cake is $4.",
    "$3 + $4 = $7",
    "$3+$4=$7",
    "$ 3 + $ 4 = $ 7",
    "from $10-$20",
    "3$ for tea and 4$ for cake",
    "$3 * 2 = $<<3*2=6>>6",
    "$4.50 = $x",
    "$4.50 = $ in all",
    "$20 an hour ($)",
    "茶$3，蛋糕$4",
    "$HOME/$USER",
    "a<b and c>d",
    "2*3*4",
    "2 *3* 4",
    "(a)*(b)*(c)",
    "x**2 + y**2",
    "base**exp + base**exp",
    "f(**kwargs) + a**b",
    "Um custa R$ 30 e outro R$ 45.",
    "R$ 30 + R$ 45 = R$ 75",
    "US$5 + US$6",
    "a[i] + b[i]",
    "5%*3%*2",
    "by (*) and (*), or (**) and (**)",
    "z^* and (w^*)*(v^*)",
    "a_1 + _b_ + __c__",
    "<<3+5=8>>",
    tex`a \ b \\ c \* d \{e\}`,
    "> 3",
    "# of pens = 4",
    "#### 72",
    "#",
    "a\n===",
    "one\ntwo\n  three",
    "&lt; &#65;",
    "~~5~~ (c) -- 'x'...",
    "[1]: note",
    "``one'' and ``two''",
    "[a](https://example.com) ![b](https://example.com/b.png) <https://example.com>",
    "<script>alert(1)</script><img src=x onerror=alert(1)>",
    "\uE0000\uE001",
    "مرحبا 你好 👩‍🔬",
  ])("keeps %j as written", (text) => {
    expect(textHtml(text)).toMatch(/^<div class="rich-block" dir="auto">[^<]*<\/div>\n?$/);
    expect(shown(text)).toBe(text);
  });

  it("keeps indented text as prose, with its indent and maths", () => {
    expect(textHtml("a\n\n    so $x$")).toContain('dir="auto">    so <span');
  });

  it("shows an escaped dollar as a dollar", () => {
    expect(shown(tex`\$5 and \$6`)).toBe("$5 and $6");
  });

  it("names control characters", () => {
    expect(shown("$\frac{1}{2}$ \0 \u202E")).toBe("$U+000Crac{1}{2}$ U+0000 U+202E");
    expect(visibleText(rawHtml("**a** <b>\f$x$"))).toBe("**a** <b>U+000C$x$");
  });

  it("shows the rest of a very long text raw", () => {
    const html = textHtml(`$a$\n${"word\n".repeat(20_000)}$b$`);
    expect(typesetFormulas(html)).toEqual(["a"]);
    expect(visibleText(html).match(/word|\$b\$/g)).toHaveLength(20_001);
  });
});

describe("Markdown", () => {
  it("sets emphasis around words and formulas", () => {
    expect(textHtml("**Sum:** *not* **2*3**")).toContain(
      "<strong>Sum:</strong> <em>not</em> <strong>2*3</strong>",
    );
    expect(textHtml("**$x$**")).toContain("<strong><span");
  });

  it.each([
    ["**Step 3:**Add them.", "<strong>Step 3:</strong>Add them."],
    ["**Step 3**Add them.", "<strong>Step 3</strong>Add them."],
    ["**Total:**42", "<strong>Total:</strong>42"],
    ["Total:**42**.", "Total:<strong>42</strong>."],
    ["It is**wrong**.", "It is<strong>wrong</strong>."],
    ["two **vector**spaces", "two <strong>vector</strong>spaces"],
    [
      "a[i] is [i]very **good**[/i], [b]so[/b]",
      "a[i] is <em>very <strong>good</strong></em>, <strong>so</strong>",
    ],
  ])("sets the emphasis in %j", (text, html) => {
    expect(textHtml(text)).toContain(html);
  });

  it("sets a forum's italics around a formula", () => {
    expect(textHtml("[i]$n$-good[/i]")).toMatch(/<em><span class="rich-maths".*-good<\/em>/s);
  });

  it("keeps list numbers as written", () => {
    expect(markers("3. a\n3. b\n07. c\n\n9) d")).toEqual(["3.", "3.", "07.", "9)"]);
  });

  it("draws a bullet only where it cannot be a sign", () => {
    expect(markers("- Pens: 2\n- Cups: 3")).toEqual(["•", "•"]);
    expect(markers("- 5")).toEqual(["-"]);
    expect(markers("income\n- expenses")).toEqual(["-"]);
    expect(markers("- $5\n+ tax\n* 2")).toEqual(["-", "+", "*"]);
  });

  it("keeps a formula's bars inside its table cell, and prose out of the table", () => {
    const html = textHtml("| a | b |\n|---|---|\n| $|x|$ | 2 |\nDone");
    expect(html.match(/<td/g)).toHaveLength(2);
    expect(typesetFormulas(html)).toEqual(["|x|"]);
  });

  it.each(["| a |\n|---|\n| 1 | 777 |", `${"- ".repeat(200)}777`])(
    "loses nothing that Markdown would drop (%#)",
    (text) => {
      expect(shown(text)).toBe(text);
    },
  );

  it("leaves code alone", () => {
    expect(textHtml("`$a$ **b**`")).toContain(">$a$ **b**</code>");
    expect(textHtml("```py\nif a<b:\n    $x$\n```")).toContain("py</span><code>if a&lt;b:\n    $x$</code>");
  });

  it("folds a figure into a labelled source block", () => {
    expect(textHtml("See [asy]label($A$);[/asy]")).toMatch(/<details.*Figure.*<code>label\(\$A\$\);<\/code>/);
  });

  it("sets a heading, and reads # Answer as an answer line", () => {
    const html = textHtml("### Step 1\nDone.\n\n# Answer\n\n\\frac{1}{2}");
    expect(html).toContain('class="rich-heading" dir="auto">Step 1<');
    expect(html).toContain("<strong>Answer</strong>");
    expect(typesetFormulas(html)).toEqual([tex`\frac{1}{2}`]);
  });
});

describe("guidelines", () => {
  it.each(["[a](https://example.com/x)", "https://example.com/x", "<mailto:a@example.com>"])(
    "links %s",
    (text) => {
      expect(textHtml(text, true)).toMatch(
        /<a href="(https|mailto):[^"]+" target="_blank" rel="noopener noreferrer">/,
      );
    },
  );

  it.each(["[a](javascript:alert(1))", "[a](data:text/html,x)", "[a](//example.com)", "<b>a</b>"])(
    "leaves %s as text",
    (text) => {
      expect(visibleText(textHtml(text, true))).toBe(text);
    },
  );

  it("has headings and quotations", () => {
    expect(textHtml("# Rules\n> Read", true)).toMatch(/<h3.*Rules<\/h3>\s*<blockquote/);
  });
});

describe("answers", () => {
  it.each([
    tex`\frac{1}{2}`,
    tex`40,\!000`,
    tex`\text{New York}`,
    tex`\$3.50`,
    tex`5 \text{ cm}`,
    "-17",
    "2x + 1",
    "(1, 2)",
  ])("typesets %s", (text) => {
    expect(typesetFormulas(answerHtml(text))).toEqual([text]);
  });

  it.each(["no solution", "Yes", "(A)", "$3.50", "3 1/2", "5 cm", "1,000", "无解", tex`\nosuch`, ""])(
    "keeps %j as text",
    (text) => {
      expect(answerHtml(text)).toBe(text);
    },
  );

  it("honours an answer's own delimiters", () => {
    expect(typesetFormulas(answerHtml("$a$ or $b$"))).toEqual(["a", "b"]);
  });
});
