/**
 * The demo's maths. Each family writes a problem for a number `n`, and a solution that makes the slip asked
 * for and then carries it through faultlessly. The verdicts follow from that: they are model-labelled.
 */

export interface Worked {
  problem: string;
  expected: string;
  steps: string[];
  /** What the solution arrives at. */
  answer: string;
  /** For each slip that the family can make: the step at which it is made, and why it is wrong. */
  slips: [step: number, explanation: string][];
}

/** `slip` is 0 for a sound solution, else the number of the slip, from 1. */
type Family = (n: number, slip: number) => Worked;

const tex = String.raw;
const gcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : gcd(b, a % b));

function fraction(top: number, bottom: number): string {
  const [a, b] = [top / gcd(top, bottom), bottom / gcd(top, bottom)];
  return b === 1 ? String(a) : tex`\frac{${a}}{${b}}`;
}

const roots: Family = (n, slip) => {
  const [sum, product] = [7 + n, 2 + (n % 3)];
  const used = slip === 1 ? -product : product;
  const squares = sum ** 2 - (slip === 2 ? 1 : 2) * used;
  const answer = tex`${used < 0 ? "-" : ""}${fraction(squares, product)}`;
  return {
    problem: tex`The roots of $x^2 - ${sum}x + ${product} = 0$ are $r$ and $s$. Find $\frac{r}{s} + \frac{s}{r}$.`,
    expected: fraction(sum ** 2 - 2 * product, product),
    answer,
    steps: [
      "There is no need to find the roots themselves.",
      tex`By Vieta's formulas, $r + s = ${sum}$ and $rs = ${used}$.`,
      tex`Over a common denominator, $\frac{r}{s} + \frac{s}{r} = \frac{r^2 + s^2}{rs}$.`,
      tex`Also $r^2 + s^2 = (r + s)^2 - ${slip === 2 ? "" : 2}rs = ${squares}$.`,
      tex`Dividing by $rs$ gives $${answer}$.`,
    ],
    slips: [
      [1, tex`The product of the roots is the constant term, $${product}$. Only the sum changes sign.`],
      [3, "The cross term of $(r + s)^2$ is $2rs$, not $rs$."],
    ],
  };
};

const prices: Family = (n, slip) => {
  const price = 200 + 100 * n;
  const sale = slip === 1 ? price - 20 : (price * 80) / 100;
  const tax = (slip === 2 ? price : sale) / 10;
  return {
    problem: `A bicycle costs $${price}. In a sale it is 20% off, and then 10% tax is added to the sale price. How many dollars does it cost in the end?`,
    expected: String((price * 88) / 100),
    answer: String(sale + tax),
    steps: [
      `Taking 20% off $${price} leaves $${sale}.`,
      "The tax comes next.",
      `The tax is 10% of $${slip === 2 ? price : sale}, which is $${tax}.`,
      `Together that is ${sale} + ${tax} = ${sale + tax} dollars.`,
    ],
    slips: [
      [0, "It takes off 20 dollars, not 20%."],
      [2, "The tax is on the sale price, not on the original one."],
    ],
  };
};

const committees: Family = (n, slip) => {
  const people = 7 + n;
  const all = (people * (people - 1) * (people - 2)) / (slip === 1 ? 3 : 6);
  const both = people - (slip === 2 ? 1 : 2);
  return {
    problem: `A club of ${people} people chooses a committee of three. Two of them refuse to serve together. How many committees are possible?`,
    expected: String((people * (people - 1) * (people - 2)) / 6 - (people - 2)),
    answer: String(all - both),
    steps: [
      "I will count all committees, and take away those that hold both of the two.",
      tex`There are $\binom{${people}}{3} = ${all}$ committees in all.`,
      `A committee with both of them needs one more member, who can be any of ${both} people.`,
      tex`That leaves $${all} - ${both} = ${all - both}$.`,
    ],
    slips: [
      [1, "The binomial coefficient divides by $3! = 6$, not by $3$."],
      [2, `Both of the two are on it already, so ${people - 2} people are left.`],
    ],
  };
};

const series: Family = (n, slip) => {
  const [first, step, terms] = [3 + n, 4, 21 + 2 * n];
  const last = first + step * (terms - 1);
  const count = slip === 1 ? terms - 1 : terms;
  const sum = (count * (first + last)) / (slip === 2 ? 1 : 2);
  return {
    problem: tex`Evaluate $${first} + ${first + step} + ${first + 2 * step} + \dots + ${last}$.`,
    expected: String((terms * (first + last)) / 2),
    answer: String(sum),
    steps: [
      tex`This is an arithmetic series with common difference $${step}$.`,
      tex`The number of terms is \[ \frac{${last} - ${first}}{${step}}${slip === 1 ? "" : " + 1"} = ${count}. \]`,
      tex`The first and last terms add up to $${first + last}$.`,
      "So do the second and the last but one, and so on inwards.",
      tex`The sum is therefore $${count} \cdot ${first + last}${slip === 2 ? "" : " / 2"} = ${sum}$.`,
    ],
    slips: [
      [1, "That counts the gaps between the terms. There is one more term than there are gaps."],
      [4, "Each pair uses two terms, so there are half as many pairs as terms."],
    ],
  };
};

