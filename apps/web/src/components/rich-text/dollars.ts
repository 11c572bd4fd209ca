/** How far a formula may run past a `$` that is nested in it, as in `$\text{if $x$}$`. Keeps scanning linear. */
const NESTED_REACH = 600;

const LATEX_MARK = /\\[a-zA-Z]|[\^_{]/;
const TEXT_OR_COMMAND = /\\(?:text[a-z]*|mbox|math[a-z]+|operatorname|begin|end)\s?\{[^{}]*\}|\\[a-zA-Z]+/g;
const FUNCTION_NAME =
  /\b(?:(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|log|exp|mod|gcd|lcm|max|min|lim|det|deg)\b/g;
const WORD =
  /(?<![^\s(])(?:[A-Z]?(?=[a-z]{0,20}[aeiouy])[a-z]{3,20}|or|to|is|of|in|so|if|on|at)(?![^\s.,:;)])/g;
const NON_LATIN_WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Hangul}\p{sc=Arabic}\p{sc=Cyrillic}\p{sc=Hebrew}]/u;

/** A currency's letters, its sign and an amount, as in `R$ 30` or `US$5`, matched at the sign. */
const CURRENCY = /(?<=(?<![\p{L}\d\\])(?:R|US|AU?|CA?|HK|NZ|NT|SG?|MX))\$ ?\d/uy;

function isCurrency(text: string, at: number): boolean {
  CURRENCY.lastIndex = at;
  return CURRENCY.test(text);
}

/** The index of the `$` that closes a formula opened at `open`, or -1 if that dollar is money or stray. */
export function closingDollar(text: string, open: number): number {
  const close = nextDollar(text, open + 1);
  if (close < 0) return -1;
  if (isCurrency(text, open) && (text[open + 1] === " " || isCurrency(text, close))) return -1;
  const body = text.slice(open + 1, close);
  return readsAsMaths(body, text.charAt(open - 1), text.slice(close + 1, close + 4)) ? close : -1;
}

function nextDollar(text: string, from: number): number {
  const token = /\\begin\b|\\end\b|\\.|[{}$]|\n[ \t]*\n/gs;
  token.lastIndex = from;
  let depth = 0;
  let first = -1;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const [found] = match;
    if (first >= 0 && match.index > first + NESTED_REACH) break;
    if (found[0] === "\n" && depth <= 0) break;
    if (found === "{" || found === "\\begin") depth++;
    else if (found === "}" || found === "\\end") depth--;
    else if (found === "$") {
      if (depth <= 0) return match.index;
      if (first < 0) first = match.index;
    }
  }
  return first;
}

function readsAsMaths(body: string, before: string, after: string): boolean {
  // No formula holds another's opener, so `$\(5\) + $\(6\)` is two prices.
  if (body.trim() === "" || /(?<!\\)\\[([]/.test(body)) return false;
  const opensAmount = /^ ?-?\.?\d/.test(body);
  const closesOnAmount = /^(?:\.?\d|<<)/.test(after);
  if (opensAmount && closesOnAmount) return false;

  const bare = body.replace(TEXT_OR_COMMAND, " ").replace(FUNCTION_NAME, " ");
  const words = bare.match(WORD)?.length ?? 0;
  const [spacedAtStart, spacedAtEnd] = [/^\s/.test(body), /\s$/.test(body)];
  if (LATEX_MARK.test(body)) return words < 3 || !(spacedAtStart || spacedAtEnd || closesOnAmount);

  const dangles = /[-+*/=×÷–—(~]$/.test(body.trimEnd()) || (/\d x $/.test(body) && /^ \d/.test(after));
  const twoPrices =
    (closesOnAmount && (spacedAtEnd || dangles)) || // $x + $5
    (opensAmount && dangles && (spacedAtEnd || /^ ?\d/.test(after))) || // $5 + $ 6
    (/\d/.test(before) && /^[\s.,/*+)-]/.test(body)) || // 5$ + 6$
    ((/[/(]$/.test(body) || (spacedAtEnd && !spacedAtStart)) && /^[a-zA-Z({)]/.test(after)); // $HOME/$USER
  if (twoPrices || NON_LATIN_WORD.test(body)) return false;
  if (words === 0) return true;

  // Words that stand between operators are products or variables: `abc + abd`, `2(width + height)`.
  if (/[a-zA-Z\d][,.:;]? +[a-zA-Z]{2}|[a-zA-Z]{2} +[a-zA-Z\d]/.test(bare)) {
    return !(spacedAtStart || spacedAtEnd || opensAmount || words > 2);
  }
  return /[=+<>|]/.test(body) || !(spacedAtEnd || opensAmount);
}
