import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compareAnswers, groupAnswers } from "./compare-answers.ts";

/** One pair a line, separated by two bars. */
const pairs = (table) =>
  table.raw[0]
    .trim()
    .split("\n")
    .map((line) => line.split(" || ").map((side) => side.trim()));

const CASES = {
  same: pairs`
    \frac{6}{8} || 0.75
    \dfrac37 || 3/7
    -\frac{2}{9} || \frac{-2}{9}
    2\frac{1}{3} || \frac73
    2 1/3 || 7/3
    0.1\overline{6} || 1/6
    007 || 7.00
    1,000, 2,500 || 1000, 2500
    (1,200, 4) || (1200,4)
    1,234,567 || 1234567
    12{,}500 || 12,\!500
    \$1,250.50 || 1250.5
    $45 || 45 dollars
    3.2 \times 10^{-4} || 3.2e-4
    2.5 million || 2500000
    14 \text{ cm}^2 || 14
    14 \text{ square centimetres} || 14\,\mathrm{cm}^2
    9 apples || 9
    6 months || 6
    35\% || 35
    35\% || \frac{7}{20}
    72^{\circ} || 72
    72° || 72 degrees
    \sqrt{50} || 5\sqrt2
    \frac{1}{\sqrt{7}} || sqrt(7)/7
    \sqrt[3]{-27} || -3
    \sqrt{3+2\sqrt2} || 1+√2
    3i - 8 || -8+3i
    (1+i)^2 || 2i
    \sqrt{-9} || 3i
    e^{i\pi} || -1
    \sin 30^\circ || 1/2
    \log_2 32 || 5
    \binom{6}{2} || 15
    5! || 120
    2^{1000} || 4^{500}
    -2^2 || -4
    2^3^2 || 512
    (x+3)^2 || x^2+6x+9
    \frac{a}{2}+b || (2b+a)/2
    \tan\theta || \frac{\sin\theta}{\cos\theta}
    a_1+a_{2} || a_2+a_1
    x = 12 || 12
    y = 3x - 1 || 6x - 2y = 2
    f(x) = x+1 || 1+x
    \left( \frac12, 4 \right) || (0.5,4)
    (1,250) || (1, 250)
    [0, \infty) || x \ge 0
    1 < t \leq 4 || (1,4]
    x \in (1,4] || (1, 4]
    (-\infty,1)\cup(5,\infty) || (5,+\infty) \cup (-\infty,1)
    \{3,1,2\} || \{1,2,3\}
    2, -3 || -3, 2
    \frac12 \text{ and } 4 || 4, 0.5
    (1,2), (3,4) || (3,4), (1,2)
    2 \pm \sqrt7 || 2-\sqrt7, 2+\sqrt7
    x=4 \text{ or } x=-1 || -1, 4
    a=1, b=2 || b=2, a=1
    \begin{pmatrix} 1 & 1/2 \\ 0 & 3 \end{pmatrix} || \begin{bmatrix}1&0.5\\0&3\end{bmatrix}
    \begin{pmatrix} 4 \\ 5 \end{pmatrix} || (4,5)
    \textbf{(D)} || D
    (D) 17 || \text{D}
    \text{Parabola} || parabola
    31_{7} || 31_7
    6:15 \text{ p.m.} || \text{6:15 p.m.}`,
  different: pairs`
    17 || 18
    -4 || 4
    1 1/2 || 11/2
    0.5 || 5/9
    12.5 || 12.6
    0.34 || 1/3
    99.9 || 100
    9007199254740993 || 9007199254740992.0
    2^{200}+1 || 2^{200}
    10^{-30} || 0
    \sqrt{2} || \sqrt{3}
    3+8i || 3-8i
    35\% || 36\%
    7 \text{ cm} || 8
    (x+3)^2 || x^2+9
    x-y || y-x
    3x+1 || 4
    x=2 || x=3
    y=2x+1 || 2x+y=1
    (1,2) || (2,1)
    2, -3 || 3, -2
    1, 2, 3 || 4, 2, 1
    (1,2] || (1,2)
    (3,\infty) || [3,\infty)
    (1,2,3) || (1,2)
    x > 3 || x \ge 3
    (0,\infty) || (0,5)
    \{1,2\} || \{1,3\}
    \pm 3 || 3
    \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} || \begin{pmatrix} 1 & 3 \\ 2 & 4 \end{pmatrix}
    (A) || B
    north || south
    31_7 || 32_7
    -\infty || \infty`,
  unknown: pairs`
    0.667 || 2/3
    3.14 || \pi
    1.4142135623730951 || \sqrt2
    0.30000000000000004 || 0.3
    \pi+10^{-20} || \pi
    \sqrt{10^{40}+1} || 10^{20}
    e^{-900} || 0
    5 cm || 5 km
    2 hours || 120
    25 cents || 0.25
    60^\circ || \pi/3
    4 million || 4
    5 squared || 5
    5 or more || 5
    5 is wrong || 5
    2 thirds || 2
    5m || 5
    2,5 || 2.5
    1 and 1/2 || 1.5
    [3,\infty] || [3,\infty)
    3, 8 || (3,8)
    4, 10, -2 || 10, 4, -2
    1, 1, 2 || 1, 2, 2
    x_1 = 2, x_2 = -3 || x_1 = -3, x_2 = 2
    (C) + 1 || C
    1/2x || x/2
    |x| || x
    |xy| || xy
    \sqrt{x^2} || x
    \log 100 || 2
    2n+1 || 2k+1
    x=5 || y=5
    x^2=9 || |x|=3
    x=x || x=3
    (C) || 12
    (A) or (B) || A
    five || 5
    yes || true
    no solution || none
    31_7 || 31
    1:2 || 2:4
    (0,1]\cup(1,2) || (0,2)
    1, 2, \ldots, 5 || 1, 2, 3, 4, 5
    1/0 || 2/0
    \tan(\pi/2) || 5
    \frac{1}{ || 1
    9^9^9^9 || 1
    9^{9^{9^{9}}} || 9^9^9^8
    99999999! || 1
    1e999999999 || 1
    \sqrt[0.0000000001]{9} || 1
    process.exit(1) || 1
    constructor || 1`,
};

