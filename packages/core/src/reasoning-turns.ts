/** The ways in which a reasoning model changes course. */
export type ReasoningTurn = "doubt" | "alternative" | "check" | "conclusion";

/** Words that may stand before a turn without being one: "But wait", "Okay, so let me check". */
const LEAD_IN = String.raw`(?:(?:but|so|now|okay|ok|alright|and|well|oh|ah|also|first|just)[,.]?\s+|(?:但是?|不过|那么?|好的?|现在|哦|啊)[，,]?){0,2}`;
const LET_US = String.raw`(?:(?:let me|let['’]?s|let us|i should|i need to|i['’]ll|we (?:should|need to|can|must)|to)\s+(?:(?:just|also|quickly|first|now)\s+)?)`;
const LET_US_IN_CHINESE = "(?:让?我们?)?(?:需要|应该|可以)?(?:再|来|先|仔细)*";

function opening(english: string, chinese: string): RegExp {
  return new RegExp(String.raw`^${LEAD_IN}(?:(?:${english})\b|${chinese})`, "i");
}

const OPENINGS: [ReasoningTurn, RegExp][] = [
  [
    "doubt",
    opening(
      "wait|hold on|hang on|hm+|actually|however|oops|on second thought|that (?:can['’]t|cannot) be|i made a mistake",
      "等等|等一下|等下|慢着|且慢|不对(?!称|应)|嗯|然而|不过|可是|其实|实际上|有没有可能|(?:这样)?会不会|难道",
    ),
  ],
  [
    "alternative",
    opening(
      `alternatively|alternative (?:way|approach|method)|another (?:way|approach|method|idea|thought)|or (?:maybe|perhaps)|${LET_US}(?:try (?:again|another|a different)|think again|start over|reconsider)`,
      `或者|另外|另一[种个](?:方法|思路|办法|方式|角度)|${LET_US_IN_CHINESE}(?:换一?[种个]|重新|再想)`,
    ),
  ],
  [
    "check",
    opening(
      `${LET_US}?(?:(?:double|cross|sanity)[- ]|re-?)?(?:check(?:ing)?|verify(?:ing)?|verification|confirm)|${LET_US}(?:make sure|be (?:sure|safe|thorough))`,
      `${LET_US_IN_CHINESE}(?:代入|代回)?(?:检查|验证|检验|验算|确认|核对)|为了?(?:确保|验证|确认|保险)`,
    ),
  ],
  [
    "conclusion",
    opening(
      "therefore|thus|hence|in (?:conclusion|summary)|to (?:summari[sz]e|sum up|conclude)|putting (?:it|this) all together|(?:the )?final answer|the answer (?:is|should|must)",
      "因此|所以|综上|总之|总结|由此可[见知得]|最终的?答案|(?:看来)?答案(?:就|应该?)?[是为：]",
    ),
  ],
];

/** How a step or a paragraph turns, going by its opening words in English or Chinese. Null if it goes straight on. */
export function reasoningTurnOf(text: string): ReasoningTurn | null {
  const start = text.slice(0, 120).replace(/^[\s#*_>]+/, "");
  return OPENINGS.find(([, pattern]) => pattern.test(start))?.[0] ?? null;
}