const marbles: Family = (n, slip) => {
  const [red, blue] = [4 + n, 3 + (n % 4)];
  const all = red + blue;
  const [redLeft, left] = [slip === 1 ? red : red - 1, slip === 2 ? all : all - 1];
  const answer = fraction(red * redLeft, all * left);
  return {
    problem: `A bag holds ${red} red and ${blue} blue marbles. Two are drawn without replacement. What is the probability that both are red?`,
    expected: fraction(red * (red - 1), all * (all - 1)),
    answer,
    steps: [
      tex`The first marble is red with probability \( \frac{${red}}{${all}} \).`,
      `The second is drawn from ${left} marbles.`,
      `If the first was red, ${redLeft} red ones are in the bag.`,
      tex`Both are red with probability \( \frac{${red}}{${all}} \cdot \frac{${redLeft}}{${left}} = ${answer} \).`,
    ],
    slips: [
      [2, "The first red marble is not put back, so there is one fewer."],
      [1, "The first marble is not put back, so there is one fewer to draw from."],
    ],
  };
};

const tangent: Family = (n, slip) => {
  const [a, x] = [3 + n, 1 + (n % 3)];
  const inner = a * x + 1;
  const [factor, power] = [slip === 1 ? 3 : 3 * a, slip === 2 ? 3 : 2];
  return {
    problem: tex`Let $f(x) = (${a}x + 1)^3$. Find the slope of the tangent to its graph at $x = ${x}$.`,
    expected: String(3 * a * inner ** 2),
    answer: String(factor * inner ** power),
    steps: [
      tex`The slope of the tangent is $f'(${x})$.`,
      tex`By the chain rule, $f'(x) = ${factor}(${a}x + 1)^2$.`,
      tex`At $x = ${x}$ the bracket is $${inner}$.`,
      tex`So \begin{align*} f'(${x}) &= ${factor} \cdot ${inner}^${power} \\ &= ${factor * inner ** power}. \end{align*}`,
    ],
    slips: [
      [1, tex`The chain rule also multiplies by the derivative of the bracket, which is $${a}$.`],
      [3, "The derivative has the bracket squared, and this step cubes it."],
    ],
  };
};

const journey: Family = (n, slip) => {
  const [out, back] = [10 * (n + 2), 15 * (n + 2)];
  const leg = 30 * (n + 2);
  const [hours, distance] = [slip === 1 ? 3 : 2, slip === 2 ? leg : 2 * leg];
  const answer = fraction(distance, 3 + hours);
  return {
    problem: `A train runs ${leg} km at ${out} km/h, and returns at ${back} km/h. What is its average speed for the round trip, in km/h?`,
    expected: String(12 * (n + 2)),
    answer,
    steps: [
      "Average speed is the whole distance divided by the whole time.",
      tex`The way out takes $${leg} / ${out} = 3$ hours.`,
      tex`The way back takes $${leg} / ${slip === 1 ? out : back} = ${hours}$ hours.`,
      `The whole distance is ${distance} km.`,
      tex`The average speed is $${distance} / ${3 + hours} = ${answer}$ km/h.`,
    ],
    slips: [
      [2, `The way back is at ${back} km/h.`],
      [3, "A round trip covers the distance twice."],
    ],
  };
};

const inequality: Family = (n, slip) => {
  const [a, b] = [2 + (n % 4), 5 + n];
  const limit = b + a * (n + 3);
  const right = slip === 1 ? limit + b : limit - b;
  const bound = tex`-${fraction(right, a)}`;
  const answer = tex`x ${slip === 2 ? "<" : ">"} ${bound}`;
  return {
    problem: tex`Solve $${b} - ${a}x < ${limit}$ for $x$.`,
    expected: tex`x > -${n + 3}`,
    answer,
    steps: [
      tex`Subtracting $${b}$ from both sides gives $-${a}x < ${right}$.`,
      "It remains to get $x$ on its own.",
      tex`Dividing both sides by $-${a}$ gives $${answer}$.`,
    ],
    slips: [
      [0, tex`It adds $${b}$ on the right instead of subtracting it.`],
      [2, "Dividing by a negative number reverses the inequality."],
    ],
  };
};

export const FAMILIES: [subject: string, family: Family][] = [
  ["Algebra", roots],
  ["Arithmetic", prices],
  ["Counting", committees],
  ["Algebra", series],
  ["Probability", marbles],
  ["Calculus", tangent],
  ["Arithmetic", journey],
  ["Algebra", inequality],
];