describe.each(Object.entries(CASES))("answers that are %s", (result, cases) => {
  it.each(cases)("%s against %s", (a, b) => {
    expect([compareAnswers(a, b), compareAnswers(b, a)]).toEqual([result, result]);
  });
});

describe("compareAnswers", () => {
  it("cannot tell anything from an empty answer", () => {
    expect([compareAnswers("", ""), compareAnswers(" ", "3")]).toEqual(["unknown", "unknown"]);
  });

  it.each([
    ["deep brackets", `${"(".repeat(50_000)}1${")".repeat(50_000)}`],
    ["nested tuples", `${"(1,".repeat(90)}1${")".repeat(90)}`],
    ["a long product of large powers", Array(40).fill("9^{2000}").join("*")],
  ])("gives up on %s", (_, answer) => {
    expect(compareAnswers(answer, "2")).toBe("unknown");
  });

  it("agrees with cross-multiplication on fractions", () => {
    const [top, bottom] = [fc.integer({ min: -12, max: 12 }), fc.integer({ min: 1, max: 12 })];
    fc.assert(
      fc.property(top, bottom, top, bottom, (a, b, c, d) => {
        expect(compareAnswers(`\\frac{${a}}{${b}}`, `${c}/${d}`)).toBe(
          a * d === b * c ? "same" : "different",
        );
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  it("answers alike in both directions, and never throws, on scraps of notation", () => {
    const scraps = String.raw`1 0 25 . , x y i e - + / ^ ! ( ) [ ] { } | = < % ° _ & \\ \{ \} \frac \sqrt \pi \pm \log \sin \cup \infty \overline{3} \binom cm A`;
    const answer = fc
      .array(fc.constantFrom(" ", ...scraps.split(" ")), { maxLength: 7 })
      .map((parts) => parts.join(""));
    fc.assert(
      fc.property(answer, answer, (a, b) => compareAnswers(a, b) === compareAnswers(b, a)),
      { seed: 1, numRuns: 5000 },
    );
  });
});

describe("groupAnswers", () => {
  it("groups equivalent answers and leaves out missing ones", () => {
    const [a, b, c, d, ...missing] = groupAnswers(["1/4", "3", "0.25", "\\sqrt9", null, " "]);
    expect([c, d, missing]).toEqual([a, b, [null, null]]);
    expect(a).not.toBe(b);
  });

  it("does not join two answers through a third that matches both", () => {
    const [, , whole, fraction] = groupAnswers(["50%", "50%", "50", "0.5"]);
    expect(whole).not.toBe(fraction);
  });

  it("gives the same groups in any order", () => {
    const answers = ["50%", "50", "0.5", "1/2", "x=50"];
    expect(groupAnswers(answers.toReversed()).toReversed()).toEqual(groupAnswers(answers));
  });
});
